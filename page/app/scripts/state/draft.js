// A position that is being set up. It need not be a legal one: that is for the back end to say of its text.

import { SIDES } from "../ui/words.js";

/** @import { Board, Mark, Side } from "morris-wasm/answers" */

/**
 * @typedef {object} Setup
 * @property {Record<string, Side>} stones by their points
 * @property {string[]} dealt the points of those that came out of a hand here
 * @property {Record<Side, number>} hands
 * @property {Side} toMove
 * @property {boolean} isTurnChosen whether the user has said who is to move
 * @property {number} pending
 * @property {Board["clock"]} clock
 * @property {string[]} resting
 * @property {Mark[]} marks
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
  const { hands, to_move: toMove, pending, clock } = board;
  const resting = SIDES.flatMap((side) => board.resting[side] ?? []);
  const marks = SIDES.flatMap((side) => board.marks[side]);
  const memory = { clock, resting, marks };
  return { stones: Object.fromEntries(stones), dealt: [], hands, toMove, isTurnChosen: false, pending, ...memory };
}

/**
 * @param {Setup} setup
 * @returns {Draft}
 */
export function draftOf(setup) {
  const points = Object.keys(setup.stones).sort();
  const stones = SIDES.map((side) => points.filter((point) => setup.stones[point] === side).join() || "-");
  const hands = SIDES.map((side) => setup.hands[side]);
  const fields = [...stones, ...hands, setup.toMove[0], "x".repeat(setup.pending), ...memoryFields(setup)];
  return { text: fields.filter((field) => field !== "").join(" "), setup, typed: false };
}

/** @type {(setup: Setup) => string[]} as in `clock=3`, `resting=e3,g4` and `marks=g7:a7-d7`, or empty */
function memoryFields({ clock, resting, marks }) {
  const spelt = marks.map((mark) => `${mark.point}:${keepers(mark).join("-")}`);
  return [
    clock?.plies ? `clock=${clock.plies}` : "",
    resting.length > 0 ? `resting=${[...resting].sort().join()}` : "",
    marks.length > 0 ? `marks=${spelt.sort().join()}` : "",
  ];
}

/** @type {(mark: Mark) => string[]} the two stones that keep a line marked for as long as they stand */
const keepers = ({ line, point }) => line.filter((other) => other !== point);

/**
 * @param {Setup} setup
 * @param {string} point
 * @returns {Setup} without the stone there and what is remembered of it, and with the hands as they are
 */
function lifted(setup, point) {
  return {
    ...setup,
    stones: Object.fromEntries(Object.entries(setup.stones).filter(([other]) => other !== point)),
    dealt: setup.dealt.filter((other) => other !== point),
    resting: setup.resting.filter((other) => other !== point),
    marks: setup.marks.filter((mark) => !keepers(mark).includes(point)),
  };
}

/**
 * @param {Setup} setup
 * @returns {Setup} with an empty board and empty hands
 */
export function cleared(setup) {
  const clock = setup.clock && { ...setup.clock, plies: 0 };
  return { ...setup, stones: {}, dealt: [], hands: { white: 0, black: 0 }, pending: 0, clock, resting: [], marks: [] };
}

/**
 * @param {Setup} setup
 * @param {string} point
 * @returns {Setup} with the point empty. Its stone goes back into the hand, unless this is an ending.
 */
export function without(setup, point) {
  const side = setup.stones[point];
  const isPlacing = setup.dealt.includes(point) || SIDES.some((side) => setup.hands[side] > 0);
  const hands = side && isPlacing ? { ...setup.hands, [side]: setup.hands[side] + 1 } : setup.hands;
  return { ...lifted(setup, point), hands };
}

/**
 * @param {Setup} setup
 * @param {string} point
 * @param {Side} side
 * @returns {Setup} with a stone there, which comes out of the hand if that has one
 */
export function withStone(setup, point, side) {
  const emptied = without(setup, point);
  const stones = { ...emptied.stones, [point]: side };
  if (emptied.hands[side] === 0) return { ...emptied, stones };
  const hands = { ...emptied.hands, [side]: emptied.hands[side] - 1 };
  return { ...emptied, stones, hands, dealt: [...emptied.dealt, point] };
}

/**
 * @param {Setup} setup
 * @param {string} from
 * @param {string} to
 * @returns {Setup}
 */
export function withStoneMoved(setup, from, to) {
  if (from === to) return setup;
  const emptied = without(setup, to);
  /** @type {(points: string[]) => string[]} */
  const moved = (points) => points.map((point) => (point === from ? to : point));
  const rest = lifted(emptied, from);
  const stones = { ...rest.stones, [to]: setup.stones[from] };
  return { ...rest, stones, dealt: moved(emptied.dealt), resting: moved(emptied.resting) };
}

/**
 * While the sides place in turn, their hands tell whose turn it is, unless the user has said so.
 * @param {Setup} setup
 * @param {Record<Side, number>} firstHands the hands at the start of a game
 * @returns {Setup}
 */
export function withTurnByHands(setup, firstHands) {
  if (setup.isTurnChosen) return setup;
  const [white, black] = SIDES.map((side) => firstHands[side] - setup.hands[side]);
  return { ...setup, toMove: white > black ? "black" : "white" };
}
