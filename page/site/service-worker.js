// Serves the page from the visitor's copy when the network fails. The page reads the copy's tables itself.

const ROOT = new URL(".", location.href);
const CACHE = `morris ${ROOT}`;

/** @typedef {Event & { request: Request, respondWith(response: Promise<Response>): void }} Fetch */

addEventListener("fetch", (event) => {
  const { request } = /** @type {Fetch} */ (event);
  if (request.headers.has("Range")) return;
  /** @type {Fetch} */ (event).respondWith(fetch(request).catch(() => fromCopy(new URL(request.url))));
});

/**
 * @param {URL} url
 * @returns {Promise<Response>}
 */
async function fromCopy(url) {
  const file = url.pathname === ROOT.pathname ? new URL("index.html", ROOT) : url;
  return (await caches.match(file, { cacheName: CACHE, ignoreSearch: true })) ?? Response.error();
}
