// Takes the page's requests off its thread.

import { MorrisError } from "../../lib/error.js";
import { Site } from "./site.js";

/** @import { Question } from "./site.js" */

/** @typedef {{ number: number, request?: Question }} Message one without a request calls off that of its number */
/** @typedef {{ number: number, answer?: any, error?: { kind: string, message: string } }} Reply */

const site = new Site();
/** @type {Map<number, AbortController>} */
const open = new Map();

addEventListener("message", async (/** @type {MessageEvent<Message>} */ { data: { number, request } }) => {
  if (!request) return open.get(number)?.abort();
  const controller = new AbortController();
  open.set(number, controller);
  const outcome = await site.answer(request, controller.signal).then(
    (answer) => ({ answer }),
    (error) => ({ error: { kind: error instanceof MorrisError ? error.kind : "internal", message: error.message } }),
  );
  open.delete(number);
  postMessage({ number, ...outcome });
});

// This answers no request. It tells the page that all scripts have come.
postMessage({});
