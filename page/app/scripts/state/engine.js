// The engine as an opponent, in a game or in a puzzle: whenever it is its turn on the board, it moves.

import { api } from "../requests/api.js";
import { pause } from "../requests/query.js";
import { puzzleProgress } from "./state.js";

/** @import { OfGame } from "../requests/api.js" */
/** @import { Query } from "../requests/query.js" */
/** @import { Session } from "./session.js" */

/** @typedef {{ game: OfGame, level: string, known: string | null }} Question `known` is a reply that is settled */

/** A reply that came at once would be hard to tell from the user's own move. */
const THINKING_MILLISECONDS = 350;

/**
 * @param {Session} session
 * @returns {Query<Question, string>} the reply, which tells why the engine cannot move if it cannot
 */
export function runEngine(session) {
  const reply = session.query(think);
  session.listen(() => {
    reply.want(question(session));
    if (reply.answer) session.store.update({ game: session.afterMoves([reply.answer]) });
  });
  return reply;
}

/**
 * @param {Session} session
 * @returns {Question | null} null unless the engine is to move
 */
function question(session) {
  const { game, engine, level, tab } = session.state;
  const board = session.board();
  const puzzle = puzzleProgress(session.state);
  if (board && puzzle?.stage === "replying") return { game: game.question(), level, known: puzzle.rest[0] };
  if (!board || session.endOf(board) || board.to_move !== engine || tab === "edit") return null;
  // Earlier in the game it repeats the move that was made there, and so keeps the moves after it.
  const known = game.turn ? null : (game.moves[game.ply] ?? null);
  return { game: game.question(), level, known };
}

/**
 * @param {Question} question
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
async function think({ game, level, known }, signal) {
  const thought = pause(THINKING_MILLISECONDS);
  const move = known ?? (await api.move({ ...game, level }, signal)).move;
  await thought;
  return move;
}
