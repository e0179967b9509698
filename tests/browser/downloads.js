// Measures what a visitor of a static site downloads: until the first values, and for each move of some games.
// Usage: node tests/browser/downloads.js SITE GAMES-FILE [--no-ranges]. The file has one game a line, from the start.

import { mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { chromium } from "playwright-core";
import { Host } from "./host.js";
import { User } from "./user.js";

const [site, file, option] = process.argv.slice(2);
const path = option === "--no-ranges" ? "whole" : "some/path";
const host = new Host(mkdtempSync(join(tmpdir(), "morris-host-")));
symlinkSync(resolve(site), join(host.sites, "site"));
await host.start();
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });

async function measure(action) {
  const [before, began] = [host.sent().length, performance.now()];
  await action();
  const sent = host.sent().slice(before);
  const bytes = sent.reduce((sum, bytes) => sum + bytes, 0);
  return { kB: bytes / 1000, requests: sent.length, ms: performance.now() - began };
}

const [visits, moves] = [[], []];
for (const game of readFileSync(file, "utf8").trim().split("\n")) {
  // Each game is a new visitor's.
  const user = new User(await browser.newPage());
  visits.push(await measure(() => user.open(`${host.url}${path}/site/`)));
  for (const move of game.trim().split(/\s+/)) {
    moves.push(await measure(() => user.page.click(`[data-move="${move}"]`).then(() => user.settle())));
  }
  await user.page.close();
}
await browser.close();
await host.stop();
rmSync(host.folder, { recursive: true });

function row(samples, share) {
  const at = (key) => samples.map((one) => one[key]).sort((a, b) => a - b)[Math.ceil(share * samples.length) - 1];
  return Object.fromEntries(["kB", "requests", "ms"].map((key) => [key, Math.round(at(key))]));
}
console.table({
  "first values": row(visits, 0.5),
  [`median of ${moves.length} moves`]: row(moves, 0.5),
  "9 of 10 moves": row(moves, 0.9),
  "the dearest move": row(moves, 1),
});
