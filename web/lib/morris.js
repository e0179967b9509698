// The routes of the API, as methods. The manual's page on the server describes their parameters and answers.

import { Game } from "./game.js";

/** @import { Board, Choice, Line, Probe, Puzzle, Refusal, Standing, Study, Traps, Turns } from "./answers.js" */
/** @import { Requests } from "./requests.js" */

/**
 * @typedef {object} OfPosition
 * @property {string} [position] in any notation, such as the moves `d6 f4`. Without it, the start is meant
 * @property {string} [rules] if they are not those that were opened
 */

/** @typedef {OfPosition & { moves?: string }} OfGame with the moves that follow the position */

/** Open tables. Each method rejects with a `MorrisError`, or with the reason of its signal once that is aborted. */
export class Morris {
  #requests;

  /** @param {Requests} requests */
  constructor(requests) {
    this.#requests = requests;
  }

  /**
   * A game to be played move by move. It needs no tables.
   * @param {OfGame} parameters
   * @returns {Promise<Game>}
   */
  game(parameters = {}) {
    return Game.begin((route, asked) => this.request(route, asked), parameters);
  }

  /**
   * The value of a position, and its moves with their values, best first.
   * @param {OfPosition} parameters
   * @param {AbortSignal} [signal]
   * @returns {Promise<Probe>}
   */
  probe(parameters = {}, signal) {
    return this.request("probe", parameters, "", signal);
  }

  /**
   * The value of each of at most 1,000 positions, or its error.
   * @param {{ positions: string[], rules?: string }} parameters
   * @param {AbortSignal} [signal]
   * @returns {Promise<(Standing | Refusal)[]>}
   */
  batch({ positions, ...parameters }, signal) {
    return this.request("batch", parameters, JSON.stringify(positions), signal);
  }

  /**
   * A game's position as data to be drawn, with all that can be done next. It needs no tables.
   * @param {OfGame} parameters
   * @param {AbortSignal} [signal]
   * @returns {Promise<Board>}
   */
  board(parameters = {}, signal) {
    return this.request("board", parameters, "", signal);
  }

  /**
   * The opponent's move. The `level` goes from 1 to 10, which is perfect and the default. Up to 5 it needs no tables.
   * @param {OfGame & import("./game.js").Strength} parameters
   * @param {AbortSignal} [signal]
   * @returns {Promise<Choice>}
   */
  move(parameters = {}, signal) {
    return this.request("move", parameters, "", signal);
  }

  /**
   * Best play from a position.
   * @param {OfPosition} parameters
   * @param {AbortSignal} [signal]
   * @returns {Promise<Line>}
   */
  line(parameters = {}, signal) {
    return this.request("line", parameters, "", signal);
  }

  /**
   * How hard each drawing move is to hold for the other side.
   * @param {OfPosition & { horizon?: 1 | 2 }} parameters
   * @param {AbortSignal} [signal]
   * @returns {Promise<Traps>}
   */
  traps(parameters = {}, signal) {
    return this.request("traps", parameters, "", signal);
  }

  /**
   * A puzzle, with a solution of so many `plies` as in `5..7`. It reads much, and so wants tables that are at hand.
   * @param {{ rules?: string, plies?: string, seed?: number }} parameters
   * @param {AbortSignal} [signal]
   * @returns {Promise<Puzzle>}
   */
  puzzle(parameters = {}, signal) {
    return this.request("puzzle", parameters, "", signal);
  }

  /**
   * A random position of a table such as `6-4` that the side to move wins, as a game without moves.
   * @param {{ table: string, rules?: string, seed?: number }} parameters
   * @param {AbortSignal} [signal]
   * @returns {Promise<Turns>}
   */
  ending(parameters, signal) {
    return this.request("ending", parameters, "", signal);
  }

  /**
   * For each game in a text, its review and its faults, or its error.
   * @param {{ games: string, rules?: string }} parameters
   * @param {AbortSignal} [signal]
   * @returns {Promise<(Study | Refusal)[]>}
   */
  study({ games, ...parameters }, signal) {
    return this.request("study", parameters, games, signal);
  }

  /**
   * Any route but `list` and `plan`, which are the server's own.
   * @param {string} route
   * @param {Record<string, string | number | undefined>} parameters
   * @param {string} body
   * @param {AbortSignal} [signal]
   * @returns {Promise<any>}
   */
  async request(route, parameters = {}, body = "", signal) {
    if (typeof parameters !== "object") throw new TypeError(`parameters are an object, as in { position: "d6 f4" }`);
    const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
    const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
    return this.#requests.make(route, query.toString(), body, signal);
  }
}
