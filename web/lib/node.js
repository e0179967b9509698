// The package as Node.js sees it.

import { closeSync, openSync, readSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { join, sep } from "node:path";
import { MorrisError } from "./error.js";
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
  return openWith(await readFile(MODULE), tables, options);
}

/**
 * The tables that `morris solve` has put in a directory. Only the ranges that probes need are read.
 * @param {string} path
 * @returns {Promise<Tables>}
 */
export async function fromDirectory(path) {
  const found = await readdir(path, { recursive: true }).catch((cause) => {
    throw new MorrisError("io", `cannot read the directory of tables: ${cause.message}`, { cause });
  });
  const names = found.filter((name) => /\.(results|distances|plies|finishing)$/.test(name));
  const sizes = names.map(async (name) => [name.replaceAll(sep, "/"), (await stat(join(path, name))).size]);
  return {
    files: Object.fromEntries(await Promise.all(sizes)),
    readNow(name, offset, target) {
      try {
        readExactly(join(path, name), offset, target);
        return true;
      } catch {
        // The request then calls `read`, which can tell what is wrong.
        return false;
      }
    },
    async read({ name, offset, length }) {
      const bytes = new Uint8Array(length);
      try {
        readExactly(join(path, name), offset, bytes);
      } catch (cause) {
        throw new MorrisError("io", `cannot read ${name}: ${cause}`, { cause });
      }
      return { offset, bytes };
    },
  };
}

/** @type {(path: string, offset: number, target: Uint8Array) => void} No file stays open between two reads. */
function readExactly(path, offset, target) {
  const file = openSync(path, "r");
  try {
    if (readSync(file, target, 0, target.length, offset) < target.length) throw new Error("it has been cut short");
  } finally {
    closeSync(file);
  }
}
