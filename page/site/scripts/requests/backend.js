// The back end of a static site: a worker answers, from WebAssembly and the site's own files.

import { SILENCE_MILLISECONDS } from "../../lib/watchdog.js";
import { latestContents, VERSION } from "../site/contents.js";
import { showOffline } from "../site/offline.js";
import { Failure } from "./failure.js";

/**
 * @typedef {object} Request
 * @property {string} route as in `probe`
 * @property {string} query the parameters, encoded as in a URL
 * @property {string} [body]
 * @property {AbortSignal} [signal] tells that nobody waits for the answer any more
 */

/** @type {Map<number, (reply: import("../site/worker.js").Reply) => void>} the open requests, by their numbers */
const waiting = new Map();
let sent = 0;
/** A cache on the way may give the old page again. Then the next reload waits so long. */
const RELOAD_MILLISECONDS = 10_000;
/** @type {Worker | null} */
let worker = null;

/**
 * @param {Request} request
 * @returns {Promise<any>} the route's JSON
 * @throws {Failure} of the kind `io` if it is worth trying again
 */
export function send({ route, query, body, signal }) {
  const number = sent++;
  return new Promise((resolve, reject) => {
    waiting.set(number, ({ answer, error }) => {
      waiting.delete(number);
      if (!error) return resolve(answer);
      // Some hosts send the start page in place of a file that is gone, which then seems to be damaged.
      if (error.kind === "io" || error.kind === "damaged") reloadIfOutdated();
      reject(new Failure(error.kind, error.message));
    });
    (worker ??= start()).postMessage({ number, request: { route, query, body } });
    signal?.addEventListener("abort", () => worker?.postMessage({ number }));
  });
}

/** Whether searches wait until they are asked for. Here they cost downloads, and hold up the one worker. */
export const SEARCHES_WAIT = true;

/** The files of a site that has been written anew are gone. A reload gets the new site, and keeps the user's state. */
async function reloadIfOutdated() {
  const latest = await latestContents().catch(() => null);
  const [navigation] = performance.getEntriesByType("navigation");
  const isReload = navigation instanceof PerformanceNavigationTiming && navigation.type === "reload";
  const mayReload = !isReload || performance.now() > RELOAD_MILLISECONDS;
  if (latest && latest.version !== VERSION && mayReload) location.reload();
}

/** @returns {Worker} */
function start() {
  const started = new Worker(new URL("../site/worker.js", import.meta.url), { type: "module" });
  const fail = () => worker === started && stop("The page could not load all of its scripts.");
  const hanging = setTimeout(fail, SILENCE_MILLISECONDS);
  started.addEventListener("message", ({ data }) => {
    clearTimeout(hanging);
    waiting.get(data.number)?.(data);
  });
  started.addEventListener("error", fail);
  return started;
}

/**
 * The page makes the open requests again, and the first of them starts a new worker.
 * @param {string} message
 */
function stop(message) {
  worker?.terminate();
  worker = null;
  for (const [number, settle] of waiting) settle({ number, error: { kind: "io", message } });
}

showOffline(() => stop("The tables are being opened again."));
