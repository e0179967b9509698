// The buttons under the board, and their keys: undo and redo, a new start, and the switch for values.

import { Game } from "../state/game.js";
import { editStepped, opponentOf, puzzleProgress } from "../state/state.js";
import { button, find } from "../ui/dom.js";

/** @import { Session } from "../state/session.js" */
/** @import { State } from "../state/state.js" */

/**
 * @typedef {object} Control
 * @property {string} id
 * @property {string[]} keys
 * @property {(state: State) => boolean} able
 * @property {(state: State) => Game} game the one that it leads to
 * @property {"undo" | "redo"} [edit] what it does in the editor
 */

/** @type {(state: State) => number} the first place at which the user is to move */
function opening(state) {
  if (state.puzzle && puzzleProgress(state)) return state.puzzle.game.length;
  return state.game.first === state.engine ? 1 : 0;
}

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
  { id: "undo", keys: ["ArrowLeft", "Ctrl+z"], able: canUndo, game: (state) => stepped(state, -1), edit: "undo" },
  {
    id: "redo",
    keys: ["ArrowRight", "Ctrl+y", "Ctrl+Shift+z"],
    able: canRedo,
    game: (state) => stepped(state, 1),
    edit: "redo",
  },
  { id: "last", keys: ["End"], able: canRedo, game: ({ game }) => game.at(Infinity) },
  { id: "reset", keys: [], able: () => true, game: ({ game }) => new Game({ rules: game.rules }) },
];

/** @param {Session} session */
export function showToolbar(session) {
  const editing = () => session.state.tab === "edit";
  for (const { id, keys, able, game, edit } of CONTROLS) {
    const usable = () => (editing() ? Boolean(edit && session.state.edits[edit].length > 0) : able(session.state));
    const changes = () => (editing() && edit ? editStepped(session.state, edit) : { game: game(session.state) });
    const element = button(id, () => usable() && session.store.update(changes()));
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
