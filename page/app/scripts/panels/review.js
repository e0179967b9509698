// The review's field and its report: the graph, the faults, and the way into the game from either.

import { attempt, Failure } from "../requests/failure.js";
import { Game } from "../state/game.js";
import { queryIn, readLink } from "../state/link.js";
import { button, find, html, setValue } from "../ui/dom.js";
import { item, List } from "../ui/list.js";
import { toast } from "../ui/notice.js";
import { capital, SIDES } from "../ui/words.js";
import { drawGraph, plyAt } from "./graph.js";
import { showTrouble } from "./trouble.js";

/** @import { Fault, Refusal, Study } from "morris-wasm/answers" */
/** @import { Reviews } from "../state/reviews.js" */
/** @import { Session } from "../state/session.js" */

/** More better moves than this are only counted. A side that flies may have fifty. */
const MOST_NAMED = 6;

/**
 * @param {Session} session
 * @param {Reviews} reviews
 */
export function showReview(session, reviews) {
  showField(session, reviews);
  showChoice(session, reviews);
  showReport(session, reviews);
  const failure = () => {
    const chosen = reviews.chosen();
    return chosen && "error" in chosen ? chosen.error : reviews.query.failure;
  };
  showTrouble(session, "review-failure", failure, () => session.state.reviewed?.rules ?? "");
}

/** @type {(session: Session, reviews: Reviews) => void} */
function showField(session, reviews) {
  const field = find("record", HTMLTextAreaElement);
  field.addEventListener("input", () => session.store.update({ record: field.value }));
  session.listen(() => {
    setValue(field, session.state.record);
    find("reviewing", HTMLElement).hidden = !(reviews.query.waiting() && reviews.query.overdue);
  });

  /** @type {(game: Game) => void} */
  const reviewGame = (game) => reviews.review(game.rules, game.record());
  button("review-board", () => reviewGame(session.state.game));
  button("review-record", async () => {
    const { game, record } = session.state;
    const link = queryIn(record);
    if (link === null) return reviews.review(game.rules, record);
    const reading = await attempt(readLink(link));
    if (reading instanceof Failure) return toast(reading.message);
    if (reading.problem) toast(`The link is reviewed as far as it is good: ${reading.problem}`);
    reviewGame(reading.game);
  });
}

/** @type {(session: Session, reviews: Reviews) => void} */
function showChoice(session, reviews) {
  const choice = find("games", HTMLSelectElement);
  choice.addEventListener("change", () => reviews.choose(choice.selectedIndex));
  session.watch(
    () => [reviews.query.answer, session.state.chosen],
    () => {
      const entries = reviews.query.answer ?? [];
      choice.replaceChildren(...entries.map((entry, i) => html("option", {}, `Game ${i + 1}: ${players(entry)}`)));
      choice.selectedIndex = session.state.chosen;
      choice.hidden = entries.length < 2 && !reviews.study()?.review.tags.White;
      const refused = entries.flatMap((entry, i) => ("error" in entry ? `game ${i + 1}` : []));
      const leftOut = entries.length > 1 && refused.length > 0;
      find("left-out", HTMLElement).textContent = leftOut ? `Not reviewed: ${refused.join(", ")}.` : "";
    },
  );
}

/** @type {(session: Session, reviews: Reviews) => void} */
function showReport(session, reviews) {
  const graph = find("graph", SVGSVGElement);
  const list = new List(find("mistakes", HTMLElement));
  /** @type {(place: number) => void} On a phone the report is a screen below the board. */
  const enter = (place) => {
    reviews.enter(place);
    find("board", SVGSVGElement).scrollIntoView({ block: "nearest" });
  };
  graph.addEventListener("click", (event) => enter(plyAt(graph, event, reviews.study()?.review.moves.length ?? 0)));

  session.watch(
    () => [session.state.game, reviews.study()],
    () => {
      const [{ game }, study] = [session.state, reviews.study()];
      find("report", HTMLElement).hidden = !study;
      if (!study) return;
      drawGraph(graph, study, reviews.plyOf(game));
      const ahead = reviews.faultAhead(game);
      const rows = study.faults.map((fault) => {
        const attributes = { class: "row fault", "aria-current": fault === ahead ? "step" : null };
        return item(attributes, () => enter(fault.ply - 1), ...told(study, fault));
      });
      list.fill(rows.length > 0 ? rows : [html("p", { class: "row note" }, "Neither side made one.")]);
      find("mistake-tally", HTMLElement).textContent = tally(study);
      find("notes", HTMLElement).replaceChildren(...study.review.notes.map((note) => html("li", {}, note)));
    },
  );
}

/** @type {(entry: Study | Refusal) => string} */
function players(entry) {
  if ("error" in entry) return "not reviewed";
  const { tags } = entry.review;
  return `${tags.White ?? "White"} – ${tags.Black ?? "Black"}`;
}

/** @type {(study: Study) => string} */
function tally({ review, faults }) {
  const culprits = faults.filter(({ mark }) => mark).map(({ ply }) => review.moves[ply - 1].side);
  return SIDES.map((side) => `${capital(side)} ${culprits.filter((culprit) => culprit === side).length}`).join(" · ");
}

/** @type {(study: Study, fault: Fault) => Node[]} */
function told({ game, review }, { ply, mark, words, better }) {
  const { side, move, before, after } = review.moves[ply - 1];
  const briefly = `throws away the ${before}; kept by ${better.length} moves, which a click puts on the board`;
  return [
    html("i", { class: `disc ${side}` }),
    html("span", { class: "turn" }, `${Game.of(game).label(ply - 1)} ${move}${mark}`),
    ...(mark ? [html("span", { class: `value ${after}` }, `${before} → ${after}`)] : []),
    html("span", { class: "note" }, better.length > MOST_NAMED ? briefly : words),
  ];
}
