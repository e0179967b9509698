// The visitor's own copy of the site, which the browser keeps for use offline.

import { download } from "../../lib/download.js";
import { MorrisError } from "../../lib/error.js";
import { CONTENTS, ROOT } from "./contents.js";

/** @import { Contents } from "./contents.js" */

/** Sites on one host share its caches. `service-worker.js` spells this name too. */
const CACHE = `morris ${ROOT}`;

/** @returns {boolean} whether the browser can keep a copy, which it does only for a secure address */
export function canKeep() {
  return "caches" in globalThis;
}

/**
 * @param {Contents} contents
 * @returns {[string, number][]} the name within the site and the size of each file
 */
export function filesOf({ page, tables }) {
  return Object.entries(page).concat(Object.entries(tables).map(([name, size]) => [`tables/${name}`, size]));
}

/**
 * Fetches every file. The contents are stored last, so a copy that has them is whole.
 * @param {Contents} contents
 * @param {(bytes: number) => void} progress is told the size of each file that has been kept
 */
export async function keep(contents, progress) {
  const cache = await caches.open(CACHE);
  for (const [name, size] of filesOf(contents)) {
    const url = new URL(name, ROOT);
    const bytes = await download(url);
    if (bytes.length !== size) throw new MorrisError("io", `${url} has ${bytes.length} bytes, and not ${size}`);
    await cache.put(url, new Response(bytes, { headers: { "Content-Type": mediaType(name) } }));
    progress(size);
  }
  await cache.put(new URL(CONTENTS, ROOT), Response.json(contents));
}

export async function remove() {
  await caches.delete(CACHE);
}

/** @returns {Promise<Contents | null>} those of the copy, if there is a whole one */
export async function keptContents() {
  return (await kept(CONTENTS))?.json() ?? null;
}

/**
 * @param {Contents} contents of the copy
 * @returns {Promise<Record<string, Blob>>}
 */
export async function keptTables({ tables }) {
  const files = Object.keys(tables).map(async (name) => [name, await (await kept(`tables/${name}`))?.blob()]);
  return Object.fromEntries((await Promise.all(files)).filter(([, blob]) => blob));
}

/** @type {(name: string) => Promise<Response | undefined>} */
const kept = async (name) => (canKeep() ? caches.match(new URL(name, ROOT), { cacheName: CACHE }) : undefined);

/** @type {(name: string) => string} */
function mediaType(name) {
  const types = { html: "text/html", js: "text/javascript", css: "text/css", svg: "image/svg+xml" };
  return Object.entries(types).find(([ending]) => name.endsWith(`.${ending}`))?.[1] ?? "application/octet-stream";
}
