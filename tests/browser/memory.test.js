// Rules with a clock, resting stones, marks and passes.

import assert from "node:assert/strict";
import { scenario } from "./harness.js";

const BLOCKED = { rules: "nine,blocked=pass", position: "a4,d1,d7,g4 a1,a7,g1,g7 b" };

scenario("a blocked side is offered the pass, which is a move like any other", BLOCKED, async (user) => {
  await user.sees("#prompt", "Black cannot move, and must pass.");
  await user.page.locator("#pass").click();
  await user.sees("#prompt", "White to move.");
  assert(await user.page.locator("#pass").isHidden());
  await user.reload();
  assert.deepEqual(await user.history(), ["pass"]);
  await user.type("ArrowLeft");
  await user.page.locator('[data-move="pass"]').click();
  await user.reaches(1);
});

const MILL = "a7,b2,d7,g7 a1,c4,d1,g4 w";

scenario(
  "a resting stone is shown, and cannot be moved",
  { rules: "nine,same-stone=no", position: MILL },
  async (user) => {
    await user.click("b2", "b4", "c4", "c3");
    await user.sees("#prompt", "The stone on b4 must rest.");
    assert.equal(await user.page.locator(".resting").count(), 2);
    await user.page.getByRole("button", { name: "b4, white, resting" }).waitFor();
    await user.drag("b4", "b2");
    assert.deepEqual(await user.history(), ["b2-b4", "c4-c3"]);
  },
);

const MARKED = { rules: "nine,reclosing=two-moved", position: MILL };

scenario("a marked mill is shown, and closing it takes nothing", MARKED, async (user) => {
  await user.click("a7", "a4", "c4", "c3");
  await user.page.getByRole("button", { name: "a7, empty, in a marked mill" }).waitFor();
  await user.click("a4", "a7");
  await user.sees("#prompt", "Black to move.");
  assert.deepEqual([await user.page.locator("line.marked").count(), await user.page.locator(".mill").count()], [1, 0]);
});

const LIMITED = { rules: "nine,no-capture-limit=2", position: MILL };

scenario("under a limit the clock is shown, and ends the game", LIMITED, async (user) => {
  await user.sees("#clock", "Clock 0/2");
  await user.click("b2", "b4");
  await user.sees("#clock", "Clock 1/2");
  await user.click("c4", "c3");
  await user.sees("#verdict", /The game is drawn\s+2 plies have gone by without a capture/);
});

const SLOW_WIN = { rules: "nine,no-capture-limit=30,stones=3", position: "d7,g1,g7 a4,a7,g4 w" };

scenario("distances stand in for plies, and a win holds while the clock leaves room for it", SLOW_WIN, async (user) => {
  await user.sees("#headline", "White wins at distance 25");
  assert.equal((await user.badges()).g7, "+(25)");
  await user.sees("#legend", "A distance counts the plies");
  await user.press("Edit", "tab");
  await user.page.locator("#position").fill(`${SLOW_WIN.position} clock=6`);
  await user.type("Enter");
  await user.sees("#clock", "Clock 6/30");
  await user.sees("#headline", "Draw");
});
