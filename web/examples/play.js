// Plays a whole game between two levels that need no tables.

import { open } from "morris-wasm";

// Levels above 5 need tables, as in `open(await fromDirectory("tables"))`.
const morris = await open();
const game = await morris.game({ rules: "nine" });
while (!game.reason) {
  const move = await game.choose({ level: game.toMove === "white" ? 5 : 2, seed: 7 });
  console.log(`${move} of ${game.legalMoves.length} moves`);
  await game.play(move);
}

for (const side of /** @type {const} */ (["white", "black"])) {
  const verdict = game.winner === side ? ", and wins" : "";
  console.log(`${side} has ${game.stones(side)} and ${game.hand(side)} in hand${verdict}`);
}
console.log(`the reason: ${game.reason}`);
