// The package as Node.js sees it.

import { openAsBlob } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join, sep } from "node:path";
import { MorrisError } from "./error.js";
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
  return openWith(await readFile(MODULE), tables, options);
}

/**
 * The tables that `morris solve` has put in a directory.
 * @param {string} path
 * @returns {Promise<Tables>}
 */
export async function fromDirectory(path) {
  const found = await readdir(path, { recursive: true }).catch((cause) => {
    throw new MorrisError("io", `cannot read the directory of tables: ${cause.message}`, { cause });
  });
  const names = found.filter((name) => /\.(results|distances|plies)$/.test(name));
  const files = names.map(async (name) => [name.replaceAll(sep, "/"), await openAsBlob(join(path, name))]);
  return fromBytes(Object.fromEntries(await Promise.all(files)));
}
