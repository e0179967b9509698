// Making moves on the board: which of the back end's steps a press or a drag stands for.

import { setupOf } from "../state/draft.js";
import { offersOf, target } from "./offers.js";
import { plainScene } from "./scene.js";

/** @import { Board, Step } from "morris-wasm/answers" */
/** @import { Game } from "../state/game.js" */
/** @import { Session, Shown } from "../state/session.js" */
/** @import { Knowledge } from "./offers.js" */
/** @import { Scene } from "./scene.js" */

/** @typedef {{ from: string | null, point: string | null }} Gesture a drag if it comes from a point, or else a press */

export class Mover {
  #session;
  #knowledge;
  /** @type {{ position: string, point: string } | null} a selection lapses with its position */
  #selection = null;
  /** @type {Gesture[]} those that came while the board was on its way. Each waits for the board before it. */
  #queue = [];
  /** The game that the first of them is meant for. */
  #queuedFor;
  /** @type {string | null} */
  #lastPoint = null;

  /**
   * @param {Session} session
   * @param {(game: Game) => Knowledge} knowledge
   */
  constructor(session, knowledge) {
    this.#session = session;
    this.#knowledge = knowledge;
    this.#queuedFor = session.state.game;
    session.listen(() => this.#workOff());
  }

  /**
   * @param {Shown} shown
   * @returns {Scene}
   */
  scene({ game, board }) {
    const selected = this.#selected(board);
    return {
      ...plainScene(setupOf(board)),
      toMove: board.steps.length > 0 ? board.to_move : null,
      mills: board.mills,
      last: board.last,
      selected,
      queued: this.#queue.flatMap(({ point }) => point ?? []),
      offers: this.#session.usersTurn(board) ? offersOf(board, selected, this.#knowledge(game)) : [],
    };
  }

  /** @param {string | null} point */
  press(point) {
    this.#accept({ from: null, point });
  }

  /**
   * @param {string} point
   * @returns {boolean}
   */
  lift(point) {
    const board = this.#session.board();
    if (!board) return true;
    const movable = this.#steps(board).some((step) => step.from === point);
    if (movable) this.#select(board, point);
    return movable;
  }

  /**
   * @param {string} from
   * @param {string | null} to
   */
  drop(from, to) {
    this.#accept({ from, point: to });
  }

  /** @param {Gesture} gesture */
  #accept(gesture) {
    if (this.#session.board() || this.#mayWait(gesture)) this.#queue.push(gesture);
    this.#lastPoint = gesture.point;
    this.#session.changed();
  }

  /**
   * @param {Gesture} gesture
   * @returns {boolean} whether it can be meant for a board that is not drawn yet
   */
  #mayWait({ point }) {
    const { shown, state } = this.#session;
    const repeatedInImpatience = point === this.#lastPoint;
    return !repeatedInImpatience && shown?.game.rules === state.game.rules && this.#session.usersTurn(shown.board);
  }

  #workOff() {
    // Undo, Back and the like call off what is waiting.
    if (!this.#session.state.game.standsAs(this.#queuedFor)) this.#queue = [];
    for (let board; this.#queue.length > 0 && (board = this.#session.board());) {
      const [gesture] = this.#queue.splice(0, 1);
      this.#perform(board, gesture);
    }
    this.#queuedFor = this.#session.state.game;
  }

  /**
   * @param {Board} board
   * @param {Gesture} gesture
   */
  #perform(board, { from, point }) {
    const steps = this.#steps(board);
    const selected = this.#selected(board);
    const step = steps.find((step) => step.from === (from ?? selected) && target(step) === point);
    if (step) return this.#session.store.update({ game: this.#session.afterStep(step) });
    const picksUp = from ? point === from : point !== selected;
    const movable = steps.some((step) => step.from === point);
    this.#select(board, picksUp && movable ? point : null);
  }

  /** @type {(board: Board) => Step[]} */
  #steps(board) {
    return this.#session.usersTurn(board) ? board.steps : [];
  }

  /** @type {(board: Board) => string | null} */
  #selected(board) {
    if (this.#selection?.position !== board.position) this.#selection = null;
    return this.#selection?.point ?? null;
  }

  /**
   * @param {Board} board
   * @param {string | null} point
   */
  #select(board, point) {
    this.#selection = point ? { position: board.position, point } : null;
    this.#session.changed();
  }
}
