// A static site on a host that fails in many ways, and whose owner writes the site again.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { morris, visit } from "./harness.js";
import { User } from "./user.js";

const folder = join(process.env.SCRATCH, "rewritten");
const write = (...options) => morris("site", folder, "--rules", "three", "--puzzles", "0", ...options);
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** May answer a request in the host's place, and then returns something. */
let fault = () => {};

// It reads `+` as a space, as S3 does, and compresses before it cuts a range, as GitHub Pages may.
const host = createServer(async (request, response) => {
  const path = decodeURIComponent(request.url.split("?")[0].replaceAll("+", " ")).replace(/\/$/, "/index.html");
  const file = await readFile(join(folder, path)).catch(() => null);
  if (fault(path, response, file)) return;
  if (!file) return response.writeHead(404).end();
  const [, first = 0, last = Infinity] = request.headers.range?.match(/(\d+)-(\d+)/) ?? [];
  const headers = { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream", "Content-Encoding": "gzip" };
  const body = gzipSync(file).subarray(Number(first), Number(last) + 1);
  response.writeHead(request.headers.range ? 206 : 200, headers).end(body);
}).listen(0, "127.0.0.1");
await once(host, "listening");
after(() => host.close().closeAllConnections());
const url = `http://127.0.0.1:${host.address().port}/`;

function onSite(name, options, body) {
  test(name, async () => {
    fault = () => {};
    await write(...options);
    await visit(url, body);
  });
}

const cacheNames = (user) => user.page.evaluate(() => globalThis.caches.keys());

async function keepCopy(user) {
  await user.press("Keep them for use offline");
  await user.sees("#offline", "This browser keeps");
}

for (const [how, absent] of [
  ["with 404", () => {}],
  // As Cloudflare Pages does.
  ["with the start page", (_, response, file) => !file && response.end(readFileSync(join(folder, "index.html")))],
]) {
  onSite(`an open page goes on with the new site, where old files are answered ${how}`, ["--depth"], async (user) => {
    fault = absent;
    await user.click("b2");
    await user.sees("#headline", "White wins in 8 plies");
    await write();
    await user.rush("a1");
    await user.sees("#headline", "White wins with best play");
    assert.deepEqual(await user.history(), ["b2", "a1"]);
  });
}

onSite("an open page finds the new site when the start page comes in place of its puzzles", [], async (user) => {
  await morris("site", folder, "--rules", "three", "--puzzles", "1");
  await user.open(url);
  await user.press("Puzzles", "tab");
  await write("--depth");
  fault = (_, response, file) => !file && response.end(readFileSync(join(folder, "index.html")));
  await user.page.getByRole("button", { name: "New puzzle" }).click();
  await user.page.waitForEvent("load");
  await user.press("Analyse", "tab");
  await user.sees("#headline", "White wins in 9 plies");
});

for (const [what, ending, spoil] of [
  ["a script", "state/game.js", (response) => response.writeHead(502).end()],
  ["the index", "site.json", (response, file) => response.end(file.subarray(0, 99))],
  ["the module", "morris.wasm", (response, file) => response.end(file.subarray(0, 9999))],
]) {
  onSite(`after ${what} has failed in the first load, there is a way on`, [], async (user) => {
    fault = (path, response, file) => path.endsWith(ending) && spoil(response, file);
    await user.page.goto(`${url}?moves=b2`);
    const again = user.page.locator("#verdict").getByText("Try again").filter({ visible: true }).first();
    await again.waitFor();
    fault = () => {};
    await again.click();
    await user.sees("#headline", "White wins");
    assert.deepEqual(await user.history(), ["b2"]);
  });
}

onSite("a script of the worker that hangs is asked for again", [], async (user) => {
  const asked = new Promise((resolve) => (fault = (path) => path.endsWith("site/site.js") && !resolve()));
  await user.page.clock.install();
  await user.page.goto(`${url}?moves=b2`);
  await asked;
  fault = () => {};
  await user.page.clock.fastForward("01:00");
  await user.sees("#headline", "White wins");
});

const TINY = ["--compression", "tiny"];

onSite("a kept copy is used when the host fails or hangs", TINY, async (user) => {
  await keepCopy(user);
  for (const failing of [(_, response) => response.writeHead(502).end(), () => "hangs"]) {
    fault = failing;
    await user.open(`${url}?moves=b2`);
    await user.sees("#headline", "White wins");
  }
});

onSite("a kept copy follows the site", TINY, async (user) => {
  await keepCopy(user);
  const [before] = await cacheNames(user);
  await write(...TINY, "--depth");
  await user.open(`${url}?moves=b2`);
  await user.sees("#headline", "White wins in 8 plies");
  while ((await cacheNames(user)).includes(before)) await user.page.waitForTimeout(50);
  fault = (_, response) => response.destroy();
  await user.open(url);
  await user.sees("#headline", "White wins in 9 plies");
});

onSite("a new copy is used at once, though the earlier site had another service worker", TINY, async (user) => {
  const findsNoCopy = 'addEventListener("fetch", (event) => event.respondWith(fetch(event.request)));';
  fault = (path, response) =>
    path === "/service-worker.js" && response.writeHead(200, { "Content-Type": TYPES[".js"] }).end(findsNoCopy);
  await user.page.evaluate(async () => {
    await globalThis.navigator.serviceWorker.register("service-worker.js");
    await globalThis.navigator.serviceWorker.ready;
  });
  await user.reload();
  fault = () => {};
  await keepCopy(user);
  fault = (_, response) => response.writeHead(502).end();
  await user.open(`${url}?moves=b2`);
  await user.sees("#headline", "White wins");
});

onSite("a copy of a site that can no longer be kept is called an earlier one", TINY, async (user) => {
  await keepCopy(user);
  await write();
  await user.open(url);
  await user.sees("#offline", "An earlier version");
});

onSite("a copy can be kept from a host that has no page for a folder", TINY, async (user) => {
  await user.open(`${url}index.html`);
  fault = (_, response) => response.req.url === "/" && response.writeHead(403).end();
  await keepCopy(user);
});

onSite("a second tab that fails to make the copy leaves that of the first", TINY, async (user) => {
  const second = new User(await user.page.context().newPage());
  await second.open(url);
  await second.sees("#offline", "Keep them");
  await keepCopy(user);
  await write(...TINY, "--depth");
  await keepCopy(second);
  assert.equal((await cacheNames(user)).length, 1);
});

onSite("a damaged table is not kept, nor is what an interruption leaves", TINY, async (user) => {
  fault = (path, response, file) => path.endsWith(".bin") && response.end(Buffer.from(file).fill(1, 120));
  await user.press("Keep them for use offline");
  await user.sees("#toast", "has arrived damaged");
  assert.deepEqual(await cacheNames(user), []);

  fault = (path) => path.endsWith(".wasm") && "hangs";
  await user.press("Keep them for use offline");
  await user.sees("#offline", "Fetching");
  assert.equal((await cacheNames(user)).length, 1);
  fault = () => {};
  await user.reload();
  await user.sees("#offline", "Keep them");
  assert.deepEqual(await cacheNames(user), []);
});
