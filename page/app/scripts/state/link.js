// Links: a game as the query of the page's address.

import { api } from "../requests/api.js";
import { attempt, Failure } from "../requests/failure.js";
import { Game } from "./game.js";

/** @import { OfGame } from "../requests/api.js" */

/**
 * @typedef {object} Reading
 * @property {Game} game as much of a link as is good
 * @property {string | null} problem what is wrong with the rest
 * @property {string[]} notes remarks on how its position was read
 */

/**
 * @param {Game} game
 * @returns {string} as in `?rules=nine&moves=d6+f4`
 */
export function queryOf(game) {
  const fields = {
    rules: game.rules,
    position: game.start,
    number: game.number === 1 ? "" : String(game.number),
    moves: game.all().join(" "),
    ply: game.atEnd() ? "" : String(game.ply),
    turn: game.atEnd() ? "" : game.turn,
  };
  const query = new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== ""));
  // Commas and equals signs are safe in a value, and positions and rules are full of them.
  return `?${query}`.replace(/%2C|%3D/g, decodeURIComponent);
}

/**
 * @param {string} text
 * @returns {string | null} the query, if the text is a link to this page or to another copy of it
 */
export function queryIn(text) {
  const link = /^<?[^\s?"]*(\?(?:[^\s#]*&)?(?:rules|position|moves)=[^\s#>]*)\S*$/.exec(text.trim());
  return link ? link[1] : null;
}

/**
 * @param {string} query
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reading>}
 * @throws {Failure} if the back end cannot be asked
 */
export async function readLink(query, signal) {
  const parameters = new URLSearchParams(query);
  /** @type {(name: string) => string} */
  const field = (name) => parameters.get(name) ?? "";
  const question = { rules: field("rules"), position: field("position"), moves: field("moves") };
  const { game: whole, problem, notes } = await readGame(question, signal);

  const number = wholeNumber(field("number")) || 1;
  const game = new Game({ ...whole, number }).at(wholeNumber(field("ply")) ?? Infinity);
  if (problem || !field("turn")) return { game, problem, notes };

  const moves = [...game.moves.slice(0, game.ply), field("turn")].join(" ");
  const begun = await readGame({ ...question, moves }, signal);
  return { game: begun.game.unfinished ? game.during(begun.game.unfinished) : game, problem: begun.problem, notes };
}

/**
 * A bad move ends the game. A bad position leaves the start of its rules, and bad rules the back end's own.
 * @param {OfGame} question
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reading>}
 */
async function readGame(question, signal) {
  const turns = await attempt(api.game(question, signal));
  if (!(turns instanceof Failure)) return { game: Game.of(turns), problem: turns.refused, notes: turns.notes ?? [] };
  const saidMore = question.position !== "" || question.moves !== "";
  if (turns.kind !== "input" || (!saidMore && question.rules === "")) throw turns;
  const { game } = await readGame({ rules: saidMore ? question.rules : "", position: "", moves: "" }, signal);
  return { game, problem: turns.message, notes: [] };
}

/** @type {(text: string) => number | null} */
const wholeNumber = (text) => (/^\d{1,5}$/.test(text) ? Number(text) : null);
