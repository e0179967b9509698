// A position that is being set up. It need not be a legal one: that is for the back end to say of its text.

import { SIDES } from "../ui/words.js";

/** @import { Board, Side } from "morris-wasm/answers" */

/**
 * @typedef {object} Setup
 * @property {Record<string, Side>} stones by their points
 * @property {string[]} dealt the points of those that came out of a hand here, and go back there if they are removed
 * @property {Record<Side, number>} hands
 * @property {Side} toMove
 * @property {number} pending
 */

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {Setup} setup the last one that was made by hand, or was there before the typing
 * @property {boolean} typed whether the text came later than that
 */

/**
 * @param {Board} board
 * @returns {Setup}
 */
export function setupOf(board) {
  const stones = SIDES.flatMap((side) => board.stones[side].map((point) => [point, side]));
  const { hands, to_move: toMove, pending } = board;
  return { stones: Object.fromEntries(stones), dealt: [], hands, toMove, pending };
}

/**
 * @param {Setup} setup
 * @returns {Draft}
 */
export function draftOf(setup) {
  const points = Object.keys(setup.stones).sort();
  const stones = SIDES.map((side) => points.filter((point) => setup.stones[point] === side).join() || "-");
  const hands = SIDES.map((side) => setup.hands[side]);
  const text = [...stones, ...hands, setup.toMove[0], "x".repeat(setup.pending)].join(" ").trim();
  return { text, setup, typed: false };
}

/**
 * @param {Setup} setup
 * @param {string} point
 * @returns {Setup} with the point empty
 */
export function without(setup, point) {
  const { [point]: side, ...stones } = setup.stones;
  if (!setup.dealt.includes(point)) return { ...setup, stones };
  const hands = { ...setup.hands, [side]: setup.hands[side] + 1 };
  return { ...setup, stones, hands, dealt: setup.dealt.filter((other) => other !== point) };
}

/**
 * @param {Setup} setup
 * @param {string} point
 * @param {Side} side
 * @returns {Setup} with a stone there, which comes out of the hand if that has one
 */
export function withStone(setup, point, side) {
  const cleared = without(setup, point);
  const stones = { ...cleared.stones, [point]: side };
  if (cleared.hands[side] === 0) return { ...cleared, stones };
  const hands = { ...cleared.hands, [side]: cleared.hands[side] - 1 };
  return { ...cleared, stones, hands, dealt: [...cleared.dealt, point] };
}

/**
 * @param {Setup} setup
 * @param {string} from
 * @param {string} to
 * @returns {Setup}
 */
export function withStoneMoved(setup, from, to) {
  if (from === to) return setup;
  const cleared = without(setup, to);
  const { [from]: side, ...stones } = cleared.stones;
  const dealt = cleared.dealt.map((point) => (point === from ? to : point));
  return { ...cleared, stones: { ...stones, [to]: side }, dealt };
}

/**
 * While the sides place in turn, their hands tell whose turn it is.
 * @param {Setup} setup
 * @param {Record<Side, number>} firstHands the hands at the start of a game
 * @returns {Setup}
 */
export function withTurnByHands(setup, firstHands) {
  const [white, black] = SIDES.map((side) => firstHands[side] - setup.hands[side]);
  return { ...setup, toMove: white > black ? "black" : "white" };
}
