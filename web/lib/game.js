// A game in progress. The module knows the rules, and this only keeps the moves.

/** @import { Board, Reason, Side, Turns } from "./answers.js" */

/**
 * @typedef {object} Strength
 * @property {number} [level] from 1 to 10
 * @property {number} [seed]
 * @property {number} [milliseconds] after so much thinking the best move so far is played, which still keeps the result
 */

/** @typedef {(route: string, parameters: Record<string, string | number | undefined>) => Promise<any>} Ask */
/** @typedef {{ rules?: string, position?: string }} Start */

/** Made by `Morris.game`. Wait for each of its promises before the next call. */
export class Game {
  #ask;
  #start;
  #board;
  /** @type {string[]} */
  #moves = [];

  /**
   * @param {Ask} ask
   * @param {Start} start
   * @param {Board} board
   */
  constructor(ask, start, board) {
    this.#ask = ask;
    this.#start = start;
    this.#board = board;
  }

  /**
   * @param {Ask} ask
   * @param {Start & { moves?: string }} parameters
   * @returns {Promise<Game>}
   */
  static async begin(ask, { moves = "", ...start }) {
    const game = new Game(ask, start, await ask("board", start));
    await game.play(moves);
    return game;
  }

  /** @returns {Side} */
  get toMove() {
    return this.#board.to_move;
  }

  /** @type {(side: Side) => string[]} The points of a side's stones, in alphabetical order. */
  stones(side) {
    return [...this.#board.stones[side]];
  }

  /** @type {(side: Side) => number} */
  hand(side) {
    return this.#board.hands[side];
  }

  /** @returns {string[]} in alphabetical order. There are none once the game is over, by repetition too. */
  get legalMoves() {
    return [...this.#board.legal_moves];
  }

  /** @returns {string[]} the moves so far, one for each turn */
  get moves() {
    return [...this.#moves];
  }

  /** @returns {number} the plies since the last capture or placement */
  get clock() {
    return this.#board.quiet_plies;
  }

  /** @returns {Reason | null} why the game is over, if it is */
  get reason() {
    return this.#board.end?.reason ?? null;
  }

  /** @returns {Side | null} */
  get winner() {
    return this.#board.end?.winner ?? null;
  }

  /**
   * A capture that the move leaves out stays pending. After an illegal move the game is as it was.
   * @param {string} move
   */
  async play(move) {
    await this.#goTo([...this.#moves, move]);
  }

  /** @returns {Promise<string | null>} the move that has been taken back, if there was one */
  async undo() {
    const last = this.#moves.at(-1) ?? null;
    await this.#goTo(this.#moves.slice(0, -1));
    return last;
  }

  /**
   * @param {Strength} strength
   * @returns {Promise<string>} the opponent's move, which is not played
   */
  async choose(strength = {}) {
    return (await this.#ask("move", { ...this.#start, moves: this.#moves.join(" "), ...strength })).move;
  }

  /** @param {string[]} moves */
  async #goTo(moves) {
    const question = { ...this.#start, moves: moves.join(" ") };
    const board = await this.#ask("board", question);
    /** @type {Turns} */
    const turns = await this.#ask("game", question);
    this.#board = board;
    this.#moves = turns.unfinished ? [...turns.moves, turns.unfinished] : turns.moves;
  }
}
