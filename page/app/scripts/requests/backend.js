// The back end: the one place where a request leaves the page. This one speaks HTTP to `morris serve`, and
// `morris site` puts another in its place.

import { Failure } from "./failure.js";

/**
 * @typedef {object} Request
 * @property {string} route as in `probe`
 * @property {string} query the parameters, encoded as in a URL
 * @property {string} [body]
 * @property {AbortSignal} [signal] tells that nobody waits for the answer any more
 */

/**
 * @param {Request} request
 * @returns {Promise<any>} the route's JSON
 * @throws {Failure} of the kind `io` if it is worth trying again
 */
export async function send({ route, query, body, signal }) {
  const method = body === undefined ? "GET" : "POST";
  const response = await fetch(`api/${route}?${query}`, { method, body, signal }).catch(unreachable);
  const answer = await response.json().catch(unreachable);
  if (response.ok) return answer;
  // A proxy that has lost the server answers in a form of its own.
  if (!answer?.error?.kind) unreachable();
  throw new Failure(answer.error.kind, answer.error.message);
}

/** Whether searches wait until they are asked for. A server makes them beside its other work. */
export const SEARCHES_WAIT = false;

/** @returns {never} */
function unreachable() {
  throw new Failure("io", "The server does not answer. Is `morris serve` still running?");
}
