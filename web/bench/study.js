// How quick a large library is to edit. It runs behind NARABE_BIN if that is set, and otherwise on
// the static site in target/site: npm run bench:study

import { chromium, expect } from "@playwright/test";

import { FileHost } from "../tests/file-host.js";
import { Server, launchOptions } from "../tests/programs.js";
import { Visitor } from "../tests/visitor.js";
import { spread } from "./figures.js";

/** Each position has so many moves, to this depth: 1,111,110 in all. */
const WIDTH = 10;
const DEPTH = 6;
const ROUNDS = 9;

const patiently = expect.configure({ timeout: 120_000 });

/**
 * Each move's row is its depth, so that no line repeats a point.
 * @returns {string}
 */
function variations(depth = 0) {
  if (depth === DEPTH) return "";
  const rest = variations(depth + 1);
  const columns = [..."abcdefghijklmno"].slice(0, WIDTH);
  return columns.map((x) => `(;${"BW"[depth % 2]}[${x}${"acegik"[depth]}]${rest})`).join("");
}

/**
 * Runs in the page: the time from a keystroke in the comment, or from Ctrl+Z, until the tree shows it.
 * @param {string | null} text
 */
async function timeChange(text) {
  const box = /** @type {HTMLTextAreaElement} */ (document.querySelector(".notes textarea"));
  const start = performance.now();
  if (text === null) dispatchEvent(new KeyboardEvent("keydown", { key: "z", ctrlKey: true }));
  else Object.assign(box, { value: text }).dispatchEvent(new Event("input"));
  while ((document.querySelector(".comment")?.textContent ?? null) !== text) {
    await new Promise(requestAnimationFrame);
  }
  return performance.now() - start;
}

const host = await (process.env.NARABE_BIN ? new Server() : new FileHost()).start();
const browser = await chromium.launch(launchOptions);
try {
  const page = await browser.newPage({ locale: "en-US" });
  const you = new Visitor(page, host);
  /** @param {() => Promise<unknown>} action */
  const secondsToShow = async (action) => {
    const start = performance.now();
    await action();
    await patiently(page.locator(".heading h2")).toHaveText("library");
    return `${((performance.now() - start) / 1000).toFixed(1)} s`;
  };
  const library = `(;GM[4]${variations()})`;
  await page.goto(`${host.url}#study`);
  await patiently(page.locator(".heading")).toBeVisible();
  const opening = await secondsToShow(() => you.upload("library.sgf", library));
  console.log(`Opening and saving ${(library.length / 1e6).toFixed(1)} MB: ${opening}`);

  const [typing, undoing] = [/** @type {number[]} */ ([]), /** @type {number[]} */ ([])];
  for (let round = 0; round < ROUNDS; round += 1) {
    typing.push(await page.evaluate(timeChange, "a"));
    undoing.push(await page.evaluate(timeChange, null));
  }
  console.log(`A keystroke, until it is saved and shown: ${spread(typing)}`);
  console.log(`Undo: ${spread(undoing)}`);
  console.log(`A reload: ${await secondsToShow(() => page.reload())}`);
} finally {
  await browser.close();
  await (host instanceof Server ? host.dispose() : host.stop());
}
