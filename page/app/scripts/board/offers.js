// The steps of a board, as the offers that are drawn on it.

/** @import { Board, Step } from "morris-wasm/answers" */
/** @import { ShownMove, ShownValue } from "../requests/api.js" */
/** @import { Lesson } from "../state/reviews.js" */
/** @import { Offer } from "./scene.js" */

/**
 * What is known of a board's moves.
 * @typedef {object} Knowledge
 * @property {ShownMove[] | null} values best first
 * @property {Lesson | null} lesson
 * @property {string} begun the part of the turn that is on the board
 */

/** @type {(step: Step) => string | undefined} the point to press for a step. A pass has none. */
export const target = (step) => step.to ?? step.captures[0];

/** @type {(board: Board, step: Step) => boolean} */
export const isFlight = ({ links }, { from, to }) =>
  !!from && !!to && !links.some((link) => link.includes(from) && link.includes(to));

/**
 * Slides are offered beside their stones, all at once. Flights would bury the board, so a stone that flies shows its
 * best value, and each destination's once it is selected.
 * @param {Board} board
 * @param {string | null} selected
 * @param {Knowledge} knowledge
 * @returns {Offer[]}
 */
export function offersOf(board, selected, knowledge) {
  /** @type {(steps: Step[]) => Pick<Offer, "value" | "hint">} */
  const rating = (steps) => ({ value: bestValue(steps, knowledge), hint: hintFor(steps, knowledge) });
  /** @type {Offer[]} */
  const offers = [];
  for (const step of board.steps) {
    const point = target(step);
    if (point && step.from === selected)
      offers.push({ kind: step.to ? "arrive" : "capture", point, ...rating([step]) });
  }
  for (const point of new Set(board.steps.flatMap((step) => step.from ?? []))) {
    const own = board.steps.filter((step) => step.from === point);
    if (selected) offers.push({ kind: "lift", point });
    else if (own.some((step) => isFlight(board, step))) offers.push({ kind: "lift", point, ...rating(own) });
    else for (const step of own) offers.push({ kind: "slide", point, towards: target(step), ...rating([step]) });
  }
  return offers;
}

/**
 * @param {Step[]} steps
 * @param {Knowledge} knowledge
 * @returns {ShownValue | undefined} the value of the best move that begins with one of them: of draws, the hardest
 */
function bestValue(steps, { values }) {
  const moves = new Set(steps.flatMap((step) => step.moves));
  const [best, ...others] = values?.filter(({ move }) => moves.has(move)) ?? [];
  return others.reduce((hardest, next) => ((next.trap ?? 0) > (hardest.trap ?? 0) ? next : hardest), best);
}

/**
 * @param {Step[]} steps
 * @param {Knowledge} knowledge
 * @returns {Offer["hint"]}
 */
function hintFor(steps, { lesson, begun }) {
  if (!lesson) return undefined;
  const turns = steps.flatMap((step) => (step.complete ? step.turn : step.moves.map((move) => begun + move)));
  if (turns.some((turn) => lesson.better.includes(turn))) return "better";
  return lesson.played && turns.includes(lesson.played) ? "played" : undefined;
}
