// Getting puzzles, and help with them. They are solved on the board.

import { api } from "../requests/api.js";
import { gameOf } from "../state/puzzle.js";
import { puzzleProgress } from "../state/state.js";
import { button, find, setValue } from "../ui/dom.js";
import { showTrouble } from "./trouble.js";

/** @import { Catalogue } from "../state/catalogue.js" */
/** @import { Session } from "../state/session.js" */

/**
 * @param {Session} session
 * @param {Catalogue} catalogue
 */
export function showPuzzles(session, catalogue) {
  const { store } = session;
  const search = session.query(api.puzzle);
  let searching = false;

  const length = find("puzzle-length", HTMLSelectElement);
  length.addEventListener("change", () => store.update({ puzzlePlies: length.value }));
  session.watch(
    () => [catalogue.puzzlePlies],
    () => {
      for (const option of [...length.options]) {
        const [least, most] = option.value.split("..").map(Number);
        if (catalogue.puzzlePlies?.every((plies) => plies < least || most < plies)) option.remove();
      }
      const offered = [...length.options].map(({ value }) => value);
      if (offered.length > 0 && !offered.includes(session.state.puzzlePlies)) store.update({ puzzlePlies: offered[0] });
    },
  );
  button("new-puzzle", () => {
    search.want(null);
    searching = true;
    session.changed();
  });
  session.listen(() => {
    const { game, tab, puzzlePlies } = session.state;
    // A puzzle that came after the user has turned to something else would take the board away.
    searching &&= tab === "puzzles";
    search.want(searching ? { rules: game.rules, plies: puzzlePlies } : null);
    if (!search.answer) return;
    searching = false;
    session.takeBoard({ puzzle: search.answer, game: gameOf(search.answer), hinted: null });
  });
  showTrouble(session, "puzzle-failure", () => search.failure);

  const hint = button("hint", () => store.update({ hinted: session.state.game.ply }));
  const again = button("try-again", () => {
    const { game, puzzle } = session.state;
    const progress = puzzleProgress(session.state);
    const wentWrong = progress && progress.stage.startsWith("wrong");
    if (wentWrong) store.update({ game: game.at(progress.ply) });
    else if (puzzle) session.takeBoard({ game: gameOf(puzzle), hinted: null });
  });
  session.listen(() => {
    setValue(length, session.state.puzzlePlies);
    find("searching", HTMLElement).hidden = !search.waiting();
    hint.disabled = puzzleProgress(session.state)?.stage !== "solving";
    again.disabled = !session.state.puzzle;
  });
}
