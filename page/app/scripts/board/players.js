// The strip above the board: the two players, whose turn it is, their hands, and the clock.

import { find, html } from "../ui/dom.js";
import { capital, SIDES } from "../ui/words.js";

/**
 * @param {import("./scene.js").Scene} scene
 * @param {import("morris-wasm/answers").Side | null} engine
 */
export function drawPlayers({ hands, toMove, clock }, engine) {
  for (const side of SIDES) {
    const element = find(side, HTMLElement);
    const name = !engine ? capital(side) : side === engine ? "Engine" : "You";
    const hand = hands[side] > 0 ? [html("small", {}, `${hands[side]} in hand`)] : [];
    element.replaceChildren(html("i", { class: `disc ${side}` }), html("b", {}, name), ...hand);
    element.classList.toggle("to-move", side === toMove);
  }
  // A placement sets the clock back, so it tells nothing until the first move after one.
  const running = clock && (clock.plies > 0 || SIDES.every((side) => hands[side] === 0));
  find("clock", HTMLElement).textContent = running ? `Clock ${clock.plies}/${clock.limit}` : "";
}
