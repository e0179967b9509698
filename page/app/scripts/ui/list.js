// Lists of buttons that are one stop of the Tab key, with the arrow keys to move within them.

import { html } from "./dom.js";

export class List {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    element.addEventListener("keydown", (event) => {
      const buttons = this.#buttons();
      const at = buttons.findIndex((button) => button === event.target);
      const vertical = element.getAttribute("aria-orientation") === "vertical";
      const [back, forth] = vertical ? ["ArrowUp", "ArrowDown"] : ["ArrowLeft", "ArrowRight"];
      const next = { [back]: at - 1, [forth]: at + 1, Home: 0, End: buttons.length - 1 }[event.key];
      if (next === undefined || event.altKey) return;
      buttons[next]?.focus();
      event.preventDefault();
    });
    element.addEventListener("focusin", (event) => this.#stopAt(event.target));
  }

  /**
   * Replaces the list's content. The focus, if it is here, goes to the current button or else the first.
   * @param {Node[]} children
   */
  fill(children) {
    const { element } = this;
    const keyboard = element.querySelector(":focus-visible");
    element.replaceChildren(...children);
    const buttons = this.#buttons();
    const current = buttons.find((button) => button.hasAttribute("aria-current")) ?? buttons.at(0);
    this.#stopAt(current);
    if (!current) return;
    if (keyboard) current.focus({ preventScroll: true });
    // Not `scrollIntoView`, which on a phone would scroll the board out of sight.
    const [inner, outer] = [current.getBoundingClientRect(), element.getBoundingClientRect()];
    element.scrollTop += Math.min(0, inner.top - outer.top) + Math.max(0, inner.bottom - outer.bottom);
  }

  /** @returns {HTMLButtonElement[]} */
  #buttons() {
    return [...this.element.querySelectorAll("button")];
  }

  /** @param {EventTarget | null | undefined} stop */
  #stopAt(stop) {
    for (const button of this.#buttons()) button.tabIndex = button === stop ? 0 : -1;
  }
}

/**
 * A button of a list. What it does may put another in its place, so a double click or a held key counts once.
 * @param {import("./dom.js").Attributes} attributes
 * @param {() => void} action
 * @param {...(Node | string)} children
 * @returns {HTMLButtonElement}
 */
export function item(attributes, action, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", (event) => {
    // After a click with the pointer, the arrow keys are to step through the game and not through the list.
    if (event.detail > 0) element.blur();
    if (event.detail <= 1) action();
  });
  element.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  return element;
}

/**
 * Moves as a record shows them, numbered.
 * @param {string[]} moves
 * @param {(index: number) => string} label gives a move's number, as in `3.` or `3...`
 * @param {(count: number) => void} choose is told how many of the moves reach to the chosen one
 * @returns {HTMLButtonElement[]}
 */
export function score(moves, label, choose) {
  return moves.map((move, i) => {
    const isReply = i > 0 && label(i).endsWith("...");
    return item({ "data-number": isReply ? null : label(i) }, () => choose(i + 1), move);
  });
}
