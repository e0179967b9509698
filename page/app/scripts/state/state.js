// All that the user has chosen or made, as one value. Whatever else the page shows follows from it.

import { other } from "../ui/words.js";
import { Game } from "./game.js";
import { queryOf } from "./link.js";
import { gameOf, progressOf } from "./puzzle.js";

/** @import { Puzzle, Side } from "morris-wasm/answers" */
/** @import { Draft } from "./draft.js" */
/** @import { Progress } from "./puzzle.js" */

/** @typedef {"analyse" | "play" | "review" | "puzzles" | "edit"} Tab */

/**
 * @typedef {object} State
 * @property {Game} game
 * @property {Tab} tab
 * @property {boolean} showValues
 * @property {Side} colour the user's side in the next game against the engine
 * @property {Side | null} engine the side that the engine is playing
 * @property {string} level its strength
 * @property {Draft | null} draft a set-up that is not in use yet
 * @property {{ undo: (Draft | null)[], redo: (Draft | null)[] }} edits the drafts before and after it, the nearest last
 * @property {string} record the text in the review's field
 * @property {{ rules: string, body: string } | null} reviewed the games that are under review
 * @property {number} chosen which of them is shown
 * @property {Puzzle | null} puzzle
 * @property {string} puzzlePlies the lengths of the puzzles to come, as in `3..9`
 * @property {number | null} hinted the ply at which the puzzle's next move is given away
 * @property {{ query: string, problem: string } | null} badLink the link that the game is only a part of
 */

/** @type {State["edits"]} */
const NO_EDITS = { undo: [], redo: [] };
const MOST_EDITS = 100;

/**
 * @param {Game} game
 * @returns {State}
 */
export function initialState(game) {
  return {
    game,
    tab: "analyse",
    showValues: true,
    colour: "white",
    engine: null,
    level: "10",
    draft: null,
    edits: NO_EDITS,
    record: "",
    reviewed: null,
    chosen: 0,
    puzzle: null,
    puzzlePlies: "3..5",
    hinted: null,
    badLink: null,
  };
}

/**
 * @param {State} before
 * @param {Partial<State>} changes
 * @returns {State} with the changes, and without what belongs to the game that they replace
 */
export function changed(before, changes) {
  const game = changes.game ?? before.game;
  const sameGame = game.keeps(before.game) && before.game.keeps(game);
  const badLink = sameGame ? before.badLink : null;
  const draft = game.rules === before.game.rules ? before.draft : null;
  const edits = game.standsAs(before.game) ? before.edits : NO_EDITS;
  const reviewed = beginsNewGame(before, changes) ? null : before.reviewed;
  return { ...before, badLink, draft, edits, reviewed, ...changes };
}

/** @type {(before: State, changes: Partial<State>) => boolean} Other moves from a game's positions make no new one. */
function beginsNewGame(before, { game, chosen, puzzle }) {
  if (!game || chosen !== undefined) return false;
  const startsElsewhere = game.rules !== before.game.rules || game.start !== before.game.start;
  return startsElsewhere || game.all().length === 0 || puzzle !== undefined;
}

/**
 * @param {State} state
 * @param {Draft | null} draft
 * @returns {Partial<State>} the changes that put it in the editor, so that Undo brings back the one before
 */
export function edited(state, draft) {
  const goesOnTyping = Boolean(draft?.typed && state.draft?.typed);
  const undo = goesOnTyping ? state.edits.undo : [...state.edits.undo, state.draft].slice(-MOST_EDITS);
  return { draft, edits: { undo, redo: [] } };
}

/**
 * @param {State} state
 * @param {"undo" | "redo"} way
 * @returns {Partial<State>} the changes that go one edit that way, if there is one
 */
export function editStepped({ draft, edits }, way) {
  const next = edits[way].at(-1);
  if (next === undefined) return {};
  const back = way === "undo" ? "redo" : "undo";
  return { draft: next, edits: { ...edits, [way]: edits[way].slice(0, -1), [back]: [...edits[back], draft] } };
}

/**
 * @param {State} before
 * @param {State} after
 * @returns {boolean} whether the change drops something that the user could miss
 */
export function discards(before, after) {
  const leavesOpponent = before.engine !== null && after.engine !== before.engine && before.game.moves.length > 0;
  const leavesLink = before.badLink !== null && after.badLink === null;
  return !after.game.keeps(before.game) || leavesOpponent || leavesLink;
}

/**
 * @param {State} state
 * @returns {string} the query of a link to what is on the board
 */
export function linkOf({ game, tab, draft }) {
  return queryOf(tab === "edit" && draft ? new Game({ rules: game.rules, start: draft.text }) : game);
}

/**
 * @param {State} state
 * @returns {Progress | null} null unless the board is in use for a puzzle
 */
export function puzzleProgress({ puzzle, game, tab, engine }) {
  return puzzle && tab === "puzzles" && !engine ? progressOf(puzzle, game) : null;
}

/**
 * @param {State} state
 * @returns {Side | null} the side whose moves are not the user's: the engine's, or the one that defends in a puzzle
 */
export function opponentOf(state) {
  const progress = puzzleProgress(state);
  return progress ? other(progress.solver) : state.engine;
}

/**
 * @param {State} state
 * @returns {boolean} whether values may be shown. They would give a puzzle away, from the moves before it too.
 */
export function revealsValues({ showValues, puzzle, game, tab, engine }) {
  return showValues && !(puzzle && tab === "puzzles" && !engine && game.keeps(gameOf(puzzle)));
}

/**
 * @param {State} state
 * @param {Game} game the one that is drawn
 * @returns {{ better: string[] } | null} the puzzle's next move, if the user has asked for it
 */
export function puzzleHint(state, game) {
  const progress = puzzleProgress({ ...state, game });
  return progress?.stage === "solving" && state.hinted === game.ply ? { better: [progress.rest[0]] } : null;
}
