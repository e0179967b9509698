// Links, good and bad.

import assert from "node:assert/strict";
import { scenario } from "./harness.js";

const TWELVE = { rules: "twelve,stones=3" };

scenario("the copied link restores rules, game, place and a pending capture", TWELVE, async (user) => {
  await user.click("a1", "d2", "b2", "d1", "g7");
  await user.press("Undo");
  await user.click("c3");
  const link = await user.copyLink();
  await user.sees("#toast", "Link copied.");
  assert.equal(new URL(link).search, await user.address());

  await user.open(new URL("/", link).href);
  assert.equal(await user.stones(), "- -");
  await user.open(link);
  assert.equal(await user.stones(), "a1,b2,c3 d1,d2");
  assert.equal((await user.history()).at(-1), "g7");
  await user.sees("#prompt", "take a stone");
});

scenario("a bad link is explained, as text", { position: "<img/src=x>" }, async (user) => {
  await user.sees("#link-failure", "<img/src=x>");
  assert.equal(await user.page.locator("main img").count(), 0);
  await user.click("a1");
  assert.deepEqual(await user.texts("#link-failure"), [""]);
});

scenario("a link with a bad move keeps its good moves and its address", { moves: "a1 b2 b2 g7" }, async (user) => {
  await user.sees("#link-failure", 'move 3, "b2": b2 is occupied');
  await user.type("ArrowLeft", "ArrowRight");
  assert.deepEqual([await user.history(), await user.address()], [["a1", "b2"], "?moves=a1+b2+b2+g7"]);
  await user.click("g1");
  assert.match(await user.address(), /moves=a1\+b2\+g1$/);
  await user.back();
  assert.equal(await user.address(), "?moves=a1+b2+b2+g7");
});

scenario("a link whose first request fails stays in the address, and opens later", {}, async (user) => {
  const restore = await user.cutOff("*");
  await user.page.goto(new URL("?moves=a1+b2", user.page.url()).href);
  await user.sees("#failure", "The server does not answer");
  assert.equal(await user.address(), "?moves=a1+b2");
  restore();
  await user.reaches(2);
  assert.deepEqual([await user.stones(), await user.texts("#failure")], ["a1 b2", [""]]);
});

const numbers = (user) =>
  user.page.locator("#history button").evaluateAll((all) => all.map((move) => move.getAttribute("data-number")));

scenario(
  "a link or a review that ends before its capture can be played on",
  { moves: "a7 b2 d7 d2 g7" },
  async (user) => {
    assert.deepEqual(await numbers(user), ["1.", null, "2.", null, "3."]);
    await user.type("ArrowLeft", "ArrowRight");
    await user.click("b2");
    assert.deepEqual(await user.history(), ["a7", "b2", "d7", "d2", "g7xb2"]);

    await user.review("a1 b2 a4 d2 a7");
    await user.sees("#history", "a4");
    await user.press("Last position");
    assert.deepEqual(await numbers(user), ["1.", null, "2.", null, "3."]);
    await user.click("d2");
    assert.equal((await user.history()).at(-1), "a7xd2");
  },
);

scenario("a capture may be a word of its own in a link", { moves: "a7 b2 d7 d2 g7 xb2 f4" }, async (user) => {
  assert.deepEqual(await user.history(), ["a7", "b2", "d7", "d2", "g7xb2", "f4"]);
});
