// Opening tables, once the bytes of the module have been found.

import { MorrisError } from "./error.js";
import { Morris } from "./morris.js";
import { Requests } from "./requests.js";

/** @import { Tables } from "./tables.js" */

/**
 * @typedef {object} Options
 * @property {string} [rules] those of the requests that name none. By default they are the tables' own, or `nine`
 */

export const MODULE = new URL("morris.wasm", import.meta.url);

/**
 * @param {BufferSource} bytes of the module
 * @param {Tables} tables
 * @param {Options} options
 * @returns {Promise<Morris>}
 */
export async function openWith(bytes, tables, { rules = tables.rules ?? "nine" }) {
  const module = await WebAssembly.compile(bytes).catch((cause) => {
    throw new MorrisError("damaged", `${MODULE} is damaged, or this engine lacks WebAssembly with SIMD`, { cause });
  });
  const morris = new Morris(new Requests(module, tables, rules));
  // Bad rules are refused here, and not by the first request.
  await morris.request("rules");
  return morris;
}
