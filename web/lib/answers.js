// The shapes of the routes' answers. The manual's page on the server explains their fields.

/** @typedef {"white" | "black"} Side */
/** @typedef {"win" | "draw" | "loss"} Result */
/** @typedef {{ result: Result, plies: number | null, distance: number | null }} Value */
/** @typedef {Value & { rules: string, position: string, to_move: Side, winner: Side | null }} Standing */
/** @typedef {Value & { move: string, position: string }} RatedMove */
/** @typedef {Omit<RatedMove, "result"> & { result: Result | null }} Choice without tables it has no result */
/** @typedef {Standing & { moves: RatedMove[], notes?: string[] }} Probe */
/** @typedef {"game-over" | "repetition" | "unfinished"} Stop */
/** @typedef {Standing & { moves: RatedMove[], end: Stop, warnings: string[], advice: string | null }} Line */
/** @typedef {{ horizon: number, moves: { move: string, trap: number }[] }} Traps */
/** @typedef {{ rules: string, game: string[], position: string, plies: number, solution: string[] }} Puzzle */

/** @typedef {{ name: string, file: number, rank: number }} Point */
/** @typedef {{ from: string | null, to: string | null, captures: string[] }} Action */
/** @typedef {Action & { turn: string, complete: boolean, moves: string[] }} Step */
/** @typedef {{ line: string[], point: string }} Mark */
/** @typedef {"stones" | "blocked" | "full-board" | "repetition" | "no-capture-limit"} Reason */
/** @typedef {{ winner: Side | null, reason: Reason }} End */

/**
 * @typedef {object} Board
 * @property {string} rules
 * @property {string} start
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
 * @property {number} quiet_plies
 * @property {Record<Side, string | null>} resting
 * @property {Record<Side, Mark[]>} marks
 * @property {Action | null} last
 * @property {End | null} end
 * @property {string[]} legal_moves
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
 * @property {number} ply
 * @property {Side} side
 * @property {string} move
 * @property {Result} before
 * @property {Result} after
 * @property {number | null} plies
 * @property {string[]} best
 * @property {number | null} best_plies
 * @property {string} position
 */

/** @typedef {{ tags: Record<string, string | undefined>, moves: Judgement[], notes: string[] }} Review */
/** @typedef {{ ply: number, mark: string, words: string, better: string[] }} Fault */
/** @typedef {{ game: Turns, review: Review, faults: Fault[] }} Study */
/** @typedef {{ error: { kind: string, message: string } }} Refusal */

/** @typedef {{ rules: string, options: Record<string, string> }} RuleSet */
/** @typedef {RuleSet & { presets: RuleSet[] }} Rules */

export {};
