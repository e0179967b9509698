// Reviews of pasted games.

import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { morris, scenario } from "./harness.js";

// White misses a win in one, and leaves Black one of its own.
const GAME = '[Position "a1,a4,g7 b2,d2,e5 w"]\n\n1. g7-g4 e5-f2xa1';

scenario("a pasted game gets a graph with its mistakes, and can be stepped through", {}, async (user) => {
  await user.review(GAME);
  await user.sees("#history", "e5-f2xa1");
  assert.deepEqual(await user.texts("#mistakes .value"), ["win → loss"]);
  await user.sees("#mistakes", /1\. g7-g4\?\?.*kept by g7-a7xb2/);
  assert.equal(await user.page.locator("#graph .mistake").count(), 1);
  const [graph, mark] = await Promise.all(["#graph", ".mistake"].map((part) => user.page.locator(part).boundingBox()));
  assert(mark.y > graph.y + graph.height / 2, "Black's wins lie below the axis");

  await user.sees("#headline", "White wins in 1 ply");
  await user.type("ArrowRight");
  await user.sees("#headline", "Black wins in 1 ply");
  await user.page.mouse.click(graph.x + graph.width - 5, graph.y + 20);
  await user.sees("#headline", "Black has won");
});

scenario("several games can be chosen from, and their tags stay text", {}, async (user) => {
  await user.review(`[White "<img src=x>"]\n${GAME} 0-1\n\n[Rules "tournament"]\n\n1. b2 a1 *`);
  await user.sees("#history", "e5-f2xa1");
  assert.deepEqual(await user.texts("#games option"), ["Game 1: <img src=x> – Black", "Game 2: White – Black"]);
  await user.page.getByLabel("Game", { exact: true }).selectOption({ index: 1 });
  await user.sees("#history", "b2a1");
  await user.sees("#notes", "tournament");
});

scenario("the game on the board can be reviewed", { position: "a1,a4,g7 b2,d2,e5 w", moves: "g7-g4" }, async (user) => {
  await user.press("Review", "tab");
  await user.press("Review the board’s game");
  await user.sees("#mistake-tally", "White 1 · Black 0");
});

scenario("an illegal move in a record is named", {}, async (user) => {
  await user.review("1. d6 d6");
  await user.sees("#review-failure", "d6 is occupied");
});

scenario("a click on a mistake shows the better moves before it, ready to be played", {}, async (user) => {
  const hints = (kind) =>
    user.page.locator(`circle.${kind}`).evaluateAll((all) => all.map((ring) => ring.dataset.hint));
  await user.press("Values", "switch");
  await user.review(GAME);
  await user.sees("#history", "e5-f2xa1");
  await user.press("Last position");
  await user.page.locator("#mistakes button").click();
  await user.settle();
  await user.sees("#mistakes [aria-current]", "g7-g4");
  assert.deepEqual([await user.stones(), await hints("better")], ["a1,a4,g7 b2,d2,e5", ["g7"]]);
  await user.click("g7");
  assert.deepEqual([await hints("better"), await hints("played")], [["a7", "f2"], ["g4"]]);
  await user.click("a7");
  assert.deepEqual(await hints("better"), ["b2", "d2", "e5"]);
  await user.click("b2");
  await user.sees("#headline", "White has won");
  await user.page.locator("#mistakes button").click();
  await user.sees("#history", "e5-f2xa1");
});

scenario("numbers, marks and words are the command's, and outlast a reload", {}, async (user) => {
  const game = '[Position "a1,a4,g7 b2,c3,f6 b"]\n\n12... f6-e5 13. g7-d7 e5-g4 14. d7-d6';
  const file = join(await mkdtemp(join(tmpdir(), "morris-")), "game.pgn");
  await writeFile(file, game);
  const printed = (await morris("review", "--rules", "nine,stones=4", file)).replace(/\s+/g, " ");
  await rm(dirname(file), { recursive: true });

  await user.review(game);
  await user.sees("#history", "d7-d6");
  await user.type("End");
  await user.reload();
  await user.sees("#mistakes", /slower win|hastens the loss/);
  const [turns, words] = [await user.texts("#mistakes .turn"), await user.texts("#mistakes .note")];
  assert.match(turns.join(), /13\. g7-d7/);
  const quoted = [...turns, ...words.filter((text) => !text.endsWith("on the board"))];
  for (const text of quoted) assert(printed.includes(` ${text} `), `${text} is not in ${printed}`);
  assert.equal(await user.page.getByLabel("Paste a game").inputValue(), game);
  assert.equal(await user.page.locator("#history button").first().getAttribute("data-number"), "12...");
  await user.reaches(4);
});

scenario("a bad game withholds no other", {}, async (user) => {
  await user.review("1. d6 d6 *\n\n1. a1 b2 *");
  await user.sees("#history", "a1b2");
  await user.sees("#left-out", "game 1");
  await user.page.getByLabel("Game", { exact: true }).selectOption({ index: 0 });
  await user.sees("#review-failure", "d6 is occupied");
});

scenario("a link of our own is reviewed under its rules", {}, async (user) => {
  await user.review(" https://club.example/morris/?rules=three&moves=a1+b2&ply=1\n");
  await user.sees("#mistakes", "1. a1?");
  await user.sees("#history", "a1b2");
  assert.equal(await user.page.locator("#rules").inputValue(), "three");
});

scenario("a slow review does not take the board from a game that has begun since", {}, async (user) => {
  const release = await user.delay("study");
  await user.review(GAME);
  await user.sees("#reviewing", "Reviewing");
  await user.press("Analyse", "tab");
  await user.click("d6");
  await release();
  await user.press("Review", "tab");
  await user.sees("#mistakes", "g7-g4");
  assert.deepEqual(await user.history(), ["d6"]);
});
