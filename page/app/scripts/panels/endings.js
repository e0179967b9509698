// Practising an ending: a game against the engine from a random won position.

import { api } from "../requests/api.js";
import { Game } from "../state/game.js";
import { button, find, html } from "../ui/dom.js";
import { other } from "../ui/words.js";
import { showTrouble } from "./trouble.js";

/** @import { Session } from "../state/session.js" */

const FEWEST_STONES = 3;
/** The stones that are chosen at first, where the game has so many. */
const USUAL_STONES = { "own-stones": 7, "engine-stones": 4 };

/** @param {Session} session */
export function showEndings(session) {
  const search = session.query(api.ending);
  const [own, engines] = Object.entries(USUAL_STONES).map(([id, usual]) => offerStones(session, id, usual));
  /** @type {string | null} the table that has been asked for */
  let table = null;

  button("practise", () => {
    search.want(null);
    table = `${own.value}-${engines.value}`;
    session.changed();
  });
  session.listen(() => {
    const { game, tab } = session.state;
    // A position that came after the user has turned to something else would take the board away.
    if (tab !== "play") table = null;
    search.want(table ? { rules: game.rules, table } : null);
    if (!search.answer) return;
    table = null;
    session.store.update({ game: Game.of(search.answer), engine: other(search.answer.first) });
  });
  showTrouble(session, "ending-failure", () => search.failure);
}

/** @type {(session: Session, id: string, usual: number) => HTMLSelectElement} */
function offerStones(session, id, usual) {
  const select = find(id, HTMLSelectElement);
  const most = () => Math.max(FEWEST_STONES, ...Object.values(session.shown?.board.first_hands ?? {}));
  session.watch(
    () => [most()],
    () => {
      const counts = Array.from({ length: most() - FEWEST_STONES + 1 }, (_, more) => String(FEWEST_STONES + more));
      select.replaceChildren(...counts.map((count) => html("option", {}, count)));
      select.value = String(Math.min(usual, most()));
    },
  );
  return select;
}
