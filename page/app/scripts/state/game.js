// A game as the page remembers it: text that only the back end understands, and a place in it.

import { other } from "../ui/words.js";

/** @import { Side, Turns } from "morris-wasm/answers" */
/** @import { OfGame } from "../requests/api.js" */

/**
 * @typedef {object} GameFields
 * @property {string} rules
 * @property {string} [start] the position before the first move; empty for the start of the game
 * @property {Side} [first] who makes the first move
 * @property {number} [number] the number that a record gives that move
 * @property {string[]} [moves] whole turns, those that were undone included
 * @property {string} [unfinished] a turn after those that still lacks a capture
 * @property {number} [ply] how many of the whole turns are on the board
 * @property {string} [turn] the part of the next turn that is on the board, while a capture is pending
 * @property {Settlement | null} [settled] how the players ended it after the last move
 */

/** @typedef {{ resigned: Side | null }} Settlement If nobody has resigned, a draw is agreed. */

/** Never changed: every method gives a new game. Its rules and moves are spelt as the back end spells them. */
export class Game {
  /** @param {GameFields} fields */
  constructor(fields) {
    this.rules = fields.rules;
    this.start = fields.start ?? "";
    this.first = fields.first ?? "white";
    this.number = fields.number ?? 1;
    this.moves = fields.moves ?? [];
    this.unfinished = fields.unfinished ?? "";
    this.ply = fields.ply ?? this.moves.length;
    this.turn = fields.turn ?? this.unfinished;
    this.settled = fields.settled ?? null;
  }

  /**
   * @param {Turns} turns
   * @returns {Game} at its end
   */
  static of({ rules, position, first, number, moves, unfinished }) {
    return new Game({ rules, start: position ?? "", first, number, moves, unfinished: unfinished ?? "" });
  }

  /** @returns {string[]} every turn, undone or not, finished or not */
  all() {
    return this.moves.concat(this.unfinished || []);
  }

  /** @returns {string[]} the turns that lead to the board, finished or not */
  played() {
    return this.moves.slice(0, this.ply).concat(this.turn || []);
  }

  /** @returns {OfGame} the parameters that name the board's position */
  question() {
    return { rules: this.rules, position: this.start, moves: this.played().join(" ") };
  }

  /** @returns {boolean} */
  atEnd() {
    return this.ply === this.moves.length && this.turn === this.unfinished;
  }

  /**
   * @param {number} ply the turns before it
   * @returns {Side} who makes a turn
   */
  sideAt(ply) {
    return ply % 2 === 0 ? this.first : other(this.first);
  }

  /**
   * @param {number} ply the turns before it
   * @returns {string} a turn's number as records write it: `3.` for White, `3...` for Black
   */
  label(ply) {
    const number = this.number + Math.floor((ply + Number(this.first === "black")) / 2);
    return this.sideAt(ply) === "white" ? `${number}.` : `${number}...`;
  }

  /** @returns {string} the whole game as a record */
  record() {
    const position = this.start ? `[Position "${this.start}"]\n` : "";
    const moves = this.all().map((move, ply) => `${this.label(ply)} ${move}`);
    return `[Rules "${this.rules}"]\n${position}\n${moves.join(" ")} *`;
  }

  /**
   * @param {number} place how many of all the turns are to be on the board
   * @returns {Game}
   */
  at(place) {
    const ply = Math.max(0, Math.min(place, this.moves.length));
    return new Game({ ...this, ply, turn: place > ply ? this.unfinished : "" });
  }

  /**
   * Begins a turn, or goes on with it. The undone moves stay until it is finished.
   * @param {string} turn
   * @returns {Game}
   */
  during(turn) {
    if (this.ply < this.moves.length) return new Game({ ...this, turn });
    return new Game({ ...this, turn, unfinished: turn, settled: null });
  }

  /**
   * Plays whole turns from the board's position. The undone moves are kept if these only repeat them.
   * @param {string[]} turns the first takes the place of the one that is begun
   * @returns {Game}
   */
  after(turns) {
    const repeated = turns.every((turn, i) => turn === this.moves[this.ply + i]);
    if (repeated) return this.at(this.ply + turns.length);
    const moves = this.moves.slice(0, this.ply).concat(turns);
    return new Game({ ...this, moves, ply: moves.length, unfinished: "", turn: "", settled: null });
  }

  /** @returns {Game} without the undone moves */
  cut() {
    return new Game({ ...this, moves: this.moves.slice(0, this.ply), unfinished: this.turn, settled: null });
  }

  /**
   * @param {Settlement} settled
   * @returns {Game} ended at the board's position, and so without the undone moves
   */
  endedBy(settled) {
    return new Game({ ...this.cut(), settled });
  }

  /**
   * @param {Game} earlier
   * @returns {boolean} whether this game has all that was put into that one: its rules, its start and its moves
   */
  keeps(earlier) {
    if (this.rules !== earlier.rules) return false;
    if (earlier.start === "" && earlier.moves.length === 0) return true;
    return this.start === earlier.start && earlier.moves.every((move, ply) => move === this.moves[ply]);
  }

  /**
   * @param {Game} other
   * @returns {boolean} whether both have the same turns on the board
   */
  standsAs(other) {
    return JSON.stringify(this.question()) === JSON.stringify(other.question());
  }
}
