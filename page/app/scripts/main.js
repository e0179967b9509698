// Puts the page together.

import { followKeys, followPointer } from "./board/gestures.js";
import { Mover } from "./board/mover.js";
import { showStage } from "./board/stage.js";
import { BoardView } from "./board/view.js";
import { Editor } from "./panels/editor.js";
import { showHistory } from "./panels/history.js";
import { showLine } from "./panels/line.js";
import { showMoves } from "./panels/moves.js";
import { showPlay } from "./panels/play.js";
import { showPuzzles } from "./panels/puzzles.js";
import { showReview } from "./panels/review.js";
import { showRulesMenu } from "./panels/rules-menu.js";
import { showTabs } from "./panels/tabs.js";
import { showToolbar } from "./panels/toolbar.js";
import { showVerdict } from "./panels/verdict.js";
import { Query } from "./requests/query.js";
import { Catalogue } from "./state/catalogue.js";
import { runEngine } from "./state/engine.js";
import { readLink } from "./state/link.js";
import { Reviews } from "./state/reviews.js";
import { Searches } from "./state/searches.js";
import { Session } from "./state/session.js";
import { initialState, puzzleHint } from "./state/state.js";
import { recoverFromReload, savedState } from "./state/store.js";
import { Traps } from "./state/traps.js";
import { find } from "./ui/dom.js";
import { item } from "./ui/list.js";
import { toast } from "./ui/notice.js";

/** @import { Reading } from "./state/link.js" */
/** @import { State } from "./state/state.js" */

/** @param {Session} session */
function assemble(session) {
  const catalogue = new Catalogue(session);
  const reviews = new Reviews(session);
  const engine = runEngine(session);
  const searches = new Searches(session);
  const traps = new Traps(session, searches);
  const mover = new Mover(session, (game) => ({
    values: traps.moves(),
    lesson: reviews.lesson(game) ?? puzzleHint(session.state, game),
    begun: game.turn,
  }));
  const editor = new Editor(session);
  const controller = () => (session.state.tab === "edit" ? editor : mover);

  const view = new BoardView(find("board", SVGSVGElement));
  showStage(session, view, controller);
  followPointer(view, controller);
  followKeys(view, controller);

  showRulesMenu(session, catalogue);
  showToolbar(session);
  showVerdict(session, () => engine.failure);
  showTabs(session, (tab) => editor.goTo(tab));
  showMoves(session, traps, (action) => view.preview(action));
  showLine(session, searches);
  showPlay(session);
  showReview(session, reviews);
  showPuzzles(session, catalogue);
  showHistory(session);

  session.listen(() => find("main", HTMLElement).setAttribute("aria-busy", String(session.busy() || editor.busy())));
  session.changed();
}

/**
 * The address stays as it is until the back end has read it, however many tries that takes.
 * @returns {Promise<State>}
 */
function stateOfAddress() {
  const query = location.search;
  return new Promise((resolve) => {
    /** @type {Query<string, Reading>} */
    const reading = new Query(readLink, () => {
      const { failure } = reading;
      const told = failure ? [failure.message, item({}, () => reading.again(), "Try again")] : [];
      find("failure", HTMLElement).replaceChildren(...told);
      find("headline", HTMLElement).textContent = failure ? "The page has not loaded" : "Loading";
      if (!reading.answer) return;
      const { game, problem, notes } = reading.answer;
      if (notes.length > 0) toast(notes.join("; "));
      resolve({ ...initialState(game), badLink: problem ? { query, problem } : null });
    });
    reading.want(query);
  });
}

find("stalled", HTMLElement).remove();
recoverFromReload();
assemble(new Session(savedState() ?? (await stateOfAddress())));
