// The engine's speed on one thread: the site's module in Chromium, beside the native program.
// After scripts/site: NARABE_BIN=../target/release/narabe npm run bench:engine

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { loadavg } from "node:os";
import { promisify } from "node:util";

import { chromium } from "@playwright/test";

import { launchOptions } from "../tests/programs.js";
import { benchNodes, moduleUrls } from "../tests/wasm-module.js";

const ROUNDS = 5;
const DEPTH = 14;
/** Enough for V8 to compile the hot functions with its optimising compiler. */
const WARM_UP_DEPTH = 10;

/** @typedef {{ nodes: number, seconds: number }} Run The seconds are CPU time. */

/**
 * @param {string} narabe
 * @returns {Promise<Run>}
 */
async function native(narabe) {
  const timed = `TIMEFORMAT="%U %S"; time "$0" bench --depth ${DEPTH} --json`;
  const env = { ...process.env, LC_ALL: "C" };
  const { stdout, stderr } = await promisify(execFile)("bash", ["-c", timed, narabe], { env });
  const [user, system] = stderr.split(" ").map(Number);
  return { nodes: JSON.parse(stdout).nodes, seconds: user + system };
}

/**
 * Loads and warms the module, and gives the function that times it.
 * @param {import("@playwright/test").Page} page
 * @returns {Promise<() => Promise<Run>>}
 */
async function inChromium(page) {
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Performance.enable");
  const cpuTime = async () => {
    const { metrics } = await devTools.send("Performance.getMetrics");
    return Number(metrics.find((metric) => metric.name === "ThreadTime")?.value);
  };
  const { script, module, network } = moduleUrls();
  await page.evaluate(benchNodes, { script, module, network, depth: WARM_UP_DEPTH });
  return async () => {
    const start = await cpuTime();
    // The script keeps its instance, so the module is not sent again.
    const nodes = await page.evaluate(benchNodes, { script, module: "", depth: DEPTH });
    return { nodes, seconds: (await cpuTime()) - start };
  };
}

/** @param {Run} run */
const speed = (run) => `${(run.nodes / run.seconds / 1000).toFixed(0)}k`;

/** @param {number} share */
const percent = (share) => `${(100 * share).toFixed(0)}%`;

const narabe = process.env.NARABE_BIN;
if (!narabe) throw new Error("set NARABE_BIN to a release build of narabe");
const browser = await chromium.launch(launchOptions);
try {
  console.log(`Chromium ${browser.version()}, load average ${loadavg()[0].toFixed(1)}`);
  const wasm = await inChromium(await browser.newPage());
  const shares = [];
  for (let round = 0; round < ROUNDS; round++) {
    // The two run at once, so that any other load falls on both alike.
    /** @type {[Run, Run]} */
    const [inNative, inWasm] = await Promise.all([native(narabe), wasm()]);
    assert.equal(inWasm.nodes, inNative.nodes, "the node counts differ");
    shares.push(inNative.seconds / inWasm.seconds);
    const speeds = `native ${speed(inNative)}, Chromium ${speed(inWasm)}`;
    console.log(`${inWasm.nodes} nodes; a second of CPU time: ${speeds}`);
  }
  shares.sort((a, b) => a - b);
  const range = `${percent(shares[0])} to ${percent(shares[ROUNDS - 1])}`;
  console.log(`Chromium's share of native: median ${percent(shares[ROUNDS >> 1])}, ${range}`);
} finally {
  await browser.close();
}
