// The position editor. It keeps what the user sets up as a draft, which becomes the game when the user moves on.

import { plainScene } from "../board/scene.js";
import { api } from "../requests/api.js";
import { Failure } from "../requests/failure.js";
import { cleared, draftOf, setupOf, without, withStone, withStoneMoved, withTurnByHands } from "../state/draft.js";
import { Game } from "../state/game.js";
import { queryIn, readLink } from "../state/link.js";
import { edited } from "../state/state.js";
import { button, find, setValue } from "../ui/dom.js";
import { toast } from "../ui/notice.js";
import { count, SIDES } from "../ui/words.js";

/** @import { Scene } from "../board/scene.js" */
/** @import { Board } from "morris-wasm/answers" */
/** @import { OfPosition } from "../requests/api.js" */
/** @import { Setup } from "../state/draft.js" */
/** @import { Session, Shown } from "../state/session.js" */
/** @import { Tab } from "../state/state.js" */

/** @typedef {{ tab: Tab, insisting: boolean }} Exit `insisting` goes there even if the draft is no position */

export class Editor {
  #session;
  #check;
  /** @type {Exit | null} where to go once the draft has been checked */
  #exit = null;
  /** @type {string | null} the text that the user tried to use in vain. Any other is only unfinished. */
  #refused = null;

  #hands = { white: find("white-hand", HTMLInputElement), black: find("black-hand", HTMLInputElement) };
  #toMove = find("to-move", HTMLSelectElement);
  #pending = find("pending", HTMLSelectElement);
  #clock = find("clock-plies", HTMLInputElement);
  #text = find("position", HTMLInputElement);
  #discard = button("discard", () => this.#session.store.update(edited(this.#session.state, null), { branch: true }));

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.#check = session.query(readPosition);
    session.listen(() => {
      const { game, draft, tab } = session.state;
      this.#check.want(draft && tab === "edit" ? { rules: game.rules, position: draft.text } : null);
      if (this.#exit && !this.#check.waiting()) this.#leave(this.#exit);
      if (tab === "edit") this.#drawForm();
    });
    this.#followForm();
  }

  /**
   * Goes to a tab, and takes the draft along if it is a position.
   * @param {Tab} tab
   */
  goTo(tab) {
    this.#exit = { tab, insisting: true };
    this.#session.changed();
  }

  /** @returns {boolean} whether the way to another tab waits for the back end */
  busy() {
    return this.#exit !== null;
  }

  /**
   * @param {Shown} shown
   * @returns {Scene}
   */
  scene(shown) {
    return plainScene(this.#setup(shown));
  }

  /** @param {string | null} point */
  press(point) {
    if (!point) return;
    const side = SIDES.find((side) => find(`put-${side}`, HTMLInputElement).checked);
    this.#editStones((setup) =>
      side && setup.stones[point] !== side ? withStone(setup, point, side) : without(setup, point),
    );
  }

  /** @returns {boolean} */
  lift() {
    return true;
  }

  /**
   * @param {string} from
   * @param {string | null} to a stone that is dropped on no point leaves the board
   */
  drop(from, to) {
    this.#editStones((setup) => (to ? withStoneMoved(setup, from, to) : without(setup, from)));
  }

  /** @type {(shown: Shown) => Setup} */
  #setup({ board }) {
    const { draft } = this.#session.state;
    if (!draft) return setupOf(board);
    return draft.typed && this.#check.answer ? { ...setupOf(this.#check.answer), isTurnChosen: true } : draft.setup;
  }

  /** @param {(setup: Setup, board: Board) => Setup} change */
  #edit(change) {
    const { shown, state, store } = this.#session;
    if (shown?.game.rules !== state.game.rules) return;
    store.update(edited(state, draftOf(change(this.#setup(shown), shown.board))));
  }

  /** @param {(setup: Setup) => Setup} change */
  #editStones(change) {
    this.#edit((before, board) => {
      const after = change(before);
      const sameHands = SIDES.every((side) => after.hands[side] === before.hands[side]);
      return sameHands ? after : withTurnByHands(after, board.first_hands);
    });
  }

  #followForm() {
    for (const side of SIDES) {
      const field = this.#hands[side];
      field.addEventListener("input", () =>
        this.#edit((setup) => ({ ...setup, hands: { ...setup.hands, [side]: countIn(field) } })),
      );
    }
    this.#toMove.addEventListener("input", () => {
      this.#edit((setup) => ({ ...setup, toMove: SIDES[this.#toMove.selectedIndex], isTurnChosen: true }));
    });
    this.#pending.addEventListener("input", () => {
      this.#edit((setup) => ({ ...setup, pending: Number(this.#pending.value) }));
    });
    this.#clock.addEventListener("input", () => {
      this.#edit((setup) => ({ ...setup, clock: setup.clock && { ...setup.clock, plies: countIn(this.#clock) } }));
    });
    this.#text.addEventListener("input", () => {
      const { shown, state, store } = this.#session;
      if (shown) store.update(edited(state, { text: this.#text.value, setup: this.#setup(shown), typed: true }));
    });
    button("clear", () => this.#edit(cleared));
    button("empty-hands", () => this.#edit((setup) => ({ ...setup, dealt: [], hands: { white: 0, black: 0 } })));
    find("editor", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#exit = { tab: "analyse", insisting: false };
      this.#session.changed();
    });
  }

  #drawForm() {
    const { shown, state } = this.#session;
    if (!shown) return;
    const setup = this.#setup(shown);
    for (const side of SIDES) setCount(this.#hands[side], setup.hands[side]);
    const inHand = setup.hands.white + setup.hands.black;
    find("still-placing", HTMLElement).hidden = inHand === 0;
    find("in-hand", HTMLElement).textContent = `${count(inHand, "stone is", "stones are")} still to be placed.`;
    find("clock-field", HTMLElement).hidden = !setup.clock;
    setCount(this.#clock, setup.clock?.plies ?? 0);
    setValue(this.#toMove, setup.toMove);
    setValue(this.#pending, String(setup.pending));
    setValue(this.#text, state.draft?.text ?? shown.board.position);
    this.#discard.disabled = !state.draft;

    if (this.#check.waiting()) return;
    const { failure } = this.#check;
    const unfinished = failure?.kind === "input" && state.draft?.text !== this.#refused;
    const box = find("edit-failure", HTMLElement);
    box.classList.toggle("mild", unfinished);
    box.textContent = failure ? (unfinished ? "Not a position yet: " : "") + failure.message : "";
  }

  /** @param {Exit} exit */
  #leave({ tab, insisting }) {
    const { store, state } = this.#session;
    const { answer: board, failure } = this.#check;
    this.#exit = null;
    if (tab === state.tab) return;
    if (failure && !insisting) {
      this.#refused = state.draft?.text ?? null;
      return;
    }
    if (failure) toast(`The set-up is kept under Edit, and is not in use: ${failure.message}`);
    // The draft goes first, so that Back leads to the earlier game and not into the editor.
    store.update({ tab, draft: board ? null : state.draft });
    if (!board || board.position === this.#session.board()?.position) return;
    this.#session.takeBoard({ game: new Game({ rules: board.rules, start: board.position, first: board.to_move }) });
    if (board.notes.length > 0) toast(board.notes.join("; "));
  }
}

/** @type {(field: HTMLInputElement) => number} */
const countIn = (field) => Math.max(0, Math.trunc(Number(field.value)));

/** @type {(field: HTMLInputElement, number: number) => void} */
function setCount(field, number) {
  // A field that was emptied on the way to another number stays empty.
  const isEmptied = field === document.activeElement && field.value === "" && number === 0;
  if (!isEmptied) setValue(field, String(number));
}

/**
 * @param {OfPosition} question its position in any notation, or a link
 * @param {AbortSignal} signal
 * @returns {Promise<Board>}
 */
async function readPosition({ rules, position }, signal) {
  const link = queryIn(position);
  if (link === null) return api.board({ rules, position, moves: "" }, signal);
  const { game, problem } = await readLink(link, signal);
  if (problem) throw new Failure("input", problem);
  if (game.rules !== rules)
    throw new Failure("input", `the link is to a game of ${game.rules}; choose those rules first`);
  return api.board(game.question(), signal);
}
