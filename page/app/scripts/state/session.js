// The state, and what the back end says of it. After any change every listener runs, and brings its part up to date.

import { api } from "../requests/api.js";
import { Query } from "../requests/query.js";
import { toast } from "../ui/notice.js";
import { opponentOf, revealsValues } from "./state.js";
import { Store } from "./store.js";

/** @import { Board, End, Probe, Step } from "morris-wasm/answers" */
/** @import { Failure } from "../requests/failure.js" */
/** @import { Game } from "./game.js" */
/** @import { State } from "./state.js" */

/**
 * A position as it is drawn. It lags behind the state's game until the back end has answered.
 * @typedef {object} Shown
 * @property {Game} game
 * @property {Board} board
 * @property {Probe | null} probe
 * @property {Failure | null} failure why there is no probe
 */

/** The plies without a capture or a placement after which a drawn game against the engine ends, as in `morris play`. */
export const CUSTOMARY_LIMIT = 100;

export class Session {
  /** @type {Shown | null} null until the first board has come */
  shown = null;

  /** @type {(() => void)[]} */
  #listeners = [];
  /** @type {{ query: Query<any, any>, followsTables: boolean }[]} */
  #queries = [];
  #board = this.query(api.board);
  #probe = this.query(api.probe, { followsTables: true });
  #notifying = false;
  #outdated = false;

  /** @param {State} state */
  constructor(state) {
    this.store = new Store(state, () => this.changed());
    this.listen(() => this.#follow());
  }

  /** @returns {State} */
  get state() {
    return this.store.state;
  }

  /** @param {() => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /**
   * Listens only for changes in some things, so that a list is not rebuilt under the user's hand for nothing.
   * @param {() => unknown[]} things
   * @param {() => void} listener
   */
  watch(things, listener) {
    /** @type {unknown[] | null} */
    let before = null;
    this.listen(() => {
      const now = things();
      if (before?.every((thing, i) => thing === now[i])) return;
      before = now;
      listener();
    });
  }

  /** A listener may change the state in its turn. Then all run again, one after the other. */
  changed() {
    this.#outdated = true;
    if (this.#notifying) return;
    this.#notifying = true;
    try {
      while (this.#outdated) {
        this.#outdated = false;
        for (const listener of this.#listeners) listener();
      }
    } finally {
      this.#notifying = false;
    }
  }

  /**
   * @template Question, Answer
   * @param {(question: Question, signal: AbortSignal) => Promise<Answer>} ask
   * @param {{ followsTables?: boolean }} options whether more tables can improve an answer that is there
   * @returns {Query<Question, Answer>} a query whose news reach the listeners
   */
  query(ask, { followsTables = false } = {}) {
    const query = new Query(ask, () => this.changed());
    this.#queries.push({ query, followsTables });
    return query;
  }

  /** Asks again for all that has failed, and for all that a solve may have changed. */
  refresh() {
    for (const { query, followsTables } of this.#queries) {
      if (query.failure || followsTables) query.again();
    }
  }

  /** @returns {Board | null} the board of the state's game, once it is drawn */
  board() {
    return this.shown?.game.standsAs(this.state.game) ? this.shown.board : null;
  }

  /** @returns {Failure | null} why the state's game cannot be drawn */
  boardFailure() {
    return this.#board.failure;
  }

  /** @returns {boolean} whether a board or its values are on their way */
  busy() {
    return this.#board.waiting() || this.#probe.waiting();
  }

  /** @returns {Probe | null} the values of the board that is drawn, if there are any and they are wanted */
  values() {
    return revealsValues(this.state) ? (this.shown?.probe ?? null) : null;
  }

  /**
   * @param {Board} board
   * @returns {End | null} how a game against the engine has ended there. The limit takes no win away.
   */
  endOf(board) {
    const isDrawn = this.shown?.board === board && this.shown.probe?.winner === null;
    const isAtLimit = this.state.engine && !board.clock && board.quiet_plies >= CUSTOMARY_LIMIT;
    return board.end ?? (isDrawn && isAtLimit ? { winner: null, reason: "no-capture-limit" } : null);
  }

  /**
   * Makes changes that take the board away from the engine, and says so if that stops a game.
   * @param {Partial<State>} changes
   * @param {{ branch?: boolean }} options as for the store's `update`
   */
  takeBoard(changes, options = {}) {
    const { engine, game } = this.state;
    const board = this.board();
    const isRunning = engine && game.moves.length > 0 && !(board && this.endOf(board));
    if (isRunning) toast("The game against the engine has stopped. Back in your browser returns to it.");
    this.store.update({ ...changes, engine: null }, options);
  }

  /**
   * @param {Board} board
   * @returns {boolean} whether its moves are the user's to make
   */
  usersTurn(board) {
    const opponent = opponentOf(this.state);
    return !opponent || (!this.endOf(board) && board.to_move !== opponent);
  }

  /**
   * @param {Step} step of the current board
   * @returns {Game}
   */
  afterStep(step) {
    const { game } = this.state;
    return step.complete ? game.after([step.turn]) : game.during(step.turn);
  }

  /**
   * @param {string[]} moves from the current board, as a probe or a line spells them
   * @returns {Game}
   */
  afterMoves([first, ...rest]) {
    const { game } = this.state;
    // A last capture may change the order in which the turn's captures are spelt.
    const step = this.board()?.steps.find((step) => step.complete && step.moves.includes(first));
    return game.after([step?.turn ?? game.turn + first, ...rest]);
  }

  #follow() {
    const { game } = this.state;
    this.#board.want(game.question());
    const board = this.#board.answer;
    this.#probe.want(board && { rules: board.rules, position: board.position });
    // Values that come at once are drawn together with their board, so that nothing flickers.
    if (!board || (this.#probe.waiting() && !this.#probe.overdue)) return;
    this.shown = { game, board, probe: this.#probe.answer, failure: this.#probe.failure };
  }
}
