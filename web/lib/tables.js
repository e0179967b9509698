// Where tables come from.

import { MorrisError } from "./error.js";

/** @typedef {{ name: string, offset: number, length: number }} Range */
/** @typedef {{ offset: number, bytes: Uint8Array }} Part */

/**
 * @typedef {object} Tables
 * @property {Record<string, number>} files the size of each file, by names such as `board24/4-3.results`
 * @property {(range: Range) => Promise<Part>} read gives a part of a file that has all of the range in it
 * @property {(name: string, offset: number, target: Uint8Array) => boolean} [readNow] fills the target without waiting,
 *   and says whether it could. That is tried first, and nothing that it gives is kept
 * @property {string} [rules] the game that they are of, if that is known
 * @property {number} [probes] if reads are slow, the most probes that a search for one move should make
 */

/**
 * Tables whose files are at hand. A `Blob` is read whole when it is first needed.
 * @param {Record<string, Uint8Array | Blob>} files by names such as `board24/4-3.results`
 * @returns {Tables}
 */
export function fromBytes(files) {
  const sizes = Object.entries(files).map(([name, file]) => [name, file instanceof Blob ? file.size : file.length]);
  return {
    files: Object.fromEntries(sizes),
    readNow(name, offset, target) {
      const file = files[name];
      if (!(file instanceof Blob)) target.set(file.subarray(offset, offset + target.length));
      return !(file instanceof Blob);
    },
    async read({ name }) {
      const file = files[name];
      if (!(file instanceof Blob)) return { offset: 0, bytes: file };
      const bytes = await file.arrayBuffer().catch((cause) => {
        throw new MorrisError("io", `cannot read ${name}: ${cause.message}`, { cause });
      });
      return { offset: 0, bytes: new Uint8Array(bytes) };
    },
  };
}
