// Starting and ending games against the engine.

import { api } from "../requests/api.js";
import { Game } from "../state/game.js";
import { button, find, setValue } from "../ui/dom.js";
import { toast, withCommands } from "../ui/notice.js";
import { capital, other, SIDES } from "../ui/words.js";
import { showEndings } from "./endings.js";

/** @import { Session } from "../state/session.js" */

/** @param {Session} session */
export function showPlay(session) {
  const { store } = session;
  for (const side of SIDES) {
    const choice = find(`as-${side}`, HTMLInputElement);
    choice.addEventListener("change", () => store.update({ colour: side }));
    session.listen(() => (choice.checked = session.state.colour === side));
  }

  const level = find("level", HTMLSelectElement);
  level.addEventListener("change", () => store.update({ level: level.value }));
  session.listen(() => setValue(level, session.state.level));
  showAdvice(session);
  showEndings(session);

  /** @type {(game: Game) => void} */
  const begin = (game) => store.update({ game, engine: other(session.state.colour) });
  button("new-game", () => begin(new Game({ rules: session.state.game.rules })));
  button("from-here", () => begin(session.state.game.cut()));

  const stop = button("stop", () => store.update({ engine: null }));
  const resign = button("resign", () => {
    const { game, engine } = session.state;
    if (engine) store.update({ game: game.endedBy({ resigned: other(engine) }), engine: null });
  });
  const offerDraw = button("offer-draw", () => {
    const { game, engine } = session.state;
    if (session.shown?.probe?.winner === engine) toast("The engine declines, and plays on.");
    else store.update({ game: game.endedBy({ resigned: null }), engine: null });
  });
  session.listen(() => {
    const { engine } = session.state;
    stop.disabled = !engine;
    const board = session.board();
    resign.disabled = !engine || Boolean(board && session.endOf(board));
    offerDraw.disabled = resign.disabled || !board || !session.shown?.probe;
    find("match", HTMLElement).textContent = engine
      ? `You are playing ${capital(other(engine))} against the engine.`
      : "The engine is not playing.";
  });
}

/** @param {Session} session Says what the engine could do if more than results were stored. */
function showAdvice(session) {
  const query = session.query(api.advice, { followsTables: true });
  session.listen(() => {
    const { game, tab } = session.state;
    // For a game that is not solved, the headline has the command.
    const wanted = tab === "play" && !session.shown?.failure;
    query.want(wanted ? { rules: game.rules, position: game.start } : null);
  });
  session.watch(
    () => [query.answer?.advice],
    () => find("play-advice", HTMLElement).replaceChildren(...withCommands(query.answer?.advice ?? "")),
  );
}
