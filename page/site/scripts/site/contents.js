// What the site holds, as `morris site` has listed it.

import { download } from "../../lib/download.js";
import { MorrisError } from "../../lib/error.js";

/**
 * @typedef {object} Contents
 * @property {string} rules
 * @property {{ rules: string, compression: string }[]} games as in `morris list --json`
 * @property {Record<string, number>} page the sizes of the files, by their names within the site
 * @property {Record<string, number>} tables the same within the folder `tables`
 */

export const ROOT = new URL("../..", import.meta.url);
export const CONTENTS = "site.json";

/**
 * @param {string} name within the site
 * @returns {Promise<any>}
 */
export async function readJson(name) {
  const bytes = await download(new URL(name, ROOT));
  return new Response(bytes).json().catch((cause) => {
    throw new MorrisError("damaged", `the site's ${name} has arrived damaged`, { cause });
  });
}
