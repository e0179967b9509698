// Telling the user of failures and small successes.

import { find, html } from "./dom.js";

const TOAST_MILLISECONDS = 6000;
let toastTimer = 0;

/** @param {string} message */
export function toast(message) {
  const element = find("toast", HTMLElement);
  element.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), TOAST_MILLISECONDS);
}

/**
 * @param {string} message
 * @returns {(Node | string)[]} the message, with each command in it as code that can be copied
 */
export function withCommands(message) {
  const parts = message.split(/`(morris [^`]*)`/);
  return parts.map((part, i) => (i % 2 === 1 ? command(part) : part)).filter((part) => part !== "");
}

/**
 * @param {string} text
 * @returns {HTMLElement} each word in a box of its own, so that no line ends inside `--db`
 */
export function command(text) {
  return html("code", {}, ...text.split(/( )/).map((word) => (word === " " ? word : html("span", {}, word))));
}
