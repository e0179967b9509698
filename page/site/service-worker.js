// Serves the page from the visitor's copy when the host fails. The page reads the copy's tables itself.

const ROOT = new URL(".", location.href);
/** A host that has not answered by then is taken to hang, if the copy has the file. */
const PATIENCE_MILLISECONDS = 3000;

/** @typedef {Event & { request: Request, respondWith(response: Promise<Response>): void }} Fetch */

// An earlier service worker may not find this site's copy, so this one does not wait until its pages are closed.
addEventListener("install", () => /** @type {any} */ (globalThis).skipWaiting());

addEventListener("fetch", (event) => {
  const { request } = /** @type {Fetch} */ (event);
  if (!request.headers.has("Range")) /** @type {Fetch} */ (event).respondWith(answer(request));
});

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answer(request) {
  const url = new URL(request.url);
  const file = url.pathname === ROOT.pathname ? new URL("index.html", ROOT) : url;
  const kept = await caches.match(file, { ignoreSearch: true });
  if (!kept) return fetch(request);
  // A file that is named by its version never changes.
  if (file.href.startsWith(`${ROOT}app-`)) return kept;

  const fresh = fetch(request).then((response) => (response.status < 400 ? response : kept));
  const late = new Promise((resolve) => setTimeout(() => resolve(kept), PATIENCE_MILLISECONDS));
  return Promise.race([fresh, late]).catch(() => kept);
}
