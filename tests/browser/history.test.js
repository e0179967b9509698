// Undo, redo and Back.

import assert from "node:assert/strict";
import { scenario } from "./harness.js";

scenario("undo and redo keep the game until another move is made", { moves: "a1 b2 a4" }, async (user) => {
  await user.press("Undo");
  await user.type("Control+z");
  assert.equal(await user.stones(), "a1 -");
  await user.press("Redo");
  assert.equal(await user.stones(), "a1 b2");
  await user.type("Home", "ArrowRight");
  assert.deepEqual(await user.history(), ["a1", "b2", "a4"]);
  await user.click("g7");
  assert.deepEqual(await user.history(), ["a1", "g7"]);
  await user.press("Reset");
  assert.equal(await user.stones(), "- -");
});

scenario("undo takes back half a turn", { moves: "a1 b2 a4 d2" }, async (user) => {
  await user.click("a7");
  await user.press("Undo");
  assert.equal(await user.stones(), "a1,a4 b2,d2");
});

scenario("presses that outrun the server all count", { moves: "a1 b2 a4 d2" }, async (user) => {
  const release = await user.delay("board");
  for (let i = 0; i < 3; i++) await user.page.keyboard.press("ArrowLeft");
  await release();
  assert.equal(await user.stones(), "a1 -");
});

const DISCARDING = {
  Reset: (user) => user.press("Reset"),
  "other rules": (user) => user.page.locator("#rules").selectOption("three"),
  "another move": (user) => user.click("g7"),
  "the best line": (user) => user.page.locator('#line[aria-busy="false"] button').nth(2).click(),
  "a new game": (user) => user.startGame("White"),
  "play from here": (user) => user.startGame("White", "Play from here"),
  "a pasted review": (user) => user.review("1. g1 g4").then(() => user.sees("#history", "g4")),
  "a set-up": async (user) => {
    await user.press("Edit", "tab");
    await user.click("g7");
    await user.press("Use this position");
  },
};

scenario("Back restores the game after all that discards it", { moves: "a1 b2 a4 d2", ply: "2" }, async (user) => {
  const game = await user.history();
  for (const [name, discard] of Object.entries(DISCARDING)) {
    await discard(user);
    await user.settle();
    assert.notDeepEqual(await user.history(), game, name);
    await user.back();
    assert.deepEqual([await user.history(), await user.stones()], [game, "a1 b2"], name);
  }
});

scenario("the way back is on the page too, and outlasts a reload", { moves: "a1 b2" }, async (user) => {
  await user.click("a4");
  await user.type("ArrowLeft");
  assert(await user.page.locator("#earlier").isHidden(), "moves and undo discard nothing");
  await user.press("Reset");
  await user.reload();
  await user.press("Back to the earlier game");
  await user.reaches(2);
  assert.deepEqual(await user.history(), ["a1", "b2", "a4"]);
  assert(await user.page.locator("#earlier").isHidden());
});

scenario("after a click on the board, keys reach no control that was used before", {}, async (user) => {
  await user.page.locator("#rules").focus();
  await user.page.locator("#rules").selectOption("three");
  await user.settle();
  await user.click("a1", "b2");
  await user.type("ArrowLeft");
  assert.deepEqual([await user.page.locator("#rules").inputValue(), await user.stones()], ["three", "a1 -"]);

  await user.press("Reset");
  await user.click("c3");
  await user.type(" ");
  assert.equal(await user.stones(), "c3 -");

  await user.press("Edit", "tab");
  await user.press("Clear");
  await user.click("a2");
  await user.type("Enter");
  assert.equal(await user.stones(), "a2 -");
});
