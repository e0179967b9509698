// Play against the engine.

import assert from "node:assert/strict";
import { ask, scenario } from "./harness.js";

scenario("the engine answers White, and undo takes back both moves", {}, async (user) => {
  await user.startGame("White");
  await user.click("d6");
  await user.reaches(2);
  assert.match(await user.stones(), /^d6 [a-g][1-7]$/);
  await user.press("Undo");
  assert.equal(await user.stones(), "- -");
  await user.click("a1");
  await user.reaches(2);
  assert.equal((await user.history())[0], "a1");
});

scenario("the engine opens for Black", { rules: "three" }, async (user) => {
  await user.startGame("Black");
  await user.reaches(1);
  assert.match(await user.stones(), /^[a-c][1-3] -$/);
  await user.sees("#black.to-move", "You");
});

scenario("the engine finishes a won game", { position: "a1,a4,g7 b2,d2,e5 w" }, async (user) => {
  await user.startGame("Black", "Play from here");
  await user.sees("#headline", "White has won");
  assert.match((await user.history()).join(), /^g7-a7x..$/);
});

const ROUND = "a1-a4 g7-g4 a4-a1 g4-g7";
const REPEATED = { position: "a1,b2,c3 e5,f6,g7 w", moves: `${ROUND} ${ROUND}` };

scenario("a third repetition ends a game against the engine", REPEATED, async (user) => {
  await user.startGame("White", "Play from here");
  await user.sees("#verdict", /The game is drawn\s+The position has occurred three times/);
  await user.click("a1", "a4");
  assert.equal((await user.history()).length, 8);
  await user.press("Stop");
  await user.click("a1", "a4");
  assert.equal((await user.history()).length, 9);
});

scenario("the engine answers a move that is made again, or is clicked in the game", {}, async (user) => {
  await user.startGame("White");
  await user.click("d6");
  await user.reaches(2);
  const game = await user.history();
  await user.press("Undo");
  await user.click("d6");
  await user.reaches(2);
  await user.page.locator("#history button").first().click();
  await user.reaches(2);
  assert.deepEqual(await user.history(), game);
  await user.sees("#prompt", "White to place");
});

scenario("a reload keeps the opponent, the colour, the tab and the switch", {}, async (user) => {
  await user.press("Values", "switch");
  await user.startGame("Black");
  await user.reaches(1);
  await user.reload();
  await user.sees("#black.to-move", "You");
  await user.sees("#headline", "Values are hidden");
  assert(await user.page.getByRole("radio", { name: "Black" }).isChecked());
  await user.press("Play from here");
  await user.click((await user.history())[0] === "a1" ? "g7" : "a1");
  await user.reaches(3);
});

scenario("the engine plays on after a failed request", {}, async (user) => {
  await user.startGame("White");
  const restore = await user.cutOff("move");
  await user.click("d6");
  await user.sees("#failure", "The server does not answer");
  await user.sees("#black", "Engine");
  restore();
  await user.reaches(2);
  assert.deepEqual(await user.texts("#failure"), [""]);
});

scenario("a slow reply is not played into another position, and no click is the engine's", {}, async (user) => {
  await user.startGame("White");
  const release = await user.delay("move");
  await user.click("d6", "g7");
  assert.deepEqual(await user.history(), ["d6"]);
  await user.type("ArrowLeft");
  await user.click("a1");
  await release();
  await user.reaches(2);
  assert.match(await user.stones(), /^a1 [a-g][1-7]$/);
});

scenario("the user can resign, and Back takes that back", { moves: "a1 b2" }, async (user) => {
  await user.startGame("White", "Play from here");
  await user.press("Resign");
  await user.sees("#verdict", /Black has won\s+White has resigned/);
  assert.deepEqual(await user.history(), ["a1", "b2"]);
  await user.back();
  await user.click("g7");
  await user.reaches(4);
});

scenario("a reload that is slow keeps the game, though the engine replies meanwhile", {}, async (user) => {
  await user.startGame("White");
  await user.page.getByLabel("Level").selectOption("3");
  const slowly = (route) => setTimeout(() => route.continue(), 1500);
  await user.page.route(({ pathname }) => pathname === "/", slowly);
  await user.click("d6");
  await user.reload();
  await user.reaches(2);
  await user.sees("#match", "You are playing White");
  assert(await user.page.locator("#play").isVisible());
  assert.equal(await user.page.getByLabel("Level").inputValue(), "3");
});

const WIN_IN_ONE = { position: "a1,a4,g7 b2,d2,e5 w" };

scenario("to resign after Undo loses a game that was won", WIN_IN_ONE, async (user) => {
  await user.startGame("White", "Play from here");
  await user.click("g7", "a7", "b2");
  await user.sees("#headline", "White has won");
  await user.press("Undo");
  await user.press("Resign");
  await user.sees("#verdict", /Black has won\s+White has resigned/);
});

scenario("a review keeps a resignation, and a new game clears the review", { moves: "a1 b2" }, async (user) => {
  await user.startGame("White", "Play from here");
  await user.press("Resign");
  await user.press("Review", "tab");
  await user.press("Review the board’s game");
  await user.page.locator("#report").waitFor();
  await user.press("Last position");
  await user.sees("#prompt", "White has resigned");
  await user.press("Reset");
  assert(await user.page.locator("#report").isHidden());
});

scenario("a review that stops a game says so", { moves: "a1 b2" }, async (user) => {
  await user.startGame("White", "Play from here");
  await user.review("1. d6 f4");
  await user.sees("#toast", "The game against the engine has stopped");
});

scenario("the engine accepts a draw unless it is winning", { position: "d7,g1,g7 a4,a7,g4 w" }, async (user) => {
  await user.startGame("Black", "Play from here");
  await user.reaches(1);
  await user.press("Offer a draw");
  await user.sees("#toast", "The engine declines");
  await user.startGame("White");
  await user.press("Offer a draw");
  await user.sees("#verdict", /The game is drawn\s+Both sides agree/);
});

scenario("a drawn game ends after 100 plies without a capture", {}, async (user) => {
  const game = { rules: "nine,stones=4", position: "a1,b4,d5,g7 a7,d2,f4,g1 0 0 w" };
  const moves = [];
  const seen = new Set();
  for (let { position } = game; moves.length < 100; seen.add(position)) {
    const replies = (await ask("probe", { ...game, position })).moves;
    const quiet = replies.find(
      (reply) => reply.result === "draw" && !reply.move.includes("x") && !seen.has(reply.position),
    );
    moves.push(quiet.move);
    position = quiet.position;
  }
  await user.open(new URL(`?${new URLSearchParams({ ...game, moves: moves.join(" ") })}`, user.page.url()).href);
  await user.sees("#headline", "Draw");
  await user.startGame("White", "Play from here");
  await user.sees("#verdict", /The game is drawn\s+100 plies have gone by without a capture/);
});
