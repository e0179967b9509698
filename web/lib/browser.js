// The package as a browser sees it. Use it in a worker, since a search can take a second.

import { download } from "./download.js";
import { MODULE, openWith } from "./opening.js";
import { fromBytes } from "./tables.js";

export { MorrisError } from "./error.js";
export { Game } from "./game.js";
export { Morris } from "./morris.js";
export { fromUrl } from "./site.js";
export { fromBytes } from "./tables.js";

/** @typedef {import("./tables.js").Tables} Tables */

/**
 * @param {Tables} tables without any, only the rules can be asked about
 * @param {import("./opening.js").Options} options
 * @returns {Promise<import("./morris.js").Morris>}
 */
export async function open(tables = fromBytes({}), options = {}) {
  // The browser's cache may have kept a module that arrived damaged.
  const cached = await download(MODULE, "no-cache");
  return openWith(WebAssembly.validate(cached) ? cached : await download(MODULE, "reload"), tables, options);
}
