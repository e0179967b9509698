// The package as a browser sees it. Use it in a worker, since a search can take a second.

import { download } from "./download.js";
import { MODULE, openWith } from "./opening.js";
import { fromBytes } from "./tables.js";

export { MorrisError } from "./error.js";
export { Morris } from "./morris.js";
export { fromBytes, fromUrl } from "./tables.js";

/** @typedef {import("./tables.js").Tables} Tables */

/**
 * @param {Tables} tables without any, only the rules can be asked about
 * @param {import("./opening.js").Options} options
 * @returns {Promise<import("./morris.js").Morris>}
 */
export async function open(tables = fromBytes({}), options = {}) {
  return openWith(await download(MODULE), tables, options);
}
