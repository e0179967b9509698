// What the site holds, as `morris site` has listed it, and whether this page is still its own.

import { download } from "../../lib/download.js";
import { MorrisError } from "../../lib/error.js";

/**
 * @typedef {object} OfThePage
 * @property {string} version
 * @property {{ rules: string, compression: string }[]} games as in `morris list --json`
 * @property {number[]} puzzle_plies the lengths that its puzzles have
 * @property {Record<string, number>} page the sizes of the files, by their names within the site
 */

/** @typedef {import("../../lib/site.js").Index & OfThePage} Contents */

/** The folder of the page's scripts, whose name has the site's version. */
export const APP = new URL("../..", import.meta.url);
export const VERSION = APP.pathname.split("/").at(-2)?.replace("app-", "") ?? "";
export const ROOT = new URL("..", APP);
export const CONTENTS = "site.json";

/**
 * @param {URL} url
 * @returns {Promise<any>}
 */
export async function readJson(url) {
  return new Response(await download(url)).json().catch((cause) => {
    throw new MorrisError("damaged", `${url.pathname} has arrived damaged`, { cause });
  });
}

/** @returns {Promise<Contents>} of the site that the host has now. The query passes by a cache on the way. */
export function latestContents() {
  return readJson(new URL(`${CONTENTS}?for=${VERSION}`, ROOT));
}

/** @returns {Promise<Contents>} of this page's own site */
export async function ownContents() {
  const contents = await latestContents();
  if (contents.version !== VERSION)
    throw new MorrisError("io", "The site has been written anew. It loads in a moment.");
  return contents;
}
