// The page's routes on a static site. Most are the package's own, and the rest come from the site's files.

import { fromBytes, MorrisError, open } from "../../lib/browser.js";
import { fromIndex } from "../../lib/site.js";
import { APP, ownContents, readJson, ROOT } from "./contents.js";
import { keptContents, keptTables } from "./copy.js";

/** @import { Puzzle } from "../../lib/answers.js" */
/** @import { Morris } from "../../lib/browser.js" */
/** @import { Contents } from "./contents.js" */

/** @typedef {{ route: string, query: string, body?: string }} Question */
/** @typedef {{ contents: Contents, morris: Morris }} Opened */

/** A copy needs no downloads, but WebAssembly decodes it slowly, and the board waits for each search. */
const PROBES_IN_A_COPY = 1000;

export class Site {
  /** Whether the tables are read from the visitor's copy, and not from the host. */
  #readsCopy = false;
  /** @type {Promise<Opened> | null} */
  #opened = null;

  /**
   * @param {Question} question
   * @param {AbortSignal} signal
   * @returns {Promise<any>}
   */
  async answer({ route, query, body }, signal) {
    const { contents, morris } = await (this.#opened ??= this.#open()).catch((error) => {
      this.#opened = null;
      throw error;
    });
    const parameters = Object.fromEntries(new URLSearchParams(query));
    if (route === "list") return { games: contents.games, puzzle_plies: contents.puzzle_plies };
    // A visitor can run no command, so there is no advice on one and no plan.
    if (route === "advice") return { advice: null };
    if (route === "plan") throw new MorrisError("input", "a static site solves nothing");
    try {
      if (route === "puzzle") return await puzzle(parameters);
      const answer = await morris.request(route, parameters, body, signal);
      if (route === "study") return answer.map((/** @type {any} */ game) => this.#studyForVisitor(game, contents));
      return route === "line" ? { ...answer, advice: null } : answer;
    } catch (error) {
      throw error instanceof MorrisError ? this.#forVisitor(error, contents) : error;
    }
  }

  /** @returns {Promise<Opened>} */
  async #open() {
    const kept = await keptContents();
    this.#readsCopy = Boolean(kept);
    if (kept) {
      const tables = { ...fromBytes(await keptTables(kept)), probes: PROBES_IN_A_COPY };
      return { contents: kept, morris: await open(tables, { rules: kept.rules }) };
    }
    const contents = await ownContents();
    return { contents, morris: await open(fromIndex(ROOT, contents)) };
  }

  /** @type {(game: any, contents: Contents) => any} */
  #studyForVisitor(game, contents) {
    if (!game.error) return game;
    const { kind, message } = this.#forVisitor(new MorrisError(game.error.kind, game.error.message), contents);
    return { error: { kind, message } };
  }

  /**
   * The package's messages name commands that mend the tables. A visitor has other remedies.
   * @type {(error: MorrisError, contents: Contents) => MorrisError}
   */
  #forVisitor(error, { rules }) {
    if (error.kind === "missing") return new MorrisError("missing", `This site has only the tables of ${rules}.`);
    if (error.kind !== "damaged") return error;
    const remedy = this.#readsCopy ? "Remove the copy, and keep it again." : "It may have been damaged on its way.";
    return new MorrisError("damaged", `${error.message.split("; `morris")[0]}. ${remedy}`);
  }
}

/**
 * @param {Record<string, string>} parameters
 * @returns {Promise<Puzzle>}
 */
async function puzzle({ rules, plies }) {
  const [least, most] = plies.split("..").map(Number);
  /** @type {Puzzle[]} */
  const all = await readJson(new URL("puzzles.json", APP));
  const fitting = all.filter((one) => one.rules === rules && least <= one.plies && one.plies <= most);
  if (fitting.length === 0) throw new MorrisError("input", "This site has no puzzle of this length and these rules.");
  return fitting[Math.floor(Math.random() * fitting.length)];
}
