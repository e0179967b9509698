// The tables of a static site. `morris site` cuts each into parts, which are named by the table's digest.

import { concatenate, download, downloadRange } from "./download.js";
import { MorrisError } from "./error.js";

/** @import { Part, Range, Tables } from "./tables.js" */

/**
 * @typedef {object} Index a site's `site.json`
 * @property {string} rules
 * @property {Record<string, number>} tables the size of each
 * @property {Record<string, number>} [heads] for each, the size of all that comes before its pieces
 * @property {number} [part_bytes] a site of release 0.1 has no parts, and its tables are whole in the folder `tables`
 * @property {Record<string, string>} digests the SHA-256 of each table, and of each file of the page
 */

/** Each probe of a search waits for the one before it. So the engine searches only if it has no other way to finish. */
const PROBES_FROM_RESULTS_ALONE = 20;
/** Browsers refuse thousands of requests at once. */
const DOWNLOADS_AT_ONCE = 96;
/** A table of at most this size is fetched whole, since a side that flies has a move into most of its pieces. */
const SMALL_TABLE_BYTES = 256 << 10;
const NAME_DIGITS = 16;

/**
 * The tables of a site that `morris site` has written.
 * @param {string | URL} url the site's address, with the `site.json` in it
 * @returns {Promise<Tables>}
 */
export async function fromUrl(url) {
  const root = new URL(url, globalThis.location?.href);
  if (!root.pathname.endsWith("/")) root.pathname += "/";
  const address = new URL("site.json", root);
  const index = await new Response(await download(address)).json().catch(() => null);
  if (!index?.tables) throw new MorrisError("damaged", `${address} is not a list of tables that \`morris site\` wrote`);
  return fromIndex(root, index);
}

/**
 * @param {URL} root
 * @param {Index} index
 * @returns {Tables}
 */
export function fromIndex(root, index) {
  const reader = new PartReader();
  /** @type {Record<string, PartFile[]>} of each table that has been read from */
  const parts = {};
  /** @type {(range: Range) => Promise<Part>} */
  const read = async ({ name, offset, length }) => {
    if (index.part_bytes) {
      const files = (parts[name] ??= partsOf(root, index, name));
      return readInParts(reader, files, offset, offset === 0 ? Math.max(length, firstRead(index, name)) : length);
    }
    const url = new URL(`tables/${name.replaceAll("+", "%2B")}`, root);
    return { offset, bytes: await downloadRange(url, offset, length) };
  };

  /** @type {Promise<unknown>[]} the last download of each lane */
  const lanes = [];
  let started = 0;
  const hasResultsAlone = Object.keys(index.tables).every((name) => name.endsWith(".results"));
  return {
    files: index.tables,
    rules: index.rules,
    probes: hasResultsAlone ? PROBES_FROM_RESULTS_ALONE : 0,
    read(range) {
      const lane = started++ % DOWNLOADS_AT_ONCE;
      const begin = () => read(range);
      return (lanes[lane] = Promise.resolve(lanes[lane]).then(begin, begin));
    },
  };
}

/**
 * @param {Index} index
 * @param {string} table
 * @returns {number} the bytes to fetch with its header, so that any value then takes one round trip more at most
 */
function firstRead({ tables, heads = {} }, table) {
  return tables[table] <= SMALL_TABLE_BYTES ? tables[table] : (heads[table] ?? 0);
}

/** @typedef {{ url: URL, start: number, size: number }} PartFile with its place in its table */

/**
 * @param {URL} root
 * @param {Index} index
 * @param {string} table
 * @returns {PartFile[]}
 */
export function partsOf(root, { tables, digests, part_bytes: most = Infinity }, table) {
  return Array.from({ length: Math.ceil(tables[table] / most) }, (_, number) => ({
    url: new URL(`parts/${digests[table].slice(0, NAME_DIGITS)}/${number}.bin`, root),
    start: number * most,
    size: Math.min(most, tables[table] - number * most),
  }));
}

/** @type {(reader: PartReader, files: PartFile[], offset: number, length: number) => Promise<Part>} */
async function readInParts(reader, files, offset, length) {
  const end = offset + length;
  const touched = files.filter(({ start, size }) => start < end && offset < start + size);
  const reads = touched.map((file) =>
    reader.read(file, Math.max(offset, file.start), Math.min(end, file.start + file.size)),
  );
  const found = await Promise.all(reads);
  return { offset: found.at(0)?.offset ?? offset, bytes: concatenate(found.map(({ bytes }) => bytes)) };
}

/** Asks for ranges, unless the host has shown that it ignores or spoils them. Then it fetches whole parts. */
class PartReader {
  /** @type {boolean | null} One sound range settles it, so that a passing fault does not make every later read large. */
  #servesRanges = null;
  /** @type {Map<string, Promise<Uint8Array>>} the whole parts that are on their way */
  #downloads = new Map();

  /** @type {(file: PartFile, from: number, to: number) => Promise<Part>} The bounds count from the table's start. */
  async read(file, from, to) {
    if (this.#servesRanges !== false) {
      const bytes = await downloadRange(file.url, from - file.start, to - from).catch(() => null);
      if (bytes) {
        this.#servesRanges = true;
        return { offset: from, bytes };
      }
    }
    // If this fails too, then the range was not the trouble.
    const bytes = await this.#whole(file);
    this.#servesRanges ??= false;
    return { offset: file.start, bytes };
  }

  /** @type {(file: PartFile) => Promise<Uint8Array>} */
  async #whole({ url, size }) {
    const known = this.#downloads.get(url.href) ?? download(url).finally(() => this.#downloads.delete(url.href));
    this.#downloads.set(url.href, known);
    const bytes = await known;
    if (bytes.length !== size) throw new MorrisError("io", `${url} has ${bytes.length} bytes, and not ${size}`);
    return bytes;
  }
}
