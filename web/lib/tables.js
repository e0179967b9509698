// Where tables come from.

import { download, downloadRange } from "./download.js";
import { MorrisError } from "./error.js";

/** @typedef {{ name: string, offset: number, length: number }} Range */
/** @typedef {{ offset: number, bytes: Uint8Array }} Part */

/**
 * @typedef {object} Tables
 * @property {Record<string, number>} files the size of each file, by names such as `board24/4-3.results`
 * @property {(range: Range) => Promise<Part>} read gives a part of a file that has all of the range in it
 * @property {string} [rules] the game that they are of, if that is known
 * @property {number} [probes] if reads are slow, the most probes that a search for one move should make
 */

/** Each probe of a search waits for the one before it, and takes a few round trips. */
const PROBES_OVER_HTTP = 20;
/** Browsers refuse thousands of requests at once. */
const DOWNLOADS_AT_ONCE = 32;

/**
 * Tables whose files are at hand. Each is read whole when it is first needed.
 * @param {Record<string, Uint8Array | Blob>} files by names such as `board24/4-3.results`
 * @returns {Tables}
 */
export function fromBytes(files) {
  const sizes = Object.entries(files).map(([name, file]) => [name, file instanceof Blob ? file.size : file.length]);
  return {
    files: Object.fromEntries(sizes),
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

/**
 * The tables of a site that `morris site` has written. They are read by HTTP ranges.
 * @param {string | URL} url the site's address, with the `site.json` and the folder `tables` in it
 * @returns {Promise<Tables>}
 */
export async function fromUrl(url) {
  const root = new URL(url, globalThis.location?.href);
  if (!root.pathname.endsWith("/")) root.pathname += "/";
  const { rules, tables } = await readIndex(new URL("site.json", root));

  /** @type {Promise<unknown>[]} the last download of each lane */
  const lanes = [];
  let started = 0;
  return {
    files: tables,
    rules,
    probes: PROBES_OVER_HTTP,
    async read({ name, offset, length }) {
      const lane = started++ % DOWNLOADS_AT_ONCE;
      const begin = () => downloadRange(new URL(`tables/${name}`, root), offset, length);
      const bytes = Promise.resolve(lanes[lane]).then(begin, begin);
      lanes[lane] = bytes;
      return { offset, bytes: await bytes };
    },
  };
}

/** @type {(url: URL) => Promise<{ rules: string, tables: Record<string, number> }>} */
async function readIndex(url) {
  const index = await new Response(await download(url)).json().catch(() => null);
  if (!index?.tables) throw new MorrisError("damaged", `${url} is not a list of tables that \`morris site\` wrote`);
  return index;
}
