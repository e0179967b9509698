// The installed package, against the command.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { fromBytes, fromDirectory, fromUrl, open } from "morris-wasm";

const { MORRIS, MORRIS_DB, SCRATCH } = process.env;
const RULES = "nine,stones=4";
const POSITIONS = ["", "d6 f4 d2", "d6 f4 d2 b4 a1 g7 a7", "d7,g7,g1 a7,a4,g4 w", "a1,a4,d7,b2 b6,d6,g7,c3 b"];

const command = (...words) => JSON.parse(execFileSync(MORRIS, [...words, "--json", "--quiet"]));

const site = join(SCRATCH, "package-site");
command("site", site, "--rules", RULES, "--depth", "--puzzles", "0", "--package", "node_modules/morris-wasm");

/** What the host does to the bytes of a range, or null if it ignores ranges. */
let tamper = (bytes) => bytes;
let served = 0;
const host = createServer((request, response) => {
  const file = readFileSync(join(site, decodeURIComponent(request.url)));
  const [, first, last] = request.headers.range?.match(/(\d+)-(\d+)/) ?? [];
  if (first === undefined || !tamper) return response.end(file);
  const range = tamper(file.subarray(Number(first), Number(last) + 1));
  served += range?.length ?? 0;
  response.writeHead(range ? 206 : 503).end(range);
}).listen(0, "127.0.0.1");
await once(host, "listening");
after(() => host.close().closeAllConnections());
const url = `http://127.0.0.1:${host.address().port}`;

const local = await open(await fromDirectory(MORRIS_DB), { rules: RULES });

test("a directory and a site give the command's probes", async () => {
  const remote = await open(await fromUrl(url));
  for (const position of POSITIONS) {
    const expected = command("probe", "--rules", RULES, position);
    assert.deepEqual(await local.probe({ position }), expected);
    assert.deepEqual(await remote.probe({ position }), expected);
  }
});

test("requests at the same time share what is fetched, and a repeated one fetches nothing", async () => {
  const cost = async (requests) => {
    const remote = await open(await fromUrl(url));
    const before = served;
    await Promise.all(Array.from({ length: requests }, () => remote.probe({ position: POSITIONS[4] })));
    await remote.probe({ position: POSITIONS[4] });
    return served - before;
  };
  const alone = await cost(1);
  assert(alone > 0);
  assert.equal(await cost(4), alone);
});

test("the opponent wins as fast as the line does", async () => {
  const position = POSITIONS[3];
  const line = await local.line({ position });
  assert.deepEqual(line, command("line", "--rules", RULES, position));
  const moves = [];
  while (!(await local.board({ position, moves: moves.join(" ") })).end) {
    moves.push((await local.move({ position, moves: moves.join(" "), seed: 1 })).move);
  }
  assert.equal(moves.length, line.plies);
});

test("the rules need no tables, and a probe names the table that it lacks", async () => {
  const bare = await open();
  assert.equal((await bare.board({ moves: "d6" })).steps.length, 23);
  await assert.rejects(bare.probe(), { kind: "missing", message: /table 0-0\+9-9 of nine is missing/ });
});

test("bad input is named", async () => {
  await assert.rejects(open(undefined, { rules: "ten" }), { kind: "input", message: /ten/ });
  await assert.rejects(local.probe({ position: "d6 d6" }), { kind: "input", message: /d6/ });
  await assert.rejects(local.probe({ rule: "six" }), { kind: "input", message: /unknown field `rule`/ });
  await assert.rejects(local.probe("d6"), TypeError);
  const [good, bad] = await local.batch({ positions: [POSITIONS[3], "z9"] });
  assert.deepEqual([good.plies, bad.error.kind], [25, "input"]);
});

test("bytes are checked", async () => {
  const name = "board24/3-3.results";
  const bytes = readFileSync(join(MORRIS_DB, name));
  const ask = async () => (await open(fromBytes({ [name]: bytes }))).batch({ positions: [POSITIONS[3]] });
  assert.equal((await ask())[0].result, "win");
  bytes.fill(1, 400);
  assert.match((await ask())[0].error.message, /3-3.results" is damaged: block \d+: it fails its checksum/);
});

for (const [fault, kind, message, change] of [
  ["no ranges", "host", /does not serve HTTP ranges/, null],
  ["an error", "io", /status 503/, () => undefined],
  ["too few bytes", "io", /were asked for/, (bytes) => bytes.subarray(1)],
  ["other bytes", "damaged", /is damaged/, (bytes) => bytes.map((byte) => byte ^ 4)],
]) {
  test(`a host that gives ${fault} is named, and works again once it is mended`, async () => {
    const remote = await open(await fromUrl(url));
    const sound = tamper;
    tamper = change;
    await assert.rejects(remote.probe({ position: POSITIONS[4] }), { kind, message }).finally(() => (tamper = sound));
    assert.deepEqual(await remote.probe({ position: POSITIONS[4] }), await local.probe({ position: POSITIONS[4] }));
  });
}

test("a request can be called off", async () => {
  await assert.rejects(local.probe({}, AbortSignal.abort()), { name: "AbortError" });
});
