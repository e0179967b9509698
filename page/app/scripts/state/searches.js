// Whether the best line and the traps are searched for. On a static site they wait for a button.

import { SEARCHES_WAIT } from "../requests/backend.js";
import { button } from "../ui/dom.js";

/** @import { Board } from "morris-wasm/answers" */
/** @import { Session } from "./session.js" */

export class Searches {
  /** @type {string | undefined} the position for which the button was pressed */
  #asked;

  /** @param {Session} session */
  constructor(session) {
    const ask = button("search", () => {
      this.#asked = session.board()?.position;
      session.changed();
    });
    session.listen(() => (ask.hidden = !session.shown || this.allowed(session.shown.board)));
  }

  /**
   * @param {Board} board
   * @returns {boolean}
   */
  allowed(board) {
    return !SEARCHES_WAIT || board.position === this.#asked;
  }
}
