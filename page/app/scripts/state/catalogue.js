// Which games are solved. A solve may finish at any time, so the page keeps asking.

import { api } from "../requests/api.js";

/** @import { Solved } from "../requests/api.js" */
/** @import { Session } from "./session.js" */

const POLL_MILLISECONDS = 5000;

export class Catalogue {
  /** @type {Solved[] | null} null until the back end has answered */
  games = null;
  /** @type {number[] | null} the lengths of the puzzles, where those were found beforehand */
  puzzlePlies = null;

  /** @param {Session} session */
  constructor(session) {
    const list = session.query(api.list);
    list.want({});
    session.listen(() => {
      const [before, now] = [this.games, list.answer?.games];
      if (!now || JSON.stringify(now) === JSON.stringify(before)) return;
      this.games = now;
      this.puzzlePlies = list.answer?.puzzle_plies ?? null;
      if (before) session.refresh();
    });
    const poll = () => document.hidden || list.again();
    setInterval(poll, POLL_MILLISECONDS);
    addEventListener("focus", poll);
    document.addEventListener("visibilitychange", poll);
  }

  /**
   * @param {string} rules
   * @returns {boolean}
   */
  isSolved(rules) {
    return this.games?.some((game) => game.rules === rules && game.complete) ?? false;
  }
}
