// The installed package, against the command.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { fromBytes, fromDirectory, fromUrl, open } from "morris-wasm";

const { MORRIS, MORRIS_DB, SCRATCH } = process.env;
const RULES = "nine,stones=4";
const POSITIONS = ["", "d6 f4 d2", "d6 f4 d2 b4 a1 g7 a7", "d7,g7,g1 a7,a4,g4 w", "a1,a4,d7,b2 b6,d6,g7,c3 b"];

const command = (...words) => JSON.parse(execFileSync(MORRIS, [...words, "--json", "--quiet"]));

const site = join(SCRATCH, "package-site");
command("site", site, "--rules", RULES, "--depth", "--puzzles", "0", "--package", "node_modules/morris-wasm");

/** How the host answers for a file, and for a range of it if one is asked for. */
const HOSTS = {
  sound: (response, file, range) => response.writeHead(range ? 206 : 200).end(range ?? file),
  "ignores ranges": (response, file) => response.end(file),
  "compresses ranges": (response, file, range) => {
    const packed = gzipSync(file);
    response.writeHead(range ? 206 : 200, { "Content-Encoding": "gzip" }).end(packed.subarray(0, range?.length));
  },
  "cuts ranges short": (response, file, range) => HOSTS.sound(response, file, range?.subarray(1)),
  "gives an error": (response) => response.writeHead(503).end(),
  "gives too few bytes": (response, file, range) => HOSTS.sound(response, file.subarray(1), range?.subarray(1)),
  "gives other bytes": (response, file, range) => HOSTS.sound(response, flipped(file), range && flipped(range)),
};
const flipped = (bytes) => bytes.map((byte) => byte ^ 4);

let behaviour = HOSTS.sound;
let served = 0;
const host = createServer((request, response) => {
  // As S3 does.
  const path = decodeURIComponent(request.url.replaceAll("+", " "));
  const file = readFileSync(join(site, path));
  const [, first, last] = request.headers.range?.match(/(\d+)-(\d+)/) ?? [];
  const range = first === undefined ? undefined : file.subarray(Number(first), Number(last) + 1);
  served += range?.length ?? 0;
  behaviour(response, file, range);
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

test("a game needs no tables, ends by repetition, and survives an illegal move", async () => {
  const round = "a1-a4 g7-g4 a4-a1 g4-g7";
  const game = await (await open()).game({ rules: "nine,stones=3", moves: `a1 g7 b2 f6 c3 e5 ${round} ${round}` });
  assert.deepEqual([game.reason, game.winner, game.legalMoves, game.clock], ["repetition", null, [], 8]);
  assert.equal(await game.undo(), "g4-g7");
  await assert.rejects(game.play("a1-a4"), { kind: "input" });
  assert.deepEqual([game.reason, game.toMove, game.stones("black")], [null, "black", ["e5", "f6", "g4"]]);
  assert(game.legalMoves.includes(await game.choose({ level: 5 })));
  await assert.rejects(game.choose({ level: 6 }), { kind: "missing" });
});

test("a move without time to think keeps the result", async () => {
  for (const position of POSITIONS) {
    const { result } = await local.move({ position, milliseconds: 0 });
    assert.equal(result, (await local.probe({ position })).result);
  }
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

/** Probes through a host that behaves so, once the site is open. */
async function probeWhile(remote, how) {
  behaviour = HOSTS[how];
  const probes = POSITIONS.map((position) => remote.probe({ position }));
  await Promise.allSettled(probes);
  behaviour = HOSTS.sound;
  return Promise.all(probes);
}
const expected = await Promise.all(POSITIONS.map((position) => local.probe({ position })));

for (const how of ["ignores ranges", "compresses ranges", "cuts ranges short"]) {
  test(`a host that ${how} gives the same values`, async () => {
    assert.deepEqual(await probeWhile(await open(await fromUrl(url)), how), expected);
  });
}

for (const [how, kind, message] of [
  ["gives an error", "io", /status 503/],
  ["gives too few bytes", "io", /bytes, and not/],
  ["gives other bytes", "damaged", /is damaged/],
]) {
  test(`a host that ${how} is named, and works again once it is mended`, async () => {
    const remote = await open(await fromUrl(url));
    behaviour = HOSTS[how];
    await assert.rejects(remote.probe({ position: POSITIONS[4] }), { kind, message });
    assert.deepEqual(await probeWhile(remote, "sound"), expected);
  });
}

test("one failed range does not end the use of ranges", async () => {
  const tables = await fromUrl(url);
  const range = { name: "board24/4-4.results", offset: 200, length: 10 };
  await tables.read(range);
  behaviour = (response, file, part) => (part ? response.writeHead(503).end() : response.end(file));
  assert((await tables.read(range)).bytes.length > range.length);
  behaviour = HOSTS.sound;
  assert.equal((await tables.read(range)).bytes.length, range.length);
});

test("a host that falls silent within a file is given up, and a slow one is not", async ({ mock }) => {
  const index = Buffer.from(JSON.stringify({ tables: { letters: 10 } }));
  /** @type {ReadableStreamDefaultController} */
  let body;
  mock.timers.enable({ apis: ["setTimeout"] });
  mock.method(globalThis, "fetch", async (_, { signal }) => {
    signal.addEventListener("abort", () => body.error(signal.reason));
    return new Response(new ReadableStream({ start: (controller) => (body = controller) }));
  });
  const wait = async (seconds) => {
    await setImmediate();
    mock.timers.tick(1000 * seconds);
  };

  const slow = fromUrl(url);
  for (const byte of index) {
    await wait(20);
    body.enqueue(Uint8Array.of(byte));
  }
  body.close();
  assert.deepEqual((await slow).files, { letters: 10 });

  const silent = fromUrl(url);
  body.enqueue(index.subarray(0, 5));
  await wait(40);
  await assert.rejects(silent, { kind: "io", message: /site.json: the host has stopped answering/ });
});

test("a range may lie in several parts", async () => {
  const digest = "0123456789abcdef";
  mkdirSync(join(site, "cut/parts", digest), { recursive: true });
  for (const [number, part] of ["abcd", "efgh", "ij"].entries()) {
    writeFileSync(join(site, "cut/parts", digest, `${number}.bin`), part);
  }
  const index = { tables: { letters: 10 }, digests: { letters: digest }, part_bytes: 4 };
  writeFileSync(join(site, "cut/site.json"), JSON.stringify(index));
  const { offset, bytes } = await (await fromUrl(`${url}/cut`)).read({ name: "letters", offset: 3, length: 6 });
  assert.deepEqual([offset, Buffer.from(bytes).toString()], [3, "defghi"]);
});

test("a site of the first release is read as it is", async () => {
  mkdirSync(join(site, "first"));
  symlinkSync(MORRIS_DB, join(site, "first/tables"));
  const { files } = await fromDirectory(MORRIS_DB);
  writeFileSync(join(site, "first/site.json"), JSON.stringify({ rules: RULES, tables: files, morris: "0.1.0" }));
  assert.deepEqual(await probeWhile(await open(await fromUrl(`${url}/first`)), "sound"), expected);
  await assert.rejects(probeWhile(await open(await fromUrl(`${url}/first`)), "ignores ranges"), { kind: "host" });
});

test("of a directory, only ranges are read", async () => {
  const tables = await fromDirectory(MORRIS_DB);
  const opened = new Set();
  let read = 0;
  const readNow = (name, offset, target) => {
    opened.add(name);
    read += target.length;
    return tables.readNow(name, offset, target);
  };
  const counted = await open({ ...tables, readNow, read: assert.fail }, { rules: RULES });
  const [{ plies }] = await counted.batch({ positions: [POSITIONS[3]] });
  assert.equal(plies, expected[3].plies);
  const whole = [...opened].reduce((sum, name) => sum + tables.files[name], 0);
  assert(0 < read && read < whole / 2, `${read} of ${whole} bytes`);
});

test("a request can be called off", async () => {
  await assert.rejects(local.probe({}, AbortSignal.abort()), { name: "AbortError" });
});
