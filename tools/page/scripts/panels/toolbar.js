// The buttons under the board, and their keys: undo and redo, a new start, and the switch for values.

import { Game } from "../state/game.js";
import { opponentOf } from "../state/state.js";
import { button, find } from "../ui/dom.js";

/** @import { Session } from "../state/session.js" */
/** @import { State } from "../state/state.js" */

/**
 * @typedef {object} Control
 * @property {string} id
 * @property {string[]} keys
 * @property {(state: State) => boolean} able
 * @property {(state: State) => Game} game the one that it leads to
 */

/** @type {(state: State) => number} the first place at which the user is to move */
const opening = ({ game, engine }) => (game.first === engine ? 1 : 0);
/** @type {(state: State) => boolean} */
const canUndo = (state) => state.game.played().length > opening(state);
/** @type {(state: State) => boolean} */
const canRedo = ({ game }) => !game.atEnd();

/**
 * Against an opponent, steps go from one turn of the user's to the next.
 * @param {State} state
 * @param {1 | -1} by
 * @returns {Game}
 */
function stepped(state, by) {
  const { game } = state;
  const place = by < 0 && game.turn ? game.ply : game.ply + by;
  return game.at(game.sideAt(place) === opponentOf(state) ? place + by : place);
}

/** @type {Control[]} */
const CONTROLS = [
  { id: "first", keys: ["Home"], able: canUndo, game: (state) => state.game.at(opening(state)) },
  { id: "undo", keys: ["ArrowLeft", "Ctrl+z"], able: canUndo, game: (state) => stepped(state, -1) },
  { id: "redo", keys: ["ArrowRight", "Ctrl+y", "Ctrl+Shift+z"], able: canRedo, game: (state) => stepped(state, 1) },
  { id: "last", keys: ["End"], able: canRedo, game: ({ game }) => game.at(Infinity) },
  { id: "reset", keys: [], able: () => true, game: ({ game }) => new Game({ rules: game.rules }) },
];

/** @param {Session} session */
export function showToolbar(session) {
  for (const { id, keys, able, game } of CONTROLS) {
    const usable = () => able(session.state) && session.state.tab !== "edit";
    const element = button(id, () => usable() && session.store.update({ game: game(session.state) }));
    // Not `disabled`, which would drop the focus at either end of the game.
    session.listen(() => element.setAttribute("aria-disabled", String(!usable())));
    document.addEventListener("keydown", (event) => {
      if (event.defaultPrevented || !keys.includes(chord(event)) || hasOwnKeys(event.target)) return;
      event.preventDefault();
      element.click();
    });
  }

  const values = find("values", HTMLInputElement);
  values.addEventListener("change", () => session.store.update({ showValues: values.checked }));
  session.listen(() => (values.checked = session.state.showValues));
}

/**
 * @param {KeyboardEvent} event
 * @returns {string} as in `Ctrl+Shift+z`, where Ctrl stands for Command too
 */
function chord({ key, altKey, ctrlKey, metaKey, shiftKey }) {
  const held = [altKey && "Alt", (ctrlKey || metaKey) && "Ctrl", shiftKey && "Shift"].filter(Boolean);
  return [...held, key.length === 1 ? key.toLowerCase() : key].join("+");
}

/** @type {(target: EventTarget | null) => boolean} */
const hasOwnKeys = (target) =>
  target instanceof Element && target.matches("textarea, select, input:not([role=switch]), dialog, dialog *");
