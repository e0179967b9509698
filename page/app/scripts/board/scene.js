// What there is to be drawn on a board.

/** @import { Action, Board, Mark, Side } from "morris-wasm/answers" */
/** @import { ShownValue } from "../requests/api.js" */

/**
 * Something that the user can do at a point, or from it.
 * @typedef {object} Offer
 * @property {"arrive" | "lift" | "capture" | "slide"} kind
 * @property {string} point
 * @property {string} [towards] where a slide goes
 * @property {ShownValue} [value]
 * @property {"better" | "played"} [hint] what a review or a puzzle has to say of it
 */

/**
 * @typedef {object} Scene
 * @property {Record<string, Side>} stones by their points
 * @property {Record<Side, number>} hands
 * @property {Side | null} toMove
 * @property {string[][]} mills
 * @property {Board["clock"]} clock
 * @property {string[]} resting the stones that may not move on their side's next turn
 * @property {Mark[]} marks the lines that would close no mill
 * @property {Action | null} last
 * @property {string | null} selected
 * @property {string[]} queued the points that were pressed ahead of the back end
 * @property {Offer[]} offers
 */

/**
 * @param {Pick<Scene, "stones" | "hands" | "toMove" | "clock" | "resting" | "marks">} setup
 * @returns {Scene} with a position and nothing else
 */
export function plainScene({ stones, hands, toMove, clock, resting, marks }) {
  const nothing = { mills: [], last: null, selected: null, queued: [], offers: [] };
  return { stones, hands, toMove, clock, resting, marks, ...nothing };
}
