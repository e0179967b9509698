// The games under review, and how the game on the board relates to the chosen one.

import { api } from "../requests/api.js";
import { Game } from "./game.js";

/** @import { Fault, Refusal, Study } from "morris-wasm/answers" */
/** @import { Session } from "./session.js" */

/** @typedef {{ played?: string, better: string[] }} Lesson the good moves of a position, and a bad one that was made */

export class Reviews {
  #session;
  /** Whether the board is to go to the games as soon as their review has come. After a reload it stays as it is. */
  #entering = false;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    this.query = session.query(api.study);
    session.listen(() => {
      this.query.want(session.state.reviewed);
      // A review that came after the user has turned to something else would take the board away.
      this.#entering &&= session.state.tab === "review";
      if (!this.#entering || !this.query.answer) return;
      this.#entering = false;
      const firstGood = this.query.answer.findIndex((entry) => "review" in entry);
      this.choose(Math.max(0, firstGood));
    });
  }

  /**
   * @param {string} rules
   * @param {string} body games, as text
   */
  review(rules, body) {
    // The same text is reviewed anew, since tables may have come.
    this.query.want(null);
    this.#entering = true;
    this.#session.store.update({ reviewed: { rules, body }, chosen: 0 });
  }

  /** @returns {Study | Refusal | undefined} */
  chosen() {
    return this.query.answer?.[this.#session.state.chosen];
  }

  /** @returns {Study | null} the chosen game, unless it could not be reviewed */
  study() {
    const entry = this.chosen();
    return entry && "review" in entry ? entry : null;
  }

  /** @param {number} index */
  choose(index) {
    const entry = this.query.answer?.[index];
    if (!entry || "error" in entry) this.#session.store.update({ chosen: index });
    else this.#show(entry, index, 0);
  }

  /** @param {number} place how many turns of the chosen game are to be on the board */
  enter(place) {
    const study = this.study();
    if (study) this.#show(study, this.#session.state.chosen, place);
  }

  /** @type {(study: Study, chosen: number, place: number) => void} */
  #show(study, chosen, place) {
    const [reviewed, current] = [Game.of(study.game), this.#session.state.game];
    // The board's own game knows how it was ended, which its record does not say.
    const isSame = reviewed.at(Infinity).standsAs(current.at(Infinity));
    const game = new Game({ ...reviewed, settled: isSame ? current.settled : null });
    this.#session.takeBoard({ chosen, game: game.at(place) });
  }

  /**
   * @param {Game} game
   * @returns {number | null} how many whole turns of the chosen game it has on the board, or null if it has left that
   */
  plyOf(game) {
    const study = this.study();
    const follows = study && Game.of(study.game).at(game.ply).standsAs(game.at(game.ply));
    return follows ? game.ply : null;
  }

  /**
   * @param {Game} game
   * @returns {Fault | null} the fault that the chosen game goes on with from there
   */
  faultAhead(game) {
    const ply = this.plyOf(game);
    return this.study()?.faults.find((fault) => fault.ply - 1 === ply) ?? null;
  }

  /**
   * @param {Game} game
   * @returns {Lesson | null}
   */
  lesson(game) {
    const [study, fault] = [this.study(), this.faultAhead(game)];
    if (!study || !fault || this.#session.state.tab !== "review") return null;
    return { played: study.review.moves[fault.ply - 1].move, better: fault.better };
  }
}
