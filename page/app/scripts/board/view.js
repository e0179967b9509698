// The drawing of the board. It shows a scene, and knows nothing of games.

import { svg } from "../ui/dom.js";
import { phrase } from "../ui/words.js";
import { Geometry, REACH, STONE_RADIUS } from "./geometry.js";
import { marksOver, marksUnder } from "./marks.js";
import { arrow, badge, circle, grid, stone, translation } from "./shapes.js";

/** @import { Action, Board } from "morris-wasm/answers" */
/** @import { Place } from "./geometry.js" */
/** @import { Offer, Scene } from "./scene.js" */

export class BoardView {
  geometry = new Geometry([]);
  /** @type {Map<string, SVGElement>} the buttons. They outlive scenes, and so keep the focus. */
  points = new Map();
  /** Whether the pointer is holding a stone. */
  dragging = false;

  /** @type {Map<string, SVGElement>} */
  #stones = new Map();
  #outline = "";
  #layers = {
    grid: svg("g", { class: "grid", "aria-hidden": "true" }),
    points: svg("g"),
    marks: svg("g", { class: "marks" }),
    stones: svg("g", { class: "stones" }),
    signs: svg("g", { class: "marks" }),
    preview: svg("g", { class: "marks" }),
    badges: svg("g", { class: "badges", "aria-hidden": "true" }),
    carried: svg("g", { class: "stones" }),
  };

  /** @param {SVGSVGElement} element */
  constructor(element) {
    this.element = element;
    element.append(...Object.values(this.#layers));
  }

  /**
   * @param {Board} board gives the points and links
   * @param {Scene} scene
   */
  draw(board, scene) {
    this.#layOut(board);
    const place = (/** @type {string} */ point) => this.geometry.place(point);
    this.#stones = new Map(Object.entries(scene.stones).map(([point, side]) => [point, stone(place(point), side)]));
    this.#layers.stones.replaceChildren(...this.#stones.values());
    this.#layers.marks.replaceChildren(...marksUnder(scene, this.geometry));
    this.#layers.signs.replaceChildren(...marksOver(scene, this.geometry));
    this.#layers.preview.replaceChildren();
    this.#layers.carried.replaceChildren();
    this.#layers.badges.replaceChildren(
      ...scene.offers.flatMap(({ value, point, towards }) => {
        if (!value) return [];
        const element = badge(value, place(point), towards ? place(towards) : undefined);
        if (towards) element.dataset.step = `${point}-${towards}`;
        else element.dataset.on = point;
        return element;
      }),
    );
    for (const [point, element] of this.points) {
      const live = scene.offers.some((offer) => offer.point === point);
      element.classList.toggle("live", live);
      element.setAttribute("aria-pressed", String(point === scene.selected));
      element.setAttribute("aria-label", describe(point, scene));
    }
  }

  /**
   * Points out a move that is not made yet.
   * @param {Action | null} action
   */
  preview(action) {
    const [from, to] = [action?.from, action?.to].map((point) => (point ? this.geometry.place(point) : null));
    this.#layers.preview.replaceChildren(
      ...(to ? [circle(to, STONE_RADIUS + 5, "preview")] : []),
      ...(from && to ? [arrow(from, to, "preview")] : []),
      ...(action?.captures ?? []).map((point) => circle(this.geometry.place(point), STONE_RADIUS + 5, "preview")),
    );
  }

  /**
   * Draws a stone away from its point, above all else.
   * @param {string} point
   * @param {Place} place
   */
  carry(point, place) {
    const element = this.#stones.get(point);
    if (!element) return;
    element.style.transform = translation(place);
    this.#layers.carried.replaceChildren(element);
  }

  /** Draws the stone that was carried on its point again. */
  putBack() {
    for (const [point, element] of this.#stones) {
      if (element.parentNode !== this.#layers.carried) continue;
      element.style.transform = translation(this.geometry.place(point));
      this.#layers.stones.append(element);
    }
  }

  /**
   * @param {string} point
   * @returns {boolean}
   */
  hasStone(point) {
    return this.#stones.has(point);
  }

  /** @returns {boolean} whether a stone has been carried since the scene was drawn */
  carrying() {
    return this.#layers.carried.hasChildNodes();
  }

  /**
   * Lets the stone that has just arrived glide or drop into its place.
   * @param {Action} action
   */
  animate({ from, to }) {
    if (!to || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const start = translation(this.geometry.place(from ?? to));
    const frame = from ? { transform: start } : { transform: `${start} scale(1.3)`, opacity: 0 };
    this.#stones.get(to)?.animate([{ ...frame, offset: 0 }], { duration: 180, easing: "ease-out" });
  }

  /** @param {Board} board */
  #layOut({ points, links }) {
    if (this.#outline === links.join()) return;
    this.#outline = links.join();
    this.geometry = new Geometry(points);
    this.element.setAttribute("viewBox", `0 0 ${this.geometry.size} ${this.geometry.size}`);
    this.#layers.grid.replaceChildren(...grid(this.geometry, links));
    this.points.clear();
    for (const [point, { x, y }] of this.geometry.places) {
      const button = { class: "point", role: "button", tabindex: this.points.size ? -1 : 0, "data-point": point };
      this.points.set(point, svg("circle", { cx: x, cy: y, r: REACH - 4, ...button }));
    }
    this.#layers.points.replaceChildren(...this.points.values());
  }
}

/**
 * @param {string} point
 * @param {Scene} scene
 * @returns {string} for a screen reader
 */
function describe(point, { stones, resting, marks, offers }) {
  const words = [point, stones[point] ?? "empty"];
  if (resting.includes(point)) words.push("resting");
  if (marks.some((mark) => mark.point === point)) words.push("in a marked mill");
  return [...words, ...offers.filter((offer) => offer.point === point).map(spoken)].join(", ");
}

/**
 * @param {Offer} offer
 * @returns {string}
 */
function spoken({ kind, towards, value, hint }) {
  const actions = { arrive: "playing here", lift: "moving it", capture: "taking it", slide: `sliding to ${towards}` };
  const remark = hint ? { better: " and is better", played: " and was played" }[hint] : "";
  return `${actions[kind]} ${value ? phrase(value) : "is possible"}${remark}`;
}
