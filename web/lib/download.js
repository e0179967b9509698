// Downloads, whose failures say what went wrong.

import { MorrisError } from "./error.js";
import { Watchdog } from "./watchdog.js";

/** @type {Map<string, Watchdog>} for each host */
const watchdogs = new Map();

/**
 * By default the browser's cache is left out, since it would keep a file that has arrived damaged.
 * @param {URL} url
 * @param {RequestCache} cache
 * @returns {Promise<Uint8Array<ArrayBuffer>>} a whole file, as the host has it now
 */
export function download(url, cache = "no-store") {
  return transfer(url, { cache }, () => {});
}

/**
 * @param {URL} url
 * @param {number} offset
 * @param {number} length
 * @returns {Promise<Uint8Array>}
 */
export async function downloadRange(url, offset, length) {
  const headers = { Range: `bytes=${offset}-${offset + length - 1}` };
  // A browser's cache lets only one request for a file through at a time, and would keep a damaged range.
  const bytes = await transfer(url, { headers, cache: "no-store" }, (response) => {
    const isRange = response.status === 206 || response.headers.get("Content-Length") === String(length);
    if (!isRange || response.headers.has("Content-Encoding")) {
      throw new MorrisError("host", `${url.host} does not serve HTTP ranges, which are needed to read the tables`);
    }
  });
  if (bytes.length !== length) {
    throw new MorrisError("io", `${url} gave ${bytes.length} bytes where ${length} were asked for`);
  }
  return bytes;
}

/**
 * @param {URL} url
 * @param {RequestInit} options
 * @param {(response: Response) => void} check throws if the body is not wanted
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
async function transfer(url, options, check) {
  const watchdog = watchdogs.get(url.origin) ?? new Watchdog();
  watchdogs.set(url.origin, watchdog);
  const controller = watchdog.watch();
  try {
    const response = await fetch(url, { ...options, signal: controller.signal });
    watchdog.restart();
    if (!response.ok) {
      throw new MorrisError("io", `cannot fetch ${url}: the host answers with the status ${response.status}`);
    }
    check(response);
    return await bodyOf(response, () => watchdog.restart());
  } catch (cause) {
    const reason = controller.signal.aborted ? "the host has stopped answering" : "the connection has failed";
    // That ends a body which has not been read.
    controller.abort();
    throw cause instanceof MorrisError ? cause : new MorrisError("io", `cannot fetch ${url}: ${reason}`, { cause });
  } finally {
    watchdog.release(controller);
  }
}

/**
 * @param {Response} response
 * @param {() => void} progress is told whenever a part has come
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
async function bodyOf(response, progress) {
  const reader = response.body?.getReader();
  const chunks = [];
  for (let next = await reader?.read(); next?.value; next = await reader?.read()) {
    progress();
    chunks.push(next.value);
  }
  return concatenate(chunks);
}

/** @type {(chunks: Uint8Array[]) => Uint8Array<ArrayBuffer>} */
export function concatenate(chunks) {
  const bytes = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let filled = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, filled);
    filled += chunk.length;
  }
  return bytes;
}
