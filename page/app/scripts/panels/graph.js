// The graph of a game's value: White's wins above the axis, Black's below, and the nearer the end the further out.

import { svg } from "../ui/dom.js";

/** @import { Result, Side, Study } from "morris-wasm/answers" */

const [WIDTH, HEIGHT, PADDING] = [380, 96, 12];

/**
 * @param {SVGSVGElement} element
 * @param {Study} study
 * @param {number | null} cursor the ply that is on the board
 */
export function drawGraph(element, { game, review: { moves }, faults }, cursor) {
  const x = (/** @type {number} */ ply) => PADDING + (ply * (WIDTH - 2 * PADDING)) / Math.max(1, moves.length);
  const opening = moves.slice(0, 1).map((move) => y(move.side, move.before, move.best_plies));
  const heights = [...opening, ...moves.map((move) => y(move.side, move.after, move.plies))];
  const middle = HEIGHT / 2;

  /** @type {(clamp: (...heights: number[]) => number) => string} */
  const area = (clamp) =>
    `M${x(0)} ${middle}${heights.map((h, ply) => `H${x(ply)}V${clamp(h, middle)}`).join("")}H${WIDTH}V${middle}z`;
  const curve = `M${x(0)} ${heights[0] ?? middle}${heights.map((h, ply) => `H${x(ply)}V${h}`).join("")}H${WIDTH}`;
  const marks = faults.flatMap(({ ply, mark }) => {
    const attributes = { class: "mistake", transform: `translate(${x(ply)} ${heights[ply]})`, "data-ply": ply };
    return mark ? svg("g", attributes, svg("circle", { r: 8 }), svg("text", {}, mark)) : [];
  });
  const pliesPerTick = 10 * Math.ceil(moves.length / 80);
  const ticks = moves.flatMap((_, i) => {
    const ply = i + 1;
    if (ply % pliesPerTick !== 0) return [];
    // The corner belongs to the words "Black wins".
    const label = x(ply) > 80 ? [svg("text", { x: x(ply) - 3, y: HEIGHT - 6 }, String(game.number - 1 + ply / 2))] : [];
    return svg("g", { class: "tick" }, svg("path", { d: `M${x(ply)} 0V${HEIGHT}` }), ...label);
  });

  element.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
  element.replaceChildren(
    ...ticks,
    svg("path", { class: "white", d: area(Math.min) }),
    svg("path", { class: "black", d: area(Math.max) }),
    svg("path", { class: "axis", d: `M0 ${middle}H${WIDTH}` }),
    svg("path", { class: "curve", d: curve }),
    svg("text", { x: 7, y: 13 }, "White wins"),
    svg("text", { x: 7, y: HEIGHT - 6 }, "Black wins"),
    ...(cursor === null ? [] : [svg("path", { class: "cursor", d: `M${x(cursor)} 0V${HEIGHT}` })]),
    ...marks,
  );
}

/**
 * @param {SVGSVGElement} element
 * @param {MouseEvent} event
 * @param {number} plies the length of the game
 * @returns {number} the ply nearest to the pointer, or on the mark of a mistake the one before it
 */
export function plyAt(element, event, plies) {
  const mistake = event.target instanceof Element && event.target.closest("[data-ply]");
  if (mistake) return Number(mistake.getAttribute("data-ply")) - 1;
  const { x } = new DOMPoint(event.clientX, event.clientY).matrixTransform(element.getScreenCTM()?.inverse());
  return Math.round(((x - PADDING) * plies) / (WIDTH - 2 * PADDING));
}

/**
 * @param {Side} side
 * @param {Result} result for that side
 * @param {number | null} plies
 * @returns {number}
 */
function y(side, result, plies) {
  const forWhite = { win: 1, draw: 0, loss: -1 }[result] * (side === "white" ? 1 : -1);
  const nearness = plies === null ? 0.7 : 0.4 + 0.6 / (1 + plies / 20);
  return HEIGHT / 2 - forWhite * nearness * (HEIGHT / 2 - 18);
}
