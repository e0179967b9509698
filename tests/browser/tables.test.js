// The choice of rules, and directories that hold less than is asked for.

import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ask, morris, scenario, serve } from "./harness.js";

const listed = (user, group, rules) =>
  user.page.locator(`optgroup[label="${group}"] option[value="${rules}"]`).waitFor({ state: "attached" });

scenario("the menu names the solved games and the unsolved presets in words", {}, async (user) => {
  await listed(user, "Not solved yet", "lasker");
  await listed(user, "Solved", "five,stones=4");
  await user.page.locator("#rules").selectOption({ label: "Five Men’s Morris: 4 stones" });
  await user.settle();
  assert.equal(await user.page.locator("[data-point]").count(), 16);
});

scenario("the form has every option, each choice of which the server takes", {}, async (user) => {
  await user.press("Options");
  await user.sees("#rules-status", "nine,stones=4 is solved");
  const read = (all) => all.map((field) => [field.name, field.value, [...(field.options ?? [])].map((o) => o.value)]);
  const fields = await user.page.locator("#options [name]").evaluateAll(read);
  assert.deepEqual(Object.fromEntries(fields), (await ask("rules", {})).options);
  for (const [name, , choices] of fields) {
    for (const choice of choices)
      assert.equal((await ask("rules", { rules: `nine,${name}=${choice}` })).options[name], choice);
  }

  await user.page.locator('[name="stones"]').fill("13");
  await user.sees("#rules-failure", "from 3 to 12");
  await user.page.locator('[name="stones"]').fill("3");
  await user.page.locator('[name="flying"]').selectOption("no");
  await user.sees("#rules-failure code", "--rules nine,flying=no,stones=3");
  await user.press("Use these rules");
  await user.sees("#headline", "Not solved yet");
  assert.deepEqual(await user.texts("#rules option:checked"), ["Nine Men’s Morris: no flying, 3 stones"]);
});

scenario("the one command that is shown makes all that the page needs, and the page notices", {}, async (user) => {
  const directory = await mkdtemp(join(tmpdir(), "morris-"));
  try {
    await user.open(await serve("--rules", "three", "--db", directory, "--show-machine"));
    await user.sees("#failure", /It takes under a second, .* of memory and about .* of disk/);
    await user.startGame("White");
    await user.click("a1");
    await user.sees("#failure code", "morris solve");
    const [command] = await user.texts("#failure code");
    await morris(...command.split(" ").slice(1));

    await user.reaches(2);
    await listed(user, "Solved", "three");
    await user.press("Analyse", "tab");
    await user.page.locator("#line button").first().waitFor();
    assert.deepEqual(await user.texts(".failure:not(:empty)"), []);
  } finally {
    await rm(directory, { recursive: true });
  }
});

const WON = { rules: "five,stones=4", position: "a1,a3,c5 b2,d4,e1 w" };

scenario("results alone give a best line and an opponent, and a word on what more would add", WON, async (user) => {
  await user.sees("#headline", "White wins with best play");
  assert.equal((await user.badges())["c5-a5"], "+");
  await user.sees("#line", "game over");
  await user.sees("#line-advice code", /^morris solve --distance --rules five,stones=4/);
  await user.startGame("Black", "Play from here");
  await user.sees("#play-advice code", /^morris solve --distance --rules five,stones=4/);
  await user.sees("#headline", "White has won");
});

const COMPLETE = { rules: "five,stones=3,flying=yes", position: "a5,c5,e5 a3,c1,e3 w" };

scenario("after a plain solve the best line finishes a long win, with no advice", COMPLETE, async (user) => {
  await user.sees("#line", "game over");
  assert.equal(await user.page.locator("#line-advice code").count(), 0);
});

scenario("after a failed switch the menu names no game but the one on the board", { moves: "a1" }, async (user) => {
  const restore = await user.cutOff("board");
  await user.page.locator("#rules").selectOption("three");
  await user.sees("#failure", "The server does not answer");
  assert(await user.page.locator('[data-point="a1"]').isHidden());
  restore();
  await user.sees("#headline", "White wins");
  assert.equal(await user.page.locator("[data-point]").count(), 9);
});

scenario("moves that are made while the server is gone are played when it is back", { moves: "a1" }, async (user) => {
  const restore = await user.cutOff("*");
  await user.click("b2", "g7");
  await user.sees("#failure", "The server does not answer");
  restore();
  await user.reaches(3);
  assert.equal(await user.stones(), "a1,g7 b2");
});
