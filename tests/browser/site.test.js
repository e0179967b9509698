// The page as `morris site` writes it, on a static host.

import assert from "node:assert/strict";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { ask, morris, visit } from "./harness.js";
import { Host } from "./host.js";

const rules = "nine,stones=4";
const WON = "d7,g7,g1 a7,a4,g4 w";

const host = new Host(join(process.env.SCRATCH, "host"));
await morris("site", join(host.sites, "small"), "--rules", rules, "--depth", "--puzzles", "2");
await morris("site", join(host.sites, "tiny"), "--rules", rules, "--compression", "tiny", "--puzzles", "0");
await morris("site", join(host.sites, "five"), "--rules", "five,stones=4", "--puzzles", "1");
await host.start();
after(() => host.stop());

const address = (path, query = {}) => `${host.url}${path}/?${new URLSearchParams(query)}`;
const site = (name, path, query, body) => test(name, () => visit(address(path, query), body));
const listed = (user) => user.page.locator("#moves .row").evaluateAll((rows) => rows.map((row) => row.dataset.move));

site("a site has the server's values, through undo and reload", "some/path/small", { position: WON }, async (user) => {
  await user.sees("#headline", "White wins in 25 plies");
  const { moves } = await ask("probe", { position: WON });
  assert.deepEqual(
    await listed(user),
    moves.map(({ move }) => move),
  );
  await user.click("g7", "a1");
  await user.reload();
  await user.sees("#headline", "White wins in 24 plies");
  await user.press("Undo");
  await user.sees("#headline", "White wins in 25 plies");
  assert.equal(await user.page.locator("#offline").count(), 0);
});

site(
  "the line and the traps wait until they are asked for",
  "some/path/five",
  { moves: "a1 e5 a3 a5" },
  async (user) => {
    await user.sees("#headline", "Draw");
    assert(await user.page.locator("#line").isHidden());
    await user.press("Find the best line and the traps");
    await user.sees("#line", "repetition");
    await user.sees("#legend", "A trap is");
    await user.click("c1");
    assert(await user.page.locator("#line").isHidden());
  },
);

site("a site plays, reviews and has puzzles", "some/path/small", {}, async (user) => {
  await user.startGame("Black");
  await user.reaches(1);
  await user.review("d6 f4 d2 b4");
  await user.page.locator("#graph").waitFor();
  await user.press("Puzzles", "tab");
  await user.press("New puzzle");
  await user.sees("#headline", /to win in [23] moves/);
});

site("other rules can be played, and have no values", "some/path/small", { rules: "six" }, async (user) => {
  await user.sees("#failure", `This site has only the tables of ${rules}.`);
  await user.click("a1");
  assert.equal(await user.stones(), "a1 -");
});

site("a host without ranges gives the same values", "whole/small", { position: WON }, async (user) => {
  await user.sees("#headline", "White wins in 25 plies");
});

site("only the lengths of puzzles that the site has are offered", "some/path/five", {}, async (user) => {
  await user.press("Puzzles", "tab");
  await user.page.locator('#puzzle-length option[value="11..21"]').waitFor({ state: "detached" });
  assert.equal(await user.page.locator("#puzzle-length").inputValue(), "3..5");
});

site("a failed fetch is tried again, and a damaged one on request", "some/path/small", {}, async (user) => {
  const { digests } = JSON.parse(readFileSync(join(host.sites, "small/site.json")));
  const file = join(host.sites, "small/parts", digests["board24/3-3.results"].slice(0, 16), "0.bin");
  const sound = readFileSync(file);
  renameSync(file, `${file}.away`);
  await user.open(address("some/path/small", { position: WON }));
  await user.sees("#failure", /cannot fetch .*0.bin: the host answers with the status 404/);
  writeFileSync(`${file}.away`, Buffer.from(sound).fill(1, 400));
  renameSync(`${file}.away`, file);
  await user.sees("#failure", /3-3.results" is damaged: .* It may have been damaged on its way/);
  writeFileSync(file, sound);
  await user.page.locator("#failure button").click();
  await user.sees("#headline", "White wins in 25 plies");
});

site("a tiny site can be kept, and then needs no host", "some/path/tiny", {}, async (user) => {
  await user.press("Keep them for use offline");
  await user.sees("#offline", "This browser keeps");
  await host.stop();
  try {
    await user.open(address("some/path/tiny", { position: WON }));
    await user.sees("#headline", "White wins");
    await user.press("Find the best line and the traps");
    await user.sees("#line", "game over");
  } finally {
    await host.start();
  }
  await user.reload();
  await user.press("Remove them");
  await user.sees("#offline", "Keep them");
});
