// The visitor's own copy of the site, which the browser keeps for use offline. Each version has a cache of its own.

import { download } from "../../lib/download.js";
import { MorrisError } from "../../lib/error.js";
import { partsOf } from "../../lib/site.js";
import { CONTENTS, ROOT, VERSION } from "./contents.js";

/** @import { Contents } from "./contents.js" */

/** Sites on one host share its caches. */
const SITE = `morris ${ROOT}`;
const CACHE = `${SITE} ${VERSION}`;
const PAGE = "index.html";
/** These are stored last, so a cache that has them is whole. */
const ENTRIES = [CONTENTS, PAGE];

/** @returns {boolean} whether the browser can keep a copy, which it does only for a secure address */
export function canKeep() {
  return "caches" in globalThis && "locks" in navigator;
}

/**
 * Fetches every file that an earlier copy has not, and then removes that copy. A failure leaves things as they were.
 * @param {Contents} contents
 * @param {(bytes: number) => void} progress is told the size of each file that has been kept
 */
export async function keep(contents, progress) {
  await navigator.locks.request(SITE, async () => {
    // Another tab may have made the copy in the meantime.
    if (!(await isWhole(CACHE))) {
      await fill(await caches.open(CACHE), contents, progress).catch(async (error) => {
        await caches.delete(CACHE);
        throw error;
      });
    }
    for (const name of await cacheNames()) if (name !== CACHE) await caches.delete(name);
  });
}

/** @type {(cache: Cache, contents: Contents, progress: (bytes: number) => void) => Promise<void>} */
async function fill(cache, contents, progress) {
  /** @type {(name: string, key: URL, urls: URL[]) => Promise<void>} */
  const store = async (name, key, urls) => {
    const earlier = await (await caches.match(key))?.blob();
    const isKnown = earlier && (await digestOf(earlier)) === contents.digests[name];
    const file = isKnown ? earlier : new Blob(await Promise.all(urls.map((url) => download(url))));
    if (!isKnown && (await digestOf(file)) !== contents.digests[name]) {
      throw new MorrisError("damaged", `${name} has arrived damaged`);
    }
    await cache.put(key, new Response(file, { headers: { "Content-Type": mediaType(name) } }));
    progress(file.size);
  };
  for (const name of Object.keys(contents.tables)) {
    const urls = partsOf(ROOT, contents, name).map(({ url }) => url);
    await store(name, tableKey(contents, name), urls);
  }
  for (const name of Object.keys(contents.page).filter((name) => !ENTRIES.includes(name))) {
    await store(name, new URL(name, ROOT), [new URL(name, ROOT)]);
  }
  await cache.put(new URL(CONTENTS, ROOT), Response.json(contents));
  // Some hosts add to a page on its way, so it is known by the version that it names.
  const html = new TextDecoder().decode(await download(new URL(PAGE, ROOT)));
  if (!html.includes(VERSION)) throw new MorrisError("io", "the site has been written anew");
  await cache.put(new URL(PAGE, ROOT), new Response(html, { headers: { "Content-Type": "text/html" } }));
}

export async function remove() {
  for (const name of await cacheNames()) await caches.delete(name);
}

/** Removes what is left of a copy whose page was closed while it was being made. */
export async function removeUnfinished() {
  await navigator.locks.request(SITE, { ifAvailable: true }, async (lock) => {
    for (const name of lock ? await cacheNames() : []) if (!(await isWhole(name))) await caches.delete(name);
  });
}

/** @returns {Promise<boolean>} whether there is a whole copy of another version of the site */
export async function hasEarlierCopy() {
  const others = (await cacheNames()).filter((name) => name !== CACHE);
  return (await Promise.all(others.map(isWhole))).includes(true);
}

/** @returns {Promise<Contents | null>} those of the copy, if there is a whole one of this version */
export async function keptContents() {
  return canKeep() && (await isWhole(CACHE)) ? (await kept(new URL(CONTENTS, ROOT)))?.json() : null;
}

/**
 * @param {Contents} contents of the copy
 * @returns {Promise<Record<string, Blob>>}
 */
export async function keptTables(contents) {
  const names = Object.keys(contents.tables);
  const files = names.map(async (name) => [name, await (await kept(tableKey(contents, name)))?.blob()]);
  return Object.fromEntries((await Promise.all(files)).filter(([, blob]) => blob));
}

/** @type {(contents: Contents, name: string) => URL} A whole table has no address on the host. */
const tableKey = ({ digests }, name) => new URL(`tables/${digests[name]}`, ROOT);

/** @type {(key: URL) => Promise<Response | undefined>} */
const kept = (key) => caches.match(key, { cacheName: CACHE });

/** @returns {Promise<string[]>} of this site's caches. That of release 0.1 has no version. */
async function cacheNames() {
  return (await caches.keys()).filter((name) => name === SITE || name.startsWith(`${SITE} `));
}

/** @type {(cacheName: string) => Promise<boolean>} */
async function isWhole(cacheName) {
  const found = await Promise.all(ENTRIES.map((name) => caches.match(new URL(name, ROOT), { cacheName })));
  return found.every(Boolean);
}

/** @type {(file: Blob) => Promise<string>} */
async function digestOf(file) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await file.arrayBuffer()));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @type {(name: string) => string} */
function mediaType(name) {
  const types = { js: "text/javascript", css: "text/css", svg: "image/svg+xml" };
  return Object.entries(types).find(([ending]) => name.endsWith(`.${ending}`))?.[1] ?? "application/octet-stream";
}
