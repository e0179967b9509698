// Downloads, whose failures say what went wrong.

import { MorrisError } from "./error.js";

/** A host that has sent nothing for so long is taken to hang. */
const TIMEOUT_MILLISECONDS = 60_000;

/**
 * By default the browser's cache is left out, since it would keep a file that has arrived damaged.
 * @param {URL} url
 * @param {RequestCache} cache
 * @returns {Promise<Uint8Array<ArrayBuffer>>} a whole file, as the host has it now
 */
export async function download(url, cache = "no-store") {
  const hanging = new AbortController();
  const timer = setTimeout(() => hanging.abort(), TIMEOUT_MILLISECONDS);
  return bytesOf(url, await respond(url, { cache, signal: hanging.signal }).finally(() => clearTimeout(timer)));
}

/**
 * @param {URL} url
 * @param {number} offset
 * @param {number} length
 * @returns {Promise<Uint8Array>}
 */
export async function downloadRange(url, offset, length) {
  const response = await respond(url, {
    headers: { Range: `bytes=${offset}-${offset + length - 1}` },
    // A browser's cache lets only one request for a file through at a time, and would keep a damaged range.
    cache: "no-store",
    signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS),
  });
  const isRange = response.status === 206 || response.headers.get("Content-Length") === String(length);
  if (!isRange || response.headers.has("Content-Encoding")) {
    await response.body?.cancel();
    throw new MorrisError("host", `${url.host} does not serve HTTP ranges, which are needed to read the tables`);
  }
  const bytes = await bytesOf(url, response);
  if (bytes.length !== length) {
    throw new MorrisError("io", `${url} gave ${bytes.length} bytes where ${length} were asked for`);
  }
  return bytes;
}

/** @type {(url: URL, options: RequestInit) => Promise<Response>} */
async function respond(url, options) {
  const response = await fetch(url, options).catch((cause) => broken(url, cause));
  if (response.ok) return response;
  await response.body?.cancel();
  throw new MorrisError("io", `cannot fetch ${url}: the host answers with the status ${response.status}`);
}

/** @type {(url: URL, response: Response) => Promise<Uint8Array<ArrayBuffer>>} */
async function bytesOf(url, response) {
  return new Uint8Array(await response.arrayBuffer().catch((cause) => broken(url, cause)));
}

/** @type {(url: URL, cause: unknown) => never} */
function broken(url, cause) {
  throw new MorrisError("io", `cannot fetch ${url}: the connection has failed`, { cause });
}
