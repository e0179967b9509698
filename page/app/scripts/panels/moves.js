// The list of legal moves, best first.

import { find, html } from "../ui/dom.js";
import { item, List } from "../ui/list.js";
import { count, phrase, sign } from "../ui/words.js";

/** @import { Action, Board } from "morris-wasm/answers" */
/** @import { ShownMove, ShownValue } from "../requests/api.js" */
/** @import { Session } from "../state/session.js" */
/** @import { Traps } from "../state/traps.js" */

/**
 * @param {Session} session
 * @param {Traps} traps
 * @param {(action: Action | null) => void} preview
 */
export function showMoves(session, traps, preview) {
  const list = new List(find("moves", HTMLElement));
  followQuickClicks(session, list.element);

  /** @type {(board: Board, move: string) => HTMLButtonElement} */
  const row = (board, move) => {
    const play = () => {
      if (session.board() === board && session.usersTurn(board)) {
        session.store.update({ game: session.afterMoves([move]) });
      }
    };
    const element = item({ class: "row", "data-move": move }, play, move);
    const step = board.steps.find((step) => step.moves.includes(move));
    for (const type of ["pointerenter", "focus"]) element.addEventListener(type, () => preview(step ?? null));
    for (const type of ["pointerleave", "blur"]) element.addEventListener(type, () => preview(null));
    return element;
  };

  session.listen(() => list.element.setAttribute("aria-busy", String(!session.board())));
  session.watch(
    () => [session.shown?.board, session.values()],
    () => {
      const board = session.shown?.board;
      if (!board) return;
      const legal = [...new Set(board.steps.flatMap((step) => step.moves))].sort();
      const rows = (session.values()?.moves.map(({ move }) => move) ?? legal).map((move) => row(board, move));
      list.fill(rows.length > 0 ? rows : [html("p", { class: "row note" }, "There are no legal moves.")]);
    },
  );
  // Traps come late, so they are written into the rows that are there: none may move under the user's hand.
  session.watch(
    () => [session.shown?.board, session.values(), traps.horizon()],
    () => {
      const moves = traps.moves() ?? [];
      moves.forEach((rated, i) => list.element.children[i].replaceChildren(...told(rated)));
      find("tally", HTMLElement).textContent = tally(moves);
      find("legend", HTMLElement).replaceChildren(...legend(moves, traps.horizon()));
    },
  );
}

/**
 * Each click on the top row plays the best move, so quick ones play out the best game. A row itself takes only a single
 * click on the current board. The others wait here for the boards that they are meant for.
 * @param {Session} session
 * @param {HTMLElement} list
 */
function followQuickClicks(session, list) {
  let waiting = 0;
  let waitingFrom = session.state.game;
  /** @type {(event: MouseEvent) => void} */
  const enqueue = ({ target, detail }) => {
    const isOnTop = target instanceof Node && list.firstElementChild?.contains(target);
    if (!isOnTop || !session.values() || (detail <= 1 && session.board())) return;
    waiting++;
    session.changed();
  };
  list.addEventListener("click", enqueue, { capture: true });
  session.listen(() => {
    // Undo, Back and the like call off what is waiting.
    if (!session.state.game.standsAs(waitingFrom)) waiting = 0;
    const board = session.board();
    const best = session.values()?.moves.at(0);
    if (board && !(best && session.usersTurn(board))) waiting = 0;
    if (board && best && waiting > 0) {
      waiting--;
      session.store.update({ game: session.afterMoves([best.move]) });
    }
    waitingFrom = session.state.game;
  });
}

/** @type {(value: ShownValue) => HTMLElement} */
const pill = (value) => html("span", { class: `value ${value.result}`, "aria-hidden": "true" }, sign(value));

/** @type {(rated: ShownMove) => Node[]} */
const told = (rated) => [html("span", {}, rated.move), html("span", { class: "note" }, phrase(rated)), pill(rated)];

/**
 * @param {ShownMove[]} moves
 * @param {number | null} horizon
 * @returns {HTMLElement[]} what a trap and a distance are, by an example from the list, if it has any
 */
function legend(moves, horizon) {
  const trap = moves.find(({ trap }) => trap);
  const distance = moves.find(({ plies, distance }) => plies === null && distance && distance > 1);
  const within = horizon === 1 ? "on the next move" : `within ${horizon} moves`;
  const lines = [
    trap && html("span", {}, pill(trap), ` A trap is the chance that a casual player then goes wrong ${within}.`),
    distance && html("span", {}, pill(distance), " A distance counts the plies to the next capture, placement or end."),
  ];
  return lines.filter((line) => line !== undefined);
}

/**
 * @param {ShownMove[]} moves
 * @returns {string} as in `2 wins · 1 draw`
 */
function tally(moves) {
  return Object.entries({ win: "wins", draw: "draws", loss: "losses" })
    .flatMap(([one, many]) => {
      const number = moves.filter(({ result }) => result === one).length;
      return number > 0 ? count(number, one, many) : [];
    })
    .join(" · ");
}
