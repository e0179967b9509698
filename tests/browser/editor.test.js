// The position editor.

import assert from "node:assert/strict";
import { scenario } from "./harness.js";

scenario("a position is set up by clicks and drags", { moves: "a1" }, async (user) => {
  await user.press("Edit", "tab");
  await user.press("Clear");
  await user.click("d7", "g7", "d1", "b2", "b2");
  await user.drag("d1", "g1");
  await user.press("Black", "radio");
  await user.click("a7", "a4", "g4");
  await user.page.locator("#to-move").selectOption("white");
  assert.equal(await user.page.locator("#position").inputValue(), "d7,g1,g7 a4,a7,g4 0 0 w");
  await user.press("Use this position");
  await user.sees("#headline", "White wins in 25 plies");
});

scenario("typed positions are drawn at once, pending captures included", {}, async (user) => {
  await user.press("Edit", "tab");
  await user.page.locator("#position").fill("a7,d7,g7 a1,g1 1 2 w x");
  await user.page.getByRole("button", { name: "g1, black" }).waitFor();
  assert.equal(await user.page.getByLabel("Black’s hand").inputValue(), "2");
  await user.type("Enter");
  await user.sees("#prompt", "take a stone");
  await user.click("g1");
  assert.deepEqual(await user.history(), ["xg1"]);
});

scenario("stones come out of the hands and go back, and the turn follows", {}, async (user) => {
  const text = () => user.page.locator("#position").inputValue();
  await user.press("Edit", "tab");
  await user.click("d6");
  assert.equal(await text(), "d6 - 3 4 b");
  await user.click("a1");
  await user.sees("#edit-failure.mild", "Not a position yet");
  await user.press("Black", "radio");
  await user.click("g7", "b2");
  assert.equal(await text(), "a1,d6 b2,g7 2 2 w");
  await user.page.locator("#edit-failure").waitFor({ state: "hidden" });
  await user.click("g7");
  assert.equal(await text(), "a1,d6 b2 2 3 b");
});

scenario(
  "a set-up is what is linked to, goes along to Play, and outlasts a reload",
  { moves: "a1 b2" },
  async (user) => {
    await user.press("Edit", "tab");
    await user.click("g7");
    assert.equal(new URL(await user.copyLink()).searchParams.get("position"), "a1,g7 b2 2 3 b");
    const release = await user.delay("board");
    await user.drag("g7", "g1");
    await user.page.getByRole("tab", { name: "Play" }).click();
    await release();
    assert.deepEqual([await user.stones(), await user.history()], ["a1,g1 b2", []]);
    await user.sees("#prompt", "Black to place");

    await user.press("Edit", "tab");
    await user.click("d6");
    await user.reload();
    assert.equal(await user.stones(), "a1,d6,g1 b2");
    await user.press("Discard");
    assert.equal(await user.stones(), "a1,g1 b2");
  },
);

scenario("an impossible position is explained and kept, and loses no game", { moves: "a1 b2" }, async (user) => {
  await user.press("Edit", "tab");
  await user.page.getByLabel("White’s hand").fill("4");
  await user.press("Use this position");
  await user.sees("#edit-failure:not(.mild)", "White has 5 stones");
  await user.press("Analyse", "tab");
  await user.sees("#toast", "kept under Edit");
  assert.deepEqual([await user.stones(), await user.history()], ["a1 b2", ["a1", "b2"]]);
  await user.press("Edit", "tab");
  assert.equal(await user.page.getByLabel("White’s hand").inputValue(), "4");
});

scenario(
  "a look into the editor changes nothing, and a pasted link is a position",
  { moves: "a1 b2" },
  async (user) => {
    await user.press("Edit", "tab");
    await user.press("Use this position");
    assert.deepEqual(await user.history(), ["a1", "b2"]);
    await user.press("Edit", "tab");
    await user.page.locator("#position").fill("http://localhost:8080/?rules=nine,stones=4&moves=g7+g4+g1&ply=2");
    await user.type("Enter");
    assert.equal(await user.stones(), "g7 g4");
  },
);

const REMEMBERING = {
  rules: "nine,same-stone=no,reclosing=two-moved,no-capture-limit=30",
  position: "a7,b2,d7,g4 a1,d1,e3,f6 b clock=3 resting=e3,g4 marks=g7:a7-d7",
};

scenario("the clock, resting stones and marks are shown and kept", REMEMBERING, async (user) => {
  const text = () => user.page.locator("#position").inputValue();
  await user.press("Edit", "tab");
  await user.click("c5");
  await user.drag("g4", "g1");
  assert.equal(await text(), "a7,b2,c5,d7,g1 a1,d1,e3,f6 0 0 b clock=3 resting=e3,g1 marks=g7:a7-d7");
  await user.sees("#clock", "Clock 3/30");
  assert.deepEqual([(await user.texts(".resting")).length, (await user.texts("line.marked")).length], [2, 1]);
  await user.click("a7", "g1");
  await user.page.getByLabel("Plies on the clock").fill("7");
  assert.equal(await text(), "b2,c5,d7 a1,d1,e3,f6 0 0 b clock=7 resting=e3");
});

scenario("a stone returns to its hand, a chosen side stays, and Clear is undone", { moves: "a1 b2" }, async (user) => {
  const text = () => user.page.locator("#position").inputValue();
  await user.press("Edit", "tab");
  await user.page.locator("#to-move").selectOption("black");
  await user.click("a1");
  assert.equal(await text(), "- b2 4 3 b");
  await user.press("Clear");
  await user.type("Control+z");
  assert.equal(await text(), "- b2 4 3 b");
  await user.press("Redo");
  assert.equal(await text(), "- - 0 0 b");
});

scenario("whoever sets up an ending is told of the hands", { rules: "nine" }, async (user) => {
  await user.press("Edit", "tab");
  await user.click("d6");
  await user.sees("#still-placing", "17 stones are still to be placed");
  await user.press("empty the hands");
  assert.equal(await user.page.locator("#position").inputValue(), "d6 - 0 0 b");
  assert(await user.page.locator("#still-placing").isHidden());
});
