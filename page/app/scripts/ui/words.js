// Values and sides, put into words.

/** @import { Side } from "morris-wasm/answers" */
/** @import { ShownValue } from "../requests/api.js" */

/** @type {readonly Side[]} */
export const SIDES = ["white", "black"];

/** @type {(side: Side) => Side} */
export const other = (side) => (side === "white" ? "black" : "white");

/** @type {(text: string) => string} */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(number: number, one: string, many?: string) => string} */
export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/**
 * A value in a few characters, which tell it without the help of colour: `+25` and `−30` count plies, `+(7)` has a
 * distance, and a draw is `=` or the chance that the other side goes wrong.
 * @param {ShownValue} value
 * @returns {string}
 */
export function sign({ result, plies, distance, trap }) {
  if (result === "draw") return trap ? percent(trap) : "=";
  // Every placement and every capture has the distance 1, so that would tell nothing.
  const length = plies ?? (distance && distance > 1 ? `(${distance})` : "");
  return `${result === "win" ? "+" : "−"}${length}`;
}

/**
 * @param {ShownValue} value
 * @returns {string} as in `wins in 25 plies`
 */
export function phrase({ result, plies, distance, trap }) {
  if (result === "draw") return trap ? `draws, trap ${percent(trap)}` : "draws";
  const verb = result === "win" ? "wins" : "loses";
  if (plies !== null) return `${verb} in ${count(plies, "ply", "plies")}`;
  return distance ? `${verb}, at distance ${distance}` : verb;
}

/** @type {(chance: number) => string} */
const percent = (chance) => (chance < 0.01 ? "<1%" : `${Math.round(100 * chance)}%`);
