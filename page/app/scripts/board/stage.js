// Keeps the drawing of the board and the players up with the session.

import { opponentOf } from "../state/state.js";
import { drawPlayers } from "./players.js";

/** @import { Session } from "../state/session.js" */
/** @import { Controller } from "./gestures.js" */
/** @import { BoardView } from "./view.js" */

/**
 * @param {Session} session
 * @param {BoardView} view
 * @param {() => Controller} controller
 */
export function showStage(session, view, controller) {
  let drawn = "";
  let turnsDrawn = Infinity;
  session.listen(() => {
    const { shown, state } = session;
    view.element.classList.toggle("stale", session.boardFailure() !== null);
    // Under the name of one game, the board of another would mislead.
    const foreign = shown?.game.rules !== state.game.rules;
    view.element.classList.toggle("foreign", foreign);
    if (!shown || foreign) return;

    const scene = controller().scene(shown);
    drawPlayers(scene, opponentOf(state));
    const wanted = JSON.stringify([shown.game.rules, scene]);
    if (wanted !== drawn) {
      const turns = shown.game.played().length;
      const arrives = turns === turnsDrawn + 1 && !view.carrying();
      view.draw(shown.board, scene);
      if (arrives && scene.last) view.animate(scene.last);
      [drawn, turnsDrawn] = [wanted, turns];
    }
    // A dropped stone stays where it fell until the next board has come.
    if (session.board() && !view.dragging) view.putBack();
  });
}
