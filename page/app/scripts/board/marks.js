// What is drawn under the stones, and what on top of them, besides values.

import { STONE_RADIUS } from "./geometry.js";
import { arrow, circle, cross, line, restSign } from "./shapes.js";

/** @import { Geometry } from "./geometry.js" */
/** @import { Offer, Scene } from "./scene.js" */

/**
 * @param {Scene} scene
 * @param {Geometry} geometry
 * @returns {SVGElement[]}
 */
export function marksUnder({ mills, marks, last, selected, offers }, geometry) {
  /** @type {SVGElement[]} */
  const shapes = [];
  const marked = marks.map((mark) => mark.line.join());
  for (const mill of mills.filter((mill) => !marked.includes(mill.join()))) {
    shapes.push(line(geometry.place(mill[0]), geometry.place(mill[2]), "mill"));
  }
  for (const mark of marks) {
    shapes.push(line(geometry.place(mark.line[0]), geometry.place(mark.line[2]), "marked"));
    shapes.push(circle(geometry.place(mark.point), STONE_RADIUS + 3, "marked"));
  }
  if (last?.from) shapes.push(circle(geometry.place(last.from), STONE_RADIUS - 4, "trail"));
  if (last?.to) shapes.push(circle(geometry.place(last.to), STONE_RADIUS + 9, "trail"));
  for (const point of last?.captures ?? []) shapes.push(cross(geometry.place(point), "taken"));
  if (selected) shapes.push(circle(geometry.place(selected), STONE_RADIUS + 5, "selected"));
  for (const offer of offers) {
    const place = geometry.place(offer.point);
    if (offer.hint) shapes.push(...hint(offer, geometry));
    else if (offer.kind === "capture") shapes.push(circle(place, STONE_RADIUS + 7, "victim"));
    else if (offer.kind === "arrive" && selected && !offer.value) shapes.push(circle(place, 14, "target"));
  }
  return shapes;
}

/**
 * @param {Scene} scene
 * @param {Geometry} geometry
 * @returns {SVGElement[]}
 */
export function marksOver({ stones, resting, queued }, geometry) {
  return [
    ...resting.map((point) => restSign(geometry.place(point), stones[point])),
    ...queued.map((point) => circle(geometry.place(point), STONE_RADIUS, "queued")),
  ];
}

/**
 * @param {Offer} offer
 * @param {Geometry} geometry
 * @returns {SVGElement[]} a ring where the hand goes next, and for a slide an arrow to it
 */
function hint({ point, towards, hint }, geometry) {
  const style = `hint ${hint}`;
  const ring = circle(geometry.place(towards ?? point), STONE_RADIUS + 7, style);
  ring.dataset.hint = towards ? `${point}-${towards}` : point;
  return towards ? [ring, arrow(geometry.place(point), geometry.place(towards), style)] : [ring];
}
