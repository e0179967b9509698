// A server and a browser for each file of tests, and a page for each test. `.ci/page` sets the environment.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { promisify } from "node:util";
import { chromium, firefox } from "playwright-core";
import { User } from "./user.js";

const { MORRIS, CHROMIUM, FIREFOX } = process.env;
assert(MORRIS && (CHROMIUM || FIREFOX), "run these tests with .ci/page");

/** @type {import("node:child_process").ChildProcess[]} */
const servers = [];
const stopServers = () => servers.forEach((server) => server.kill());
process.on("exit", stopServers);

/**
 * @param {...string} options
 * @returns {Promise<string>} the address of a new server, which lasts as long as this file's tests
 */
export async function serve(...options) {
  const server = spawn(MORRIS, ["serve", "--port", "0", "--json", "--quiet", ...options], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  servers.push(server);
  const [greeting] = await once(createInterface(server.stdout), "line");
  return JSON.parse(greeting).url;
}

/**
 * @param {...string} words
 * @returns {Promise<string>} what the command prints
 */
export async function morris(...words) {
  return (await promisify(execFile)(MORRIS, words)).stdout;
}

const url = await serve("--rules", "nine,stones=4");
const browser = await (FIREFOX
  ? firefox.launch({ executablePath: FIREFOX, channel: "moz-firefox" })
  : chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] }));

after(async () => {
  await browser.close();
  stopServers();
});

const DESKTOP = { width: 1280, height: 800 };

/** @type {string[]} what has gone wrong in the page during the current test */
const faults = [];

/**
 * @param {import("playwright-core").BrowserContextOptions} device
 * @returns {Promise<import("playwright-core").Page>}
 */
async function newPage(device) {
  const page = await browser.newPage(device);
  page.setDefaultTimeout(30_000);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => request.url().startsWith("http://127.0.0.1:") || faults.push(request.url()));
  page.on("console", (message) => {
    const refusal = message.location().url.includes("/api/");
    if (message.type() === "error" && !refusal) faults.push(message.text());
  });
  return page;
}

/**
 * A new tab costs more than most tests, so they share one. Only a reload finds what an earlier page has kept.
 * @type {import("playwright-core").Page | undefined}
 */
let sharedPage;

/**
 * A test of a freshly opened page. It fails too if the page throws, breaks its policy or asks another host.
 * @param {string} name
 * @param {Record<string, string>} query of the page's address
 * @param {(user: User) => Promise<void>} body
 * @param {import("playwright-core").BrowserContextOptions} device
 */
export function scenario(name, query, body, device = {}) {
  const skip = Boolean(FIREFOX && device.hasTouch) && "only Chromium can be driven by touch";
  test(name, { skip }, async () => {
    const page = device.hasTouch ? await newPage(device) : (sharedPage ??= await newPage({}));
    await page.setViewportSize(device.viewport ?? DESKTOP);
    const user = new User(page);
    try {
      await user.open(`${url}?${new URLSearchParams(query)}`);
      await body(user);
    } finally {
      await page.goto("about:blank");
      await page.unrouteAll();
      assert.deepEqual(faults.splice(0), []);
    }
  });
}

/**
 * Opens any address in a browser that has kept nothing. It fails if the page throws, but not if a download does.
 * @param {string} address
 * @param {(user: User) => Promise<void>} body
 */
export async function visit(address, body) {
  const context = await browser.newContext({ viewport: DESKTOP });
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.stack));
  const user = new User(page);
  try {
    await user.open(address);
    await body(user);
  } finally {
    await context.close();
    assert.deepEqual(faults.splice(0), []);
  }
}

/**
 * @param {string} route
 * @param {Record<string, string>} query
 * @returns {Promise<any>} what the API answers, to compare the page with
 */
export async function ask(route, query) {
  const response = await fetch(`${url}api/${route}?${new URLSearchParams(query)}`);
  assert.equal(response.status, 200);
  return response.json();
}
