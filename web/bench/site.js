// The static site on a slow phone, how fast it stops thinking, and its memory after long use.
// Linux only: scripts/site target/site, and then npm run bench:site

import { readFileSync } from "node:fs";
import { loadavg } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium, expect } from "@playwright/test";

import { FileHost, compressed } from "../tests/file-host.js";
import { launchOptions } from "../tests/programs.js";
import { Visitor } from "../tests/visitor.js";
import { spread } from "./figures.js";

/** @typedef {import("@playwright/test").Browser} Browser */

const VISITS = 5;
const STOPS = 9;
/** At six minutes a game with its review, this is an hour's worth. */
const GAMES = 10;
const BYTES_PER_MS = 10e6 / 8 / 1000;
const BURST_BYTES = 64_000;
const ROUND_TRIP_MS = 20;
const SLOWDOWN = 4;
/** The engine finds no win here, and so goes on thinking. */
const EVEN_POSITION = "#study?moves=b2,n14,n2,b14";
const PHONE = { viewport: { width: 390, height: 844 }, locale: "en-US" };

const patiently = expect.configure({ timeout: 120_000 });

/** A host behind one slow line, which its answers share. */
async function slowHost() {
  const host = new FileHost();
  const line = { bytes: 0, freeAt: 0 };
  host.deliver = async (response, content) => {
    const body = compressed(response, content);
    await sleep(ROUND_TRIP_MS);
    for (let sent = 0; sent < body.length; sent += BURST_BYTES) {
      const burst = body.subarray(sent, sent + BURST_BYTES);
      line.bytes += burst.length;
      line.freeAt = Math.max(line.freeAt, performance.now()) + burst.length / BYTES_PER_MS;
      await sleep(line.freeAt - performance.now());
      response.write(burst);
    }
    response.end();
  };
  return { host: await host.start(), line };
}

/**
 * The ids of the browser's page processes.
 * @param {Browser} browser
 */
async function renderers(browser) {
  const devTools = await browser.newBrowserCDPSession();
  const { processInfo } = await devTools.send("SystemInfo.getProcessInfo");
  return processInfo.filter((it) => it.type === "renderer").map((it) => it.id);
}

/**
 * Lets processes run for only a share of the time. DevTools' own throttle leaves workers alone.
 * @param {number[]} ids
 * @param {AbortSignal} signal
 */
async function slowDown(ids, signal) {
  /** @param {string} name */
  const tell = (name) => {
    for (const id of ids) {
      try {
        process.kill(id, name);
      } catch {
        // A spare renderer has ended.
      }
    }
  };
  while (!signal.aborted) {
    const began = performance.now();
    await sleep(3);
    tell("SIGSTOP");
    await sleep((SLOWDOWN - 1) * (performance.now() - began));
    tell("SIGCONT");
  }
}

/** Runs in the page: plays the centre as soon as it can, and marks each stone's arrival. */
function playAtOnce() {
  /** @param {string} name @param {string} selector */
  const mark = (name, selector) =>
    !performance.getEntriesByName(name).length &&
    document.querySelector(selector) &&
    performance.mark(name);
  new MutationObserver(() => {
    if (mark("live", ".board.live")) {
      setTimeout(() => {
        const board = /** @type {HTMLElement} */ (document.querySelector(".board"));
        board.focus();
        for (const key of ["h", "8", "Enter"]) {
          board.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        }
      });
    }
    mark("stone", ".stones .black");
    mark("answer", ".stones .white");
  }).observe(document, { childList: true, subtree: true });
}

/** @param {Browser} browser */
async function firstVisits(browser) {
  const visits = [];
  for (let visit = 0; visit < VISITS; visit++) {
    const { host, line } = await slowHost();
    const page = await browser.newPage(PHONE);
    await page.addInitScript(playAtOnce);
    // This gives the site its process. The host allows no caching.
    await page.goto(`${host.url}icon.svg`);
    await sleep(1000);
    line.bytes = 0;
    const ending = new AbortController();
    const slowed = slowDown(await renderers(browser), ending.signal);
    try {
      await page.evaluate((url) => void (location.href = url), host.url);
      await page.locator(".stones .white").waitFor();
    } finally {
      ending.abort();
      await slowed;
    }
    const { bytes } = line;
    const [stone, answer] = await page.evaluate(() =>
      ["stone", "answer"].map((name) => performance.getEntriesByName(name)[0].startTime),
    );
    visits.push({ stone, answer, bytes });
    await page.close();
    await host.stop();
  }
  console.log(`first stone: ${spread(visits.map((it) => it.stone))}`);
  console.log(`the computer's answer: ${spread(visits.map((it) => it.answer))}`);
  console.log(`sent before it: ${(Math.max(...visits.map((it) => it.bytes)) / 1e6).toFixed(2)} MB`);
}

/**
 * From a click on Move now to the computer's stone.
 * @param {Visitor} you
 */
async function moveNow(you) {
  const waits = [];
  for (let stop = 0; stop < STOPS; stop++) {
    await you.visit(EVEN_POSITION);
    await you.press("Play from here");
    await you.choose("Level", "10");
    await you.choose("Colour", "White");
    await you.press("Start the game");
    const wait = you.button("Move now").evaluate(async (button) => {
      await new Promise((resolve) => setTimeout(resolve, 400 + 100 * Math.random()));
      const hasMoved = () => document.querySelectorAll(".stones .stone").length > 4;
      if (hasMoved()) throw new Error("the computer moved by itself");
      const began = performance.now();
      /** @type {HTMLElement} */ (button).click();
      while (!hasMoved()) await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - began;
    });
    waits.push(await wait);
  }
  console.log(`Move now: ${spread(waits)}`);
}

/**
 * From the key that stops an analysis until its worker is free.
 * @param {Visitor} you
 */
async function stopAnalysis(you) {
  const { page } = you;
  const waits = [];
  await you.visit(EVEN_POSITION);
  await you.tab("Analysis");
  for (let stop = 0; stop < STOPS; stop++) {
    await page.keyboard.press("e");
    await sleep(1000 + 100 * Math.random());
    // A worker answers only between jobs.
    const workers = page.workers().filter((worker) => worker.url().endsWith("job-worker.js"));
    const freed = Promise.all(workers.map((worker) => worker.evaluate(() => Date.now())));
    await sleep(100);
    const began = await page.evaluate(() => {
      const now = Date.now();
      dispatchEvent(new KeyboardEvent("keydown", { key: "e" }));
      return now;
    });
    const wait = Math.max(...(await freed)) - began;
    if (wait < 0) throw new Error("the analysis was not running");
    waits.push(wait);
  }
  console.log(`Stop: ${spread(waits)}`);
}

/**
 * The most that any of these processes has to itself, in MB.
 * @param {number[]} ids
 */
function largestMemory(ids) {
  const sizes = ids.map((id) =>
    readFileSync(`/proc/${id}/status`, "utf8").match(/RssAnon:\s*(\d+)/),
  );
  return Math.round(Math.max(...sizes.map((size) => Number(size?.[1]))) / 1024);
}

/**
 * Each game has two computers play, all four explain, a review, and five seconds of analysis.
 * @param {Visitor} you
 * @param {Browser} browser
 */
async function longUse(you, browser) {
  const { page } = you;
  await you.visit();
  const ids = await renderers(browser);
  let peak = 0;
  const sampling = setInterval(() => (peak = Math.max(peak, largestMemory(ids))), 100).unref();
  for (let game = 0; game < GAMES; game++) {
    await you.goTo("Play");
    await you.tab("Game");
    await you.newGame({ Opponent: "Engine", Level: "4" }, { "Played by": "Experience" });
    await patiently(you.stones.nth(3)).toBeVisible();
    await you.tab("See why");
    await sleep(2000);
    await you.tab("Game");
    await you.button("Review").click({ timeout: 120_000 });
    await patiently(page.locator(".scores")).toBeVisible();
    await you.tab("Analysis");
    for (const key of ["Home", "ArrowRight", "ArrowRight", "e"]) await page.keyboard.press(key);
    await patiently(you.board.locator(".chance").first()).toBeVisible();
    await sleep(5000);
    await page.keyboard.press("e");
  }
  clearInterval(sampling);
  await sleep(15_000);
  console.log(`the tab after ${GAMES} games: ${largestMemory(ids)} MB; at its peak ${peak} MB`);
}

const host = await new FileHost().start();
const browser = await chromium.launch(launchOptions);
/** @param {(you: Visitor, browser: Browser) => Promise<void>} measure */
async function inNewTab(measure) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: "en-US" });
  await measure(new Visitor(page, host), browser);
  await page.close();
}
const MEASURES = {
  phone: () => firstVisits(browser),
  stop: () => inNewTab(moveNow).then(() => inNewTab(stopAnalysis)),
  memory: () => inNewTab(longUse),
};
try {
  console.log(`load average: ${loadavg()[0].toFixed(1)}`);
  const wanted = process.argv.slice(2);
  for (const [name, measure] of Object.entries(MEASURES)) {
    if (wanted.length === 0 || wanted.includes(name)) await measure();
  }
} finally {
  await browser.close();
  await host.stop();
}
