// Keeps the state in the browser's history. A reload finds it there, and Back finds whatever a change has discarded.

import { Game } from "./game.js";
import { changed, discards, linkOf } from "./state.js";

/** @import { State } from "./state.js" */

/** Entries of another version are ignored, and their addresses are read as links. */
const VERSION = 2;
const RETRY_MILLISECONDS = 1000;
/** Where the page leaves its entry when it goes. Sites on one host share their storage. */
const LAST_ENTRY = `morris ${location.pathname}`;

/**
 * @typedef {object} Entry
 * @property {number} version
 * @property {number} depth how many entries of this visit lie before it
 * @property {string} state as JSON
 */

/** @returns {State | null} the state in the current entry of the history */
export function savedState() {
  /** @type {Entry | null} */
  const entry = history.state;
  if (entry?.version !== VERSION) return null;
  const state = JSON.parse(entry.state);
  return { ...state, game: new Game(state.game) };
}

/**
 * If the state changes while a reload is on its way, the browser gives the new page an entry without any state. So the
 * old page leaves its last entry behind, and this puts that back.
 */
export function recoverFromReload() {
  const [navigation] = performance.getEntriesByType("navigation");
  const isReload = navigation instanceof PerformanceNavigationTiming && navigation.type === "reload";
  const left = withStorage((storage) => storage.getItem(LAST_ENTRY));
  withStorage((storage) => storage.removeItem(LAST_ENTRY));
  if (isReload && left && !history.state) history.replaceState(JSON.parse(left), "");
}

export class Store {
  /** @type {{ state: State, depth: number }[]} what is still to be written, oldest first */
  #unsaved = [];
  #depth = savedDepth();
  #timer = 0;
  #notify;

  /**
   * @param {State} state
   * @param {() => void} notify
   */
  constructor(state, notify) {
    this.state = state;
    this.#notify = notify;
    this.#save();
    addEventListener("popstate", () => {
      this.#unsaved = [];
      this.#depth = savedDepth();
      this.state = savedState() ?? this.state;
      notify();
    });
    addEventListener("pagehide", () => {
      withStorage((storage) => storage.setItem(LAST_ENTRY, JSON.stringify(entryOf(this.state, this.#depth))));
    });
  }

  /**
   * Changes the state. If that discards anything, the state before stays one step Back.
   * @param {Partial<State>} changes
   * @param {{ branch?: boolean }} options `branch` keeps it there in any case
   */
  update(changes, { branch = false } = {}) {
    const before = this.state;
    this.state = changed(before, changes);
    if (branch || discards(before, this.state)) this.#depth++;
    this.#save();
    this.#notify();
  }

  /** @returns {boolean} whether Back leads to an earlier state, and not away from the page */
  hasEarlier() {
    return this.#depth > 0;
  }

  #save() {
    this.#unsaved = this.#unsaved.filter(({ depth }) => depth !== this.#depth);
    this.#unsaved.push({ state: this.state, depth: this.#depth });
    this.#flush();
  }

  /** Browsers refuse many changes of the history in a row, as when a key is held down, so some have to wait. */
  #flush() {
    clearTimeout(this.#timer);
    while (this.#unsaved.length > 0 && write(this.#unsaved[0].state, this.#unsaved[0].depth)) this.#unsaved.shift();
    if (this.#unsaved.length > 0) this.#timer = setTimeout(() => this.#flush(), RETRY_MILLISECONDS);
  }
}

/** @type {(state: State, depth: number) => Entry} */
const entryOf = (state, depth) => ({ version: VERSION, depth, state: JSON.stringify(state) });

/**
 * @template T
 * @param {(storage: Storage) => T} use
 * @returns {T | null} null if the user has forbidden storage, or it is full
 */
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

/** @returns {number} */
function savedDepth() {
  return history.state?.version === VERSION ? history.state.depth : 0;
}

/**
 * @param {State} state
 * @param {number} depth
 * @returns {boolean} whether the browser took it. Some refuse by an exception, and some in silence.
 */
function write(state, depth) {
  const entry = entryOf(state, depth);
  const address = state.badLink && state.tab !== "edit" ? state.badLink.query : linkOf(state);
  try {
    if (depth > savedDepth()) history.pushState(entry, "", address);
    else history.replaceState(entry, "", address);
  } catch {
    return false;
  }
  return history.state?.depth === depth && history.state.state === entry.state;
}
