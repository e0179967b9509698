// Traps, levels and puzzles.

import assert from "node:assert/strict";
import { ask, scenario } from "./harness.js";

const DRAWN = { rules: "five,stones=4", moves: "a1 e5 a3" };

scenario("drawing moves show their traps when those come, and no row moves", DRAWN, async (user) => {
  const release = await user.delay("traps");
  await user.click("a5");
  const rows = await user.texts("#moves .row > :first-child");
  await user.page.locator("#moves .row").nth(1).focus();
  await release();
  await user.sees("#legend", "A trap is the chance");
  assert.deepEqual(await user.texts("#moves .row > :first-child"), rows);
  assert.deepEqual(await user.texts("#moves :focus > :first-child"), [rows[1]]);

  const { moves } = await ask("traps", { rules: DRAWN.rules, position: `${DRAWN.moves} a5` });
  const figure = `${Math.round(100 * moves[0].trap)}%`;
  assert.deepEqual(await user.texts(`[data-on="${moves[0].move}"]`), [figure]);
  assert.deepEqual(await user.texts(`[data-move="${moves[0].move}"] .value`), [figure]);
});

scenario("the engine plays at the chosen level, after a reload too", { rules: "three" }, async (user) => {
  await user.startGame("White");
  await user.page.getByLabel("Level").selectOption("2");
  await user.reload();
  const request = user.page.waitForRequest("**/api/move?*");
  await user.click("a1");
  assert.equal(new URL((await request).url()).searchParams.get("level"), "2");
  await user.reaches(2);
});

/** Has the page find a puzzle, always the same, and gives that. */
async function newPuzzle(user) {
  await user.page.route("**/api/puzzle?*", (route) => route.continue({ url: `${route.request().url()}&seed=1` }));
  await user.press("Puzzles", "tab");
  await user.press("New puzzle");
  const puzzle = await ask("puzzle", { rules: "five,stones=4", plies: "3..5", seed: "1" });
  await user.reaches(puzzle.game.length);
  return puzzle;
}

const play = (user, move) => user.click(...move.split(/[-x]/));

scenario("a puzzle is solved on the board, without values, across a wrong try and a reload", DRAWN, async (user) => {
  const { rules, game, position, solution } = await newPuzzle(user);
  await user.sees("#headline", `to win in ${(solution.length + 1) / 2} moves`);
  assert.deepEqual(await user.badges(), {});

  await play(user, (await ask("probe", { rules, position })).moves.at(-1).move);
  await user.sees("#headline", "That is not the solution");
  await user.press("Try again");
  await user.press("Hint");
  assert.equal(await user.page.locator("circle.better").getAttribute("data-hint"), solution[0].split("x")[0]);

  for (let ply = 0; ply < solution.length; ply += 2) {
    await play(user, solution[ply]);
    await user.reaches(game.length + Math.min(ply + 2, solution.length));
    if (ply === 0) await user.reload();
  }
  await user.sees("#headline", "Solved");
  assert.deepEqual(await user.history(), [...game, ...solution]);
});

scenario("undo in a puzzle takes back the reply too, and Back leads to the game before", DRAWN, async (user) => {
  const { game, solution } = await newPuzzle(user);
  await play(user, solution[0]);
  await user.reaches(game.length + 2);
  await user.type("ArrowLeft");
  await user.reaches(game.length);
  await user.back();
  assert.deepEqual(await user.history(), DRAWN.moves.split(" "));
});

scenario("neither Undo nor the moves before a puzzle show its answer", DRAWN, async (user) => {
  const { game } = await newPuzzle(user);
  await user.type("ArrowLeft", "Home");
  await user.reaches(game.length);
  await user.sees("#headline", "to win in");
  await user.page
    .locator("#history button")
    .nth(game.length - 2)
    .click();
  await user.settle();
  assert.deepEqual(await user.badges(), {});
});

scenario("an ending can be practised from a won position", {}, async (user) => {
  await user.press("Play", "tab");
  await user.page.getByLabel("The engine’s stones").selectOption("3");
  await user.press("Play a won position");
  await user.sees("#match", "You are playing White against the engine");
  await user.sees("#headline", "White wins");
  assert.deepEqual(
    (await user.stones()).split(" ").map((stones) => stones.split(",").length),
    [4, 3],
  );
});
