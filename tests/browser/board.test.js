// Making moves, and the values on the board and in the list.

import assert from "node:assert/strict";
import { ask, scenario } from "./harness.js";

const sign = ({ result, plies }) => ({ win: "+", draw: "=", loss: "−" })[result] + (plies ?? "");
const signs = (moves, key = (move) => move) => Object.fromEntries(moves.map((m) => [key(m.move), sign(m)]));

const FLYING = { position: "d7,g1,g7 a4,a7,g4 w" };
const SLIDING = { position: "a7,b2,d6,g7 a1,c4,d1,g4 w" };
const DOUBLE = { rules: "three,stones=5,double-mill=2", position: "a2,a3,b1,c1 b2,b3,c2,c3 1 1 w" };

for (const [rules, points, links] of [
  ["nine,stones=4", 24, 32],
  ["twelve,stones=3", 24, 40],
  ["five,stones=4", 16, 20],
  ["three", 9, 16],
]) {
  scenario(`${rules} has its board, and a value on each point`, { rules, moves: "a1" }, async (user) => {
    assert.equal(await user.page.locator("[data-point]").count(), points);
    assert.equal(await user.page.locator(".grid line").count(), links);
    const { moves } = await ask("probe", { rules, position: "a1" });
    assert.equal(moves.length, points - 1);
    assert.deepEqual(await user.badges(), signs(moves));
  });
}

scenario("clicks place stones, and a mill waits for its capture", {}, async (user) => {
  await user.click("a1", "b2", "a4", "d2", "a7");
  await user.sees("#prompt", "White has closed a mill: take a stone.");
  const { moves } = await ask("probe", { position: "a1,a4,a7 b2,d2 1 2 w x" });
  assert.deepEqual(
    await user.badges(),
    signs(moves, (move) => move.slice(1)),
  );
  await user.click("g7", "a1", "d2");
  assert.deepEqual(await user.history(), ["a1", "b2", "a4", "d2", "a7xd2"]);
  assert.equal(await user.stones(), "a1,a4,a7 b2");
});

scenario("every slide has its value, and is made by clicks, a drag or its badge", SLIDING, async (user) => {
  const { moves } = await ask("probe", SLIDING);
  // Of the captures that a slide earns the best counts, and here the later entry wins.
  assert.deepEqual(
    await user.badges(),
    signs(moves.toReversed(), (move) => move.slice(0, 5)),
  );
  await user.drag("b2", "f2");
  assert.deepEqual(await user.history(), []);
  await user.click("b2", "b4");
  await user.drag("g4", "f4");
  await user.page.locator('[data-step="g7-g4"]').click();
  await user.settle();
  assert.deepEqual(await user.history(), ["b2-b4", "g4-f4", "g7-g4"]);
});

scenario("a flying stone shows its flights once it is selected", FLYING, async (user) => {
  await user.sees("#headline", "White wins in 25 plies (13 moves)");
  assert.equal((await user.badges()).g7, "+25");
  await user.click("g7");
  const flights = (await ask("probe", FLYING)).moves.filter(({ move }) => move.startsWith("g7-"));
  assert.equal(flights.length, 18);
  assert.deepEqual(
    await user.badges(),
    signs(flights, (move) => move.slice(3)),
  );
  await user.click("a1");
  assert.equal(await user.stones(), "a1,d7,g1 a4,a7,g4");
});

scenario("with early moves a side may place or move", { rules: "lasker,stones=3", moves: "a1 g7" }, async (user) => {
  await user.sees("#prompt", "White to place or move.");
  await user.click("a1", "d2", "b4");
  assert.deepEqual(await user.history(), ["a1", "g7", "a1-d2", "b4"]);
});

scenario("a double mill takes two stones, in either order", DOUBLE, async (user) => {
  await user.click("a1");
  await user.sees("#prompt", "take two stones");
  await user.click("c3");
  await user.sees("#prompt", "take a stone");
  await user.page.locator('[data-move="xb2"]').click();
  await user.settle();
  assert.deepEqual(await user.history(), ["a1xb2xc3"]);
  assert.equal(await user.stones(), "a1,a2,a3,b1,c1 b3,c2");
});

scenario("the list has every move, best first, and plays them", FLYING, async (user) => {
  const { moves } = await ask("probe", FLYING);
  assert.deepEqual(
    await user.texts("#moves .row > :first-child"),
    moves.map(({ move }) => move),
  );
  assert.deepEqual(await user.texts("#moves .value"), moves.map(sign));
  await user.press("g7-a1 wins in 25 plies");
  await user.sees("#headline", "White wins in 24 plies");
});

scenario("the best line can be entered, and leads to the end", FLYING, async (user) => {
  await user.sees("#line", "game over");
  await user.page.locator("#line button").nth(1).click();
  await user.sees("#headline", "White wins in 23 plies");
  assert.equal((await user.history()).length, 25);
  await user.press("Last position");
  await user.sees("#verdict", /White has won\s+Black has too few stones/);
});

scenario("values can be switched off", FLYING, async (user) => {
  await user.press("Values", "switch");
  assert.deepEqual(await user.badges(), {});
  assert.doesNotMatch(await user.page.locator("main").innerText(), /wins|25/);
  await user.click("g7", "a1");
  assert.deepEqual(await user.history(), ["g7-a1"]);
});

scenario("a double click on a row below the top plays one move", { moves: "a1" }, async (user) => {
  const row = await user.page.locator("#moves .row").nth(1).boundingBox();
  await user.page.mouse.move(row.x + 20, row.y + 10);
  // The second click comes once the next list is there, as it does from a hand.
  for (const clickCount of [1, 2]) {
    await user.page.mouse.down({ clickCount });
    await user.page.mouse.up({ clickCount });
    await user.settle();
  }
  assert.equal((await user.history()).length, 2);
});

scenario("a double click on a stone takes it, and places none there", { moves: "a1 b2 a4 d2 a7" }, async (user) => {
  await user.page.mouse.dblclick(...(await user.centre("d2")), { delay: 60 });
  await user.settle();
  assert.equal(await user.stones(), "a1,a4,a7 b2");
});

scenario("clicks during a slow request are played in turn, and a repeated one once", {}, async (user) => {
  const release = await user.delay("board");
  await user.rush("a1", "b2", "a4", "d2", "a7", "d2", "d2", "g7");
  assert.equal(await user.page.locator(".queued").count(), 6);
  await release();
  assert.deepEqual(await user.history(), ["a1", "b2", "a4", "d2", "a7xd2", "g7"]);
});

scenario("undo calls off the clicks that are waiting", { moves: "a1" }, async (user) => {
  const release = await user.delay("board");
  await user.rush("b2", "a4");
  await user.page.keyboard.press("ArrowLeft");
  await release();
  await user.click("g7");
  assert.deepEqual(await user.history(), ["a1", "g7"]);
});

scenario("slow values hold up no move", {}, async (user) => {
  await user.delay("probe");
  await user.rush("a1", "b2");
  await user.page.getByRole("button", { name: "b2, black" }).waitFor();
  await user.sees("#headline", "Looking up");
  assert.deepEqual(await user.badges(), {});
});

const LONG_WIN = { position: "d7,g1,g7 a4,a7,g4 w" };

scenario("quick clicks on the top move each play the best one", LONG_WIN, async (user) => {
  const row = await user.page.locator("#moves .row").first().boundingBox();
  const release = await user.delay("board");
  await user.page.mouse.click(row.x + 20, row.y + 10, { clickCount: 4 });
  await release();
  await user.reaches(4);
  await user.sees("#headline", "White wins in 21 plies");
});

scenario("after a click in the best line, the arrow keys step through the game", LONG_WIN, async (user) => {
  await user.page.locator('#line[aria-busy="false"] button').nth(2).click();
  await user.type("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft");
  await user.reaches(5);
});
