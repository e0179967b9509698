// The best line from the board's position.

import { api } from "../requests/api.js";
import { settled } from "../requests/query.js";
import { find, html } from "../ui/dom.js";
import { List, score } from "../ui/list.js";
import { withCommands } from "../ui/notice.js";
import { count } from "../ui/words.js";
import { showTrouble } from "./trouble.js";

/** @import { Line } from "morris-wasm/answers" */
/** @import { Searches } from "../state/searches.js" */
/** @import { Session } from "../state/session.js" */

const SETTLING_MILLISECONDS = 80;

const STOPS = { "game-over": "game over", repetition: "repetition", unfinished: "and so on" };

/**
 * @param {Session} session
 * @param {Searches} searches
 */
export function showLine(session, searches) {
  const list = new List(find("line", HTMLElement));
  const query = session.query(settled(SETTLING_MILLISECONDS, api.line), { followsTables: true });

  session.listen(() => {
    const board = session.board();
    const wanted = board && searches.allowed(board) && session.values() && session.state.tab === "analyse";
    query.want(wanted ? { rules: board.rules, position: board.position } : null);
    find("best-line", HTMLElement).hidden = !session.state.showValues || Boolean(session.shown?.failure);
    const withheld = !session.shown || !searches.allowed(session.shown.board);
    list.element.hidden = find("line-length", HTMLElement).hidden = withheld;
    list.element.setAttribute("aria-busy", String(!query.answer && !query.failure));
  });
  session.watch(
    () => [query.answer, query.failure, session.state.game],
    () => {
      // The line before stays, dimmed, until the next has come.
      if (query.failure) list.fill([]);
      if (!query.answer) return;
      list.fill(content(query.answer));
      find("line-advice", HTMLElement).replaceChildren(...withCommands(query.answer.advice ?? ""));
      find("line-length", HTMLElement).textContent = count(query.answer.moves.length, "ply", "plies");
    },
  );
  showTrouble(session, "line-failure", () => query.failure);

  /** @type {(line: Line) => Node[]} */
  function content(line) {
    const { game } = session.state;
    const moves = line.moves.map(({ move }) => move);
    // The whole line joins the game, so that redo goes on through it.
    /** @type {(plies: number) => void} */
    const enter = (plies) => {
      if (query.answer !== line) return;
      session.takeBoard({ game: session.afterMoves(moves).at(game.ply + plies) }, { branch: true });
    };
    const end = moves.length > 0 ? STOPS[line.end] : "The game is over.";
    const remarks = [end, ...line.warnings].map((text) => html("span", {}, text));
    return [...score(moves, (i) => game.label(game.ply + i), enter), ...remarks];
  }
}
