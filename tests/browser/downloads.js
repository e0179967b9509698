// Measures what a visitor of a static site waits for: the first values, those after each move of a game, the engine's
// move in each of its positions, and its review.
// Usage: node tests/browser/downloads.js SITE GAMES-FILE [--no-ranges]. The file has one game a line, from the start.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createSecureServer } from "node:http2";
import { extname, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";
import { User } from "./user.js";

const LATENCY_MILLISECONDS = 60;
const VISITORS_AT_ONCE = 3;
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

const [site, file, option] = process.argv.slice(2);
const newKey = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout - -out -".split(" ");
const pem = execFileSync("openssl", newKey, { stdio: ["ignore", "pipe", "ignore"] });

/** A host for one visitor. It speaks HTTP/2, as the usual ones do, and counts what it sends. */
class CountingHost {
  #open = 0;
  #counts = { kB: 0, requests: 0, "round trips": 0 };
  server = createSecureServer({ key: pem, cert: pem }, (request, response) => this.#answer(request, response));

  async #answer(request, response) {
    // Requests that are under way together make one round trip.
    if (this.#open++ === 0) this.#counts["round trips"]++;
    const path = request.url.split("?")[0].replace(/\/$/, "/index.html");
    const [bytes] = await Promise.all([readFile(join(site, path)).catch(() => null), setTimeout(LATENCY_MILLISECONDS)]);
    const range = option === "--no-ranges" ? null : request.headers.range?.match(/(\d+)-(\d+)/);
    const body = (range ? bytes?.subarray(Number(range[1]), Number(range[2]) + 1) : bytes) ?? Buffer.alloc(0);
    this.#open--;
    this.#counts.requests++;
    this.#counts.kB += body.length / 1000;
    const headers = { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" };
    response.writeHead(bytes ? (range ? 206 : 200) : 404, headers).end(body);
  }

  async measure(action) {
    const counts = (this.#counts = { kB: 0, requests: 0, "round trips": 0 });
    const began = performance.now();
    await action();
    return { ...counts, ms: performance.now() - began };
  }
}

/**
 * Makes the page's worker count its own round trips. A busy machine may send requests that were made together with a
 * pause between them, and the host would then count two.
 */
function countRoundTrips() {
  const plainFetch = globalThis.fetch;
  let open = 0;
  globalThis.roundTrips = 0;
  globalThis.fetch = (...request) => {
    if (open++ === 0) globalThis.roundTrips++;
    return plainFetch(...request).finally(() => open--);
  };
}

/** Asks the page's back end for the engine's move after some moves, as a game against it does. */
async function askEngine(moves) {
  const main = globalThis.document.querySelector('script[type="module"]').src;
  const { api } = await import(new URL("requests/api.js", main));
  await api.move({ moves });
}

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
const games = (await readFile(file, "utf8")).trim().split("\n");
const [visits, moves, replies, reviews] = [[], [], [], []];

/** The game, the engine's moves and the review each begin with a page that has fetched no table. */
async function visit(host, game) {
  const url = `https://127.0.0.1:${host.server.address().port}/`;
  const user = new User(await browser.newPage({ ignoreHTTPSErrors: true }));
  const worker = () => user.page.workers()[0];
  const measure = async (action) => {
    const before = await worker().evaluate(() => globalThis.roundTrips);
    const counts = await host.measure(action);
    return { ...counts, "round trips": (await worker().evaluate(() => globalThis.roundTrips)) - before };
  };
  const reopen = () => user.open(url).then(() => worker().evaluate(countRoundTrips));
  const played = game.trim().split(/\s+/);

  visits.push(await host.measure(() => user.open(url)));
  await worker().evaluate(countRoundTrips);
  for (const move of played) {
    const button = user.page.locator(`[data-move="${move}"]`);
    moves.push(await measure(() => button.dispatchEvent("click").then(() => user.settle())));
  }
  await reopen();
  for (let plies = 1; plies <= played.length; plies++) {
    replies.push(await measure(() => user.page.evaluate(askEngine, played.slice(0, plies).join(" "))));
  }
  await reopen();
  reviews.push(await measure(() => user.review(game).then(() => user.page.locator("#graph").waitFor())));
  await user.page.close();
}

async function visitor() {
  const host = new CountingHost();
  await once(host.server.listen(0, "127.0.0.1"), "listening");
  while (games.length > 0) await visit(host, games.shift());
  host.server.close();
}

await Promise.all(Array.from({ length: VISITORS_AT_ONCE }, visitor));
await browser.close();

function row(samples, share) {
  const at = (key) => samples.map((one) => one[key]).sort((a, b) => a - b)[Math.ceil(share * samples.length) - 1];
  return Object.fromEntries(Object.keys(samples[0]).map((key) => [key, Math.round(at(key))]));
}
console.table({
  "first values": row(visits, 0.5),
  [`median of ${moves.length} moves`]: row(moves, 0.5),
  "9 of 10 moves": row(moves, 0.9),
  "the dearest move": row(moves, 1),
  "the engine's median move": row(replies, 0.5),
  "9 of 10 of the engine's moves": row(replies, 0.9),
  "the engine's dearest move": row(replies, 1),
  [`median of ${reviews.length} reviews`]: row(reviews, 0.5),
  "the dearest review": row(reviews, 1),
});
