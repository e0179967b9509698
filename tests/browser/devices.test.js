// Keyboards, phones and dark screens.

import assert from "node:assert/strict";
import { scenario } from "./harness.js";

const PHONE = { viewport: { width: 340, height: 720 }, hasTouch: true, isMobile: true };

scenario("the keyboard alone plays on the board and from the list", { rules: "three" }, async (user) => {
  const focused = (name) => user.page.locator(":focus").getAttribute(name);
  await user.type("Tab", "Tab", "Tab", "Tab");
  assert.equal(await focused("data-point"), "a1");
  await user.type("Enter", "ArrowRight", "ArrowUp", " ");
  assert.deepEqual(await user.history(), ["a1", "b2"]);
  assert.equal(await focused("aria-label"), "b2, black");

  for (let stops = 0; !(await focused("data-move")); stops++) {
    assert(stops < 12, "each list is one stop");
    await user.type("Tab");
  }
  const second = (await user.texts("#moves .row > :first-child"))[1];
  await user.type("ArrowDown", "Enter");
  assert.deepEqual(await user.history(), ["a1", "b2", second]);
  assert.notEqual(await focused("data-move"), null);

  await user.page.getByRole("tab", { name: "Analyse" }).focus();
  await user.type("ArrowLeft");
  await user.sees("#headline", "Set up a position");
});

scenario(
  "a finger taps and drags, and nothing is wider than a phone",
  { position: "d7,g1,g7 a4,a7,g4 w" },
  async (user) => {
    for (const point of ["g7", "a1"]) await user.page.touchscreen.tap(...(await user.centre(point)));
    await user.sees("#history", "g7-a1");

    const screen = await user.page.context().newCDPSession(user.page);
    const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    for (const [i, point] of ["a7", "b6", "c5", "d1"].entries()) {
      const [x, y] = await user.centre(point);
      await touch(i === 0 ? "touchStart" : "touchMove", { x, y });
    }
    await touch("touchEnd");
    await user.sees("#history", "a7-d1");

    for (const tab of ["Analyse", "Play", "Review", "Edit"]) {
      await user.press(tab, "tab");
      assert.equal(await user.page.locator("html").evaluate((html) => html.scrollWidth), PHONE.viewport.width, tab);
    }
  },
  PHONE,
);

scenario("the colours follow the system", {}, async (user) => {
  const red = async (colorScheme) => {
    await user.page.emulateMedia({ colorScheme });
    const colour = await user.page
      .locator("body")
      .evaluate((body) => body.ownerDocument.defaultView.getComputedStyle(body).backgroundColor);
    return Number(/\d+/.exec(colour)[0]);
  };
  assert((await red("light")) > 200);
  assert((await red("dark")) < 50);
});

const NARROW = { viewport: { width: 320, height: 568 } };
const SIDEWAYS = { viewport: { width: 667, height: 320 } };
const FLYING = { position: "d7,g1,g7 a4,a7,g4 w" };

async function assertInSight(user, selector) {
  const [box, window] = [await user.page.locator(selector).boundingBox(), user.page.viewportSize()];
  const fits = box.x >= 0 && box.y >= 0 && box.x + box.width <= window.width && box.y + box.height <= window.height;
  assert(fits, `${selector} is at ${JSON.stringify(box)}`);
}

scenario(
  "a phone on its side shows the whole board, however far the rest is scrolled",
  FLYING,
  async (user) => {
    for (const part of ["#board", "#undo", "#headline"]) await assertInSight(user, part);
    await user.page.locator("#history").scrollIntoViewIfNeeded();
    await assertInSight(user, "#board");
    await user.click("g7", "a1");
    assert.deepEqual(await user.history(), ["g7-a1"]);
  },
  SIDEWAYS,
);

scenario(
  "at 320 px the menu can be read, and the board stays where it is",
  FLYING,
  async (user) => {
    const box = (selector) => user.page.locator(selector).boundingBox();
    assert((await box("#rules")).width >= 190);
    const [board, verdict] = [await box("#board"), await box("#verdict")];
    await user.press("Values", "switch");
    assert.notEqual((await box("#verdict")).height, verdict.height);
    assert.deepEqual(await box("#board"), board);
    await assertInSight(user, "#prompt");
  },
  NARROW,
);

scenario("the best line is shown whole, and many mistakes leave the buttons in sight", FLYING, async (user) => {
  await user.sees("#line", "game over");
  assert(await user.page.locator("#line").evaluate((line) => line.scrollHeight <= line.clientHeight));
  await assertInSight(user, "#line");

  await user.review(`[Position "a1,a4,g7 b2,d2,e5 w"]\n${"g7-g4 e5-e4 g4-g7 e4-e5 ".repeat(6)}`);
  await user.page.locator("#mistakes button").nth(20).click();
  for (const part of ["#review-record", "#review-board", "#graph"]) await assertInSight(user, part);
  assert.equal(await user.page.locator("#review").evaluate((panel) => panel.scrollTop), 0);
});

scenario(
  "on a phone, a tap on a mistake shows the board, and the editor's colours are beside it",
  {},
  async (user) => {
    await user.review('[Position "a1,a4,g7 b2,d2,e5 w"] 1. g7-g4 e5-f2xa1');
    await user.page.locator("#mistakes button").tap();
    await assertInSight(user, "#board");
    await user.press("Edit", "tab");
    await user.page.locator("#board").scrollIntoViewIfNeeded();
    await assertInSight(user, "#put");
  },
  PHONE,
);
