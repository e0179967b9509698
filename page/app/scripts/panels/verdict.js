// The headline: who wins, and what is to be done next.

import { isFlight, target } from "../board/offers.js";
import { CUSTOMARY_LIMIT } from "../state/session.js";
import { puzzleProgress } from "../state/state.js";
import { button, find, html } from "../ui/dom.js";
import { capital, count, other } from "../ui/words.js";
import { showTrouble } from "./trouble.js";

/** @import { Board, End, Probe, Side } from "morris-wasm/answers" */
/** @import { Failure } from "../requests/failure.js" */
/** @import { Progress } from "../state/puzzle.js" */
/** @import { Session, Shown } from "../state/session.js" */

/** @typedef {{ winner?: Side | "neither", headline: string, aside?: string }} Headline */
/** @typedef {Headline & { prompt: string }} Verdict */

/**
 * @param {Session} session
 * @param {() => Failure | null} engineFailure
 */
export function showVerdict(session, engineFailure) {
  const editing = () => session.state.tab === "edit";
  session.watch(
    () => [JSON.stringify(verdict(session))],
    () => {
      const { winner, headline, aside, prompt } = verdict(session);
      find("winner", HTMLElement).dataset.winner = winner ?? "";
      find("headline", HTMLElement).replaceChildren(headline, ...(aside ? [" ", html("small", {}, aside)] : []));
      find("prompt", HTMLElement).textContent = prompt;
    },
  );

  const valuesFailure = () => (editing() ? null : session.shown?.failure);
  showTrouble(session, "failure", () => session.boardFailure() ?? engineFailure() ?? valuesFailure());
  showTrouble(session, "link-failure", () => {
    const { badLink } = session.state;
    return badLink && { kind: "input", message: `The link is shown as far as it is good: ${badLink.problem}` };
  });

  const passing = () => {
    const board = session.board();
    return board && session.usersTurn(board) && !editing() ? board.steps.find((step) => !target(step)) : undefined;
  };
  const pass = button("pass", () => {
    const step = passing();
    if (step) session.store.update({ game: session.afterStep(step) });
  });
  session.listen(() => (pass.hidden = !passing()));
}

/**
 * @param {Session} session
 * @returns {Verdict}
 */
function verdict(session) {
  const { shown, state } = session;
  if (session.boardFailure()) return { headline: "No answer", prompt: "Your game is kept." };
  if (!shown || shown.game.rules !== state.game.rules) return { headline: "Loading", prompt: "" };
  if (state.tab === "edit") return { headline: "Set up a position", prompt: "Click to put stones, drag to move them." };

  const { game, board } = shown;
  const puzzle = puzzleProgress({ ...state, game });
  if (puzzle) return puzzleVerdict(puzzle, board);
  if (game.settled && game.atEnd()) {
    const { resigned } = game.settled;
    return resigned ? ended(other(resigned), `${capital(resigned)} has resigned.`) : ended(null, "Both sides agree.");
  }
  // A repetition ends a game against the engine, but no analysis.
  const end = session.endOf(board);
  if (end && (state.engine || board.steps.length === 0)) return ended(end.winner, reason(board, end));

  const values = session.values();
  const prompt = board.to_move === state.engine ? `The engine is to move, as ${capital(state.engine)}.` : task(board);
  return { ...(values ? outlook(values) : { headline: withoutValues(shown) }), prompt };
}

/** @type {(progress: Progress, board: Board) => Verdict} */
function puzzleVerdict({ stage, solver, rest }, board) {
  const headline = `${capital(solver)} to win in ${count(Math.ceil(rest.length / 2), "move")}`;
  return {
    solving: { winner: solver, headline, prompt: task(board) },
    replying: { winner: solver, headline: "That is right", prompt: `${capital(other(solver))} replies.` },
    wrong: { headline: "That is not the solution", prompt: "Undo the move, and try another." },
    "wrong-stone": { headline: "The right mill", prompt: "But the solution takes another stone. Undo, and try again." },
    solved: { winner: solver, headline: "Solved", prompt: `${capital(solver)} has won.` },
  }[stage];
}

/** @type {(winner: Side | null, prompt: string) => Verdict} */
function ended(winner, prompt) {
  if (winner) return { winner, headline: `${capital(winner)} has won`, prompt };
  return { winner: "neither", headline: "The game is drawn", prompt };
}

/** @type {(values: Probe) => Headline} */
function outlook({ winner, plies, distance }) {
  if (!winner) return { winner: "neither", headline: "Draw", aside: "with best play" };
  const aside = distance && distance > 1 ? `at distance ${distance}` : "with best play";
  if (plies === null) return { winner, headline: `${capital(winner)} wins`, aside };
  const headline = `${capital(winner)} wins in ${count(plies, "ply", "plies")}`;
  return { winner, headline, aside: `(${count(Math.ceil(plies / 2), "move")})` };
}

/** @type {(shown: Shown) => string} */
function withoutValues({ probe, failure }) {
  if (failure) return failure.kind === "missing" ? "Not solved yet" : "No value";
  return probe ? "Values are hidden" : "Looking up";
}

/** @type {(board: Board) => string} */
function task(board) {
  const { to_move, pending, steps } = board;
  const side = capital(to_move);
  if (pending > 0) return `${side} has closed a mill: take ${pending === 1 ? "a stone" : "two stones"}.`;
  if (!steps.some(target)) return `${side} cannot move, and must pass.`;
  const resting = board.resting[to_move] ? ` The stone on ${board.resting[to_move]} must rest.` : "";
  const flies = steps.every((step) => step.from) && steps.some((step) => isFlight(board, step));
  if (flies) return `${side} to fly: pick a stone to see its moves.${resting}`;
  const verbs = new Set(steps.map((step) => (step.from ? "move" : "place")));
  return `${side} to ${[...verbs].sort().reverse().join(" or ")}.${resting}`;
}

/** @type {(board: Board, end: End) => string} */
function reason(board, { winner, reason }) {
  const loser = capital(winner ? other(winner) : board.to_move);
  return {
    stones: `${loser} has too few stones.`,
    blocked: `${loser} cannot move.`,
    "full-board": "The board is full.",
    repetition: "The position has occurred three times.",
    "no-capture-limit": `${count(board.clock?.limit ?? CUSTOMARY_LIMIT, "ply has", "plies have")} gone by without a capture.`,
  }[reason];
}
