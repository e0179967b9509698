// Mouse, finger and keys on the board, turned into presses and drags of points.

import { distance } from "./geometry.js";

/** @import { Shown } from "../state/session.js" */
/** @import { Place } from "./geometry.js" */
/** @import { Scene } from "./scene.js" */
/** @import { BoardView } from "./view.js" */

/**
 * What gives the board its meaning: the game, or the editor.
 * @typedef {object} Controller
 * @property {(shown: Shown) => Scene} scene
 * @property {(point: string | null) => void} press null for a press on no point
 * @property {(point: string) => boolean} lift starts a drag, if the stone may be dragged
 * @property {(from: string, to: string | null) => void} drop
 */

/** A pointer that strays less far than this is still making a click. */
const SLACK = 14;

/** @type {Record<string, Place | undefined>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/**
 * @param {BoardView} view
 * @param {() => Controller} controller
 */
export function followPointer(view, controller) {
  const { element } = view;
  /** @type {{ point: string, place: Place, lifted: boolean } | null} */
  let held = null;
  let dragged = false;

  /** @type {(event: { clientX: number, clientY: number }) => Place} */
  const placeOf = (event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(element.getScreenCTM()?.inverse());
  /** @type {(place: Place) => string | null} */
  const stoneNear = (place) => {
    const point = view.geometry.near(place);
    return point && view.hasStone(point) ? point : null;
  };
  /** @type {(dragging: boolean) => void} */
  const setDragging = (dragging) => {
    view.dragging = dragging;
    element.classList.toggle("dragging", dragging);
  };
  /** @type {(to: string | null) => void} */
  const release = (to) => {
    setDragging(false);
    if (held?.lifted) controller().drop(held.point, to);
    held = null;
  };

  // A finger on a stone drags it, and anywhere else scrolls the page.
  element.addEventListener("touchmove", (event) => held && event.preventDefault(), { passive: false });
  // The board as a whole takes the focus, and not a point of it. So the arrow keys step through the game after a
  // click, and no key reaches the control that was used before.
  element.addEventListener("mousedown", (event) => event.preventDefault());

  element.addEventListener("pointerdown", (event) => {
    const place = placeOf(event);
    const point = event.isPrimary && event.button === 0 ? stoneNear(place) : null;
    element.focus({ preventScroll: true });
    release(held?.point ?? null);
    held = point ? { point, place, lifted: false } : null;
    dragged = false;
  });
  element.addEventListener("pointermove", (event) => {
    const place = placeOf(event);
    if (held && !held.lifted && event.buttons && distance(place, held.place) > SLACK && controller().lift(held.point)) {
      held.lifted = dragged = true;
      element.setPointerCapture(event.pointerId);
      setDragging(true);
    }
    if (held?.lifted) view.carry(held.point, place);
  });
  element.addEventListener("pointerup", (event) => release(view.geometry.near(placeOf(event))));
  element.addEventListener("pointercancel", () => release(held?.point ?? null));

  element.addEventListener("click", (event) => {
    // The second half of a double click would be a move for the other side.
    if (dragged || event.detail > 1) return;
    const slide = dataOf(event, "step")?.split("-");
    if (slide) controller().drop(slide[0], slide[1]);
    else controller().press(dataOf(event, "point") ?? view.geometry.near(placeOf(event)));
  });
}

/**
 * @param {BoardView} view
 * @param {() => Controller} controller
 */
export function followKeys(view, controller) {
  // The board is one stop of the Tab key: the point that had the focus last.
  document.addEventListener("focusin", (event) => {
    if (!dataOf(event, "point")) return;
    for (const element of view.points.values()) element.tabIndex = element === event.target ? 0 : -1;
  });
  view.element.addEventListener("keydown", (event) => {
    const [point, direction] = [dataOf(event, "point"), ARROWS[event.key]];
    const presses = event.key === "Enter" || event.key === " ";
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (point && direction) view.points.get(view.geometry.next(point, direction))?.focus();
    else if (point && presses && !event.repeat) controller().press(point);
    else if (event.key === "Escape") controller().press(null);
    else if (!presses) return;
    event.preventDefault();
  });
}

/** @type {(event: Event, name: string) => string | undefined} */
const dataOf = ({ target }, name) =>
  (target instanceof Element && target.closest(`[data-${name}]`)?.getAttribute(`data-${name}`)) || undefined;
