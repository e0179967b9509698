// A puzzle, and how far the game on the board has got with it.

import { Game } from "./game.js";

/** @import { Puzzle, Side } from "morris-wasm/answers" */

/**
 * @typedef {object} Progress
 * @property {"solving" | "replying" | "wrong" | "wrong-stone" | "solved"} stage
 * @property {Side} solver
 * @property {number} ply the turns of the game, as far as it keeps to the solution
 * @property {string[]} rest the solution from there on
 */

/**
 * @param {Puzzle} puzzle
 * @returns {Game} the game that leads to it
 */
export function gameOf({ rules, game }) {
  return new Game({ rules, moves: game });
}

/**
 * @param {Puzzle} puzzle
 * @param {Game} game
 * @returns {Progress | null} null if the board has not reached the puzzle
 */
export function progressOf(puzzle, game) {
  const first = puzzle.game.length;
  if (game.ply < first || !game.keeps(gameOf(puzzle))) return null;
  const { solution } = puzzle;
  const tried = game.moves.slice(first, game.ply);

  /** @type {(move: string, index: number) => boolean} The last move ends the game, whichever stone it takes. */
  const isRight = (move, index) =>
    index === solution.length - 1 ? stepOf(move) === stepOf(solution[index]) : move === solution[index];
  const firstWrong = tried.findIndex((move, index) => !isRight(move, index));
  const right = firstWrong === -1 ? tried.length : firstWrong;
  const progress = { solver: game.sideAt(first), ply: first + right, rest: solution.slice(right) };

  if (right === solution.length) return { ...progress, stage: "solved" };
  if (firstWrong === -1) return { ...progress, stage: right % 2 === 0 ? "solving" : "replying" };
  return { ...progress, stage: stepOf(tried[right]) === stepOf(solution[right]) ? "wrong-stone" : "wrong" };
}

/** @type {(move: string) => string} a move without its captures */
const stepOf = (move) => move.split("x")[0];
