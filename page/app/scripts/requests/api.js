// The routes, as functions. `docs/server.md` describes them.

import { send } from "./backend.js";

/** @import { Board, Line, Probe, Puzzle, Refusal, Rules, Study, Traps, Turns } from "morris-wasm/answers" */

/** @typedef {import("morris-wasm/answers").Value & { trap?: number }} ShownValue with its trap, once that has come */
/** @typedef {ShownValue & { move: string }} ShownMove */
/** @typedef {{ rules: string, complete: boolean, plies: boolean }} Solved */
/** @typedef {{ games: Solved[], puzzle_plies?: number[] }} List A site says which lengths its puzzles have. */
/** @typedef {{ command: string, cost: string, refusal: string | null }} Plan */

/** @typedef {{ rules: string, position: string }} OfPosition */
/** @typedef {OfPosition & { moves: string }} OfGame */

/**
 * @template Parameters, Answer
 * @typedef {(parameters: Parameters, signal?: AbortSignal) => Promise<Answer>} Route
 */

/**
 * @param {string} route
 * @returns {Route<Record<string, string>, any>} Empty parameters are left to their defaults, and `body` is the body.
 */
function call(route) {
  return ({ body, ...parameters }, signal) => {
    const given = Object.entries(parameters).filter(([, value]) => value !== "");
    return send({ route, query: new URLSearchParams(given).toString(), body, signal });
  };
}

export const api = {
  /** @type {Route<OfGame, Turns>} */
  game: call("game"),
  /** @type {Route<OfGame, Board>} */
  board: call("board"),
  /** @type {Route<OfPosition, Probe>} */
  probe: call("probe"),
  /** @type {Route<OfPosition, Line>} */
  line: call("line"),
  /** @type {Route<OfGame & { level: string }, { move: string }>} */
  move: call("move"),
  /** @type {Route<OfPosition, { advice: string | null }>} */
  advice: call("advice"),
  /** @type {Route<OfPosition, Traps>} */
  traps: call("traps"),
  /** @type {Route<{ rules: string, plies: string }, Puzzle>} */
  puzzle: call("puzzle"),
  /** @type {Route<{ rules: string, table: string }, Turns>} */
  ending: call("ending"),
  /** @type {Route<{ rules: string, body: string }, (Study | Refusal)[]>} */
  study: call("study"),
  /** @type {Route<{ rules: string }, Rules>} */
  rules: call("rules"),
  /** @type {Route<Record<string, never>, List>} */
  list: call("list"),
  /** @type {Route<{ rules: string }, Plan>} */
  plan: call("plan"),
};
