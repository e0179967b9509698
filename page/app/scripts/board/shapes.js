// The pieces that a board's drawing is made of.

import { svg } from "../ui/dom.js";
import { sign } from "../ui/words.js";
import { along, MARGIN, STONE_RADIUS } from "./geometry.js";

/** @import { Side } from "morris-wasm/answers" */
/** @import { ShownValue } from "../requests/api.js" */
/** @import { Geometry, Place } from "./geometry.js" */

/** @type {(place: Place, r: number, style?: string) => SVGCircleElement} */
export const circle = ({ x, y }, r, style) => svg("circle", { cx: x, cy: y, r, class: style ?? null });

/** @type {(a: Place, b: Place, style?: string) => SVGLineElement} */
export const line = (a, b, style) => svg("line", { x1: a.x, y1: a.y, x2: b.x, y2: b.y, class: style ?? null });

/** @type {(place: Place) => string} */
export const translation = ({ x, y }) => `translate(${x}px, ${y}px)`;

/**
 * @param {Geometry} geometry
 * @param {string[][]} links
 * @returns {SVGElement[]} the lines, the points, and the names of the files and ranks
 */
export function grid(geometry, links) {
  const edge = MARGIN / 4 + 2;
  const names = Array.from({ length: geometry.lines }, (_, i) => {
    const { x, y } = geometry.at(i, i);
    const file = String.fromCharCode("a".charCodeAt(0) + i);
    return [svg("text", { x, y: geometry.size - edge }, file), svg("text", { x: edge, y }, String(i + 1))];
  });
  return [
    ...links.map(([a, b]) => line(geometry.place(a), geometry.place(b))),
    ...[...geometry.places.values()].map((place) => circle(place, 8)),
    ...names.flat(),
  ];
}

/**
 * @param {Place} place
 * @param {Side} side
 * @returns {SVGElement}
 */
export function stone(place, side) {
  const origin = { x: 0, y: 0 };
  const element = svg("g", { class: `stone ${side}` }, circle(origin, STONE_RADIUS), circle(origin, 20));
  element.lastElementChild?.setAttribute("fill", "none");
  element.style.transform = translation(place);
  return element;
}

/** @type {(place: Place, style: string) => SVGElement} */
export const cross = ({ x, y }, style) => svg("path", { d: `M${x - 15} ${y - 15}l30 30m0-30l-30 30`, class: style });

/** @type {(place: Place, side: Side) => SVGElement} the two bars of a pause, on a stone */
export const restSign = ({ x, y }, side) =>
  svg("path", { d: `M${x - 6} ${y - 10}v20m12 0v-20`, class: `resting ${side}` });

/**
 * @param {Place} from
 * @param {Place} to
 * @param {string} style
 * @returns {SVGElement} an arrow between two stones' edges
 */
export function arrow(from, to, style) {
  const [tail, tip] = [along(from, to, STONE_RADIUS + 6), along(to, from, STONE_RADIUS + 10)];
  const head = svg("path", { d: "M-12 -10L0 0l-12 10", transform: `translate(${tip.x} ${tip.y}) ${turned(from, to)}` });
  return svg("g", { class: style }, line(tail, tip), head);
}

/**
 * A value on a point; or, given a neighbour, beside the point and aimed at that neighbour.
 * @param {ShownValue} value
 * @param {Place} place
 * @param {Place} [neighbour]
 * @returns {SVGElement}
 */
export function badge(value, place, neighbour) {
  const text = sign(value);
  const height = 34;
  const width = Math.max(height, 12.5 * text.length + (text.endsWith("%") ? 17 : 12));
  const element = svg(
    "g",
    { class: `badge ${value.result}` },
    svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: height / 2 }),
    svg("text", {}, text),
  );
  if (neighbour) {
    const radius = (place.y === neighbour.y ? width : height) / 2;
    const tip = { d: `M${radius - 6} -11l15 11-15 11z`, transform: turned(place, neighbour) };
    element.prepend(svg("path", tip));
    place = along(place, neighbour, STONE_RADIUS + 19);
  }
  element.setAttribute("transform", `translate(${place.x} ${place.y}) scale(${neighbour ? 0.92 : 1.1})`);
  return element;
}

/** @type {(from: Place, to: Place) => string} */
const turned = (from, to) => `rotate(${(Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI})`;
