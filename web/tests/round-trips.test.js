// What the engine waits for on a site.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { fromUrl, open } from "morris-wasm";

const { MORRIS, SCRATCH } = process.env;

const site = join(SCRATCH, "round-trips-site");
const options = ["--rules", "six", "--db", join(SCRATCH, "round-trips-tables"), "--quiet"];
execFileSync(MORRIS, ["solve", ...options]);
execFileSync(MORRIS, ["site", site, "--puzzles", "0", "--package", "node_modules/morris-wasm", ...options]);

/** The site's tables in memory. Reads give no more than they are asked for, so each new piece takes one. */
async function countedTables(mock) {
  mock.method(globalThis, "fetch", async (url) => new Response(await readFile(join(site, new URL(url).pathname))));
  const tables = await fromUrl("http://127.0.0.1/");
  const files = {};
  for (const [name, length] of Object.entries(tables.files)) {
    files[name] = (await tables.read({ name, offset: 0, length })).bytes;
  }
  const { heads } = JSON.parse(await readFile(join(site, "site.json")));
  let waiting = 0;
  const counted = {
    ...tables,
    roundTrips: 0,
    async read({ name, offset, length }) {
      if (waiting++ === 0) counted.roundTrips++;
      await setImmediate();
      waiting--;
      return { offset, bytes: files[name].subarray(offset, Math.max(offset + length, heads[name])) };
    },
  };
  return counted;
}

test("the engine finishes a win, and no move takes more than two round trips after the values", async ({ mock }) => {
  const tables = await countedTables(mock);
  for (const position of ["c1,c4,d2,d3 a3,a5,b4,c5 2 2 w", "b4,c2,c5,d4,e3,e5 a3,a5,c4,d3,e1 0 0 w"]) {
    const game = await (await open(tables)).game({ position });
    for (let seed = 0; game.reason === null; seed++) {
      const visitor = await open(tables);
      const moves = game.moves.join(" ");
      await visitor.probe({ position: (await visitor.board({ position, moves })).position });
      tables.roundTrips = 0;
      const { move } = await visitor.move({ position, moves, seed });
      assert(tables.roundTrips <= 2, `${tables.roundTrips} in ${position} after ${moves}`);
      await game.play(move);
    }
    assert.equal(game.winner, "white");
  }
});
