// How hard each drawing move is to hold for the other side. That takes a search, so it comes after the values.

import { api } from "../requests/api.js";
import { settled } from "../requests/query.js";

/** @import { ShownMove } from "../requests/api.js" */
/** @import { Searches } from "./searches.js" */
/** @import { Session } from "./session.js" */

const SETTLING_MILLISECONDS = 250;

export class Traps {
  #session;
  #query;

  /**
   * @param {Session} session
   * @param {Searches} searches
   */
  constructor(session, searches) {
    this.#session = session;
    this.#query = session.query(settled(SETTLING_MILLISECONDS, api.traps));
    session.listen(() => {
      const board = session.shown?.board;
      // Beside a move that wins, a drawing move with a high figure would look like the better one.
      const drawn = session.values()?.result === "draw";
      const useful = board && drawn && session.usersTurn(board) && session.state.tab !== "edit";
      const wanted = useful && searches.allowed(board);
      this.#query.want(wanted ? { rules: board.rules, position: board.position } : null);
    });
  }

  /** @returns {number | null} how many moves of the other side the figures take in, once there are figures */
  horizon() {
    return this.#query.answer?.horizon ?? null;
  }

  /** @returns {ShownMove[] | null} the moves of the board that is drawn, in the probe's order, with what is known */
  moves() {
    const traps = new Map(this.#query.answer?.moves.map(({ move, trap }) => [move, trap]));
    return this.#session.values()?.moves.map((rated) => ({ ...rated, trap: traps.get(rated.move) })) ?? null;
  }
}
