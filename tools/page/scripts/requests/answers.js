// The shapes of the routes' answers, as far as the page reads them.

/** @typedef {"white" | "black"} Side */
/** @typedef {"win" | "draw" | "loss"} Result */
/** @typedef {{ result: Result, plies: number | null, distance: number | null, trap?: number }} Value */
/** @typedef {Value & { move: string }} RatedMove */
/** @typedef {Value & { winner: Side | null, moves: RatedMove[] }} Probe */
/** @typedef {"game-over" | "repetition" | "unfinished"} Stop */
/** @typedef {{ moves: { move: string }[], end: Stop, warnings: string[], advice: string | null }} Line */
/** @typedef {{ horizon: number, moves: { move: string, trap: number }[] }} Traps */
/** @typedef {{ rules: string, game: string[], solution: string[] }} Puzzle */

/** @typedef {{ name: string, file: number, rank: number }} Point */
/** @typedef {{ from: string | null, to: string | null, captures: string[] }} Action */
/** @typedef {Action & { turn: string, complete: boolean, moves: string[] }} Step */
/** @typedef {{ line: string[], point: string }} Mark */
/** @typedef {"stones" | "blocked" | "full-board" | "repetition" | "no-capture-limit"} Reason */
/** @typedef {{ winner: Side | null, reason: Reason }} End */

/**
 * @typedef {object} Board
 * @property {string} rules
 * @property {string} position
 * @property {string[]} notes
 * @property {Point[]} points
 * @property {string[][]} links
 * @property {Record<Side, string[]>} stones
 * @property {Record<Side, number>} hands
 * @property {Record<Side, number>} first_hands
 * @property {Side} to_move
 * @property {number} pending
 * @property {string[][]} mills
 * @property {{ plies: number, limit: number } | null} clock
 * @property {Record<Side, string | null>} resting
 * @property {Record<Side, Mark[]>} marks
 * @property {Action | null} last
 * @property {End | null} end
 * @property {Step[]} steps
 */

/**
 * A game, cut into turns.
 * @typedef {object} Turns
 * @property {string} rules
 * @property {string | null} position
 * @property {Side} first
 * @property {number} number
 * @property {string[]} moves
 * @property {string | null} unfinished
 * @property {string | null} refused
 * @property {string[]} [notes]
 */

/**
 * @typedef {object} Judgement
 * @property {Side} side
 * @property {string} move
 * @property {Result} before
 * @property {Result} after
 * @property {number | null} plies
 * @property {number | null} best_plies
 */

/** @typedef {{ tags: Record<string, string | undefined>, moves: Judgement[], notes: string[] }} Review */
/** @typedef {{ ply: number, mark: string, words: string, better: string[] }} Fault */
/** @typedef {{ game: Turns, review: Review, faults: Fault[] }} Study */
/** @typedef {{ error: { kind: string, message: string } }} Refusal */

/** @typedef {{ rules: string, options: Record<string, string> }} RuleSet */
/** @typedef {RuleSet & { presets: RuleSet[] }} Rules */
/** @typedef {{ rules: string, complete: boolean, plies: boolean }} Solved */
/** @typedef {{ games: Solved[] }} List */
/** @typedef {{ command: string, cost: string, refusal: string | null }} Plan */

export {};
