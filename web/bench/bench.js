// How fast the page opens and answers, and how the server bears many games at once.
// Run it on a release build: NARABE_BIN=../target/release/narabe npm run bench

import { existsSync, readFileSync } from "node:fs";
import { loadavg } from "node:os";

import { chromium } from "@playwright/test";

import { Server, launchOptions } from "../tests/programs.js";
import { Visitor } from "../tests/visitor.js";
import { spread } from "./figures.js";

const LOADS = 9;
const GAMES = 50;
const ROUNDS = 3;

/**
 * From the start of navigation until a frame shows a board that takes a click, with no cache.
 * Japanese is the largest language.
 * @param {import("@playwright/test").Page} page
 * @param {string} url
 */
async function opening(page, url) {
  const devTools = await page.context().newCDPSession(page);
  await page.addInitScript(() => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector(".board.live")) return;
      observer.disconnect();
      setTimeout(() => performance.mark("usable"));
    }).observe(document, { childList: true, subtree: true });
  });
  const loads = [];
  for (let load = 0; load < LOADS; load++) {
    await page.goto("about:blank");
    await devTools.send("Network.clearBrowserCache");
    // The browser is left alone before and during the load, so that only the load is timed.
    await page.waitForTimeout(1000);
    await page.goto(url, { waitUntil: "commit" });
    await page.waitForTimeout(1000);
    await page.waitForFunction(() => performance.getEntriesByName("usable").length);
    loads.push(
      await page.evaluate(() => {
        const files = /** @type {PerformanceResourceTiming[]} */ (
          performance.getEntries().filter((entry) => "transferSize" in entry)
        );
        const bytes = files.reduce((sum, file) => sum + file.transferSize, 0);
        return { millis: performance.getEntriesByName("usable")[0].startTime, bytes };
      }),
    );
  }
  const size = Math.max(...loads.map((it) => it.bytes)) / 1000;
  console.log(`page usable: ${spread(loads.map((it) => it.millis))}; ${size.toFixed(0)} KB`);
}

/**
 * Whether each clicked stone is in the first frame after its click.
 * @param {Visitor} you
 */
async function clicks(you) {
  await you.page.evaluate(() => {
    const count = () => document.querySelectorAll(".stones .black").length;
    addEventListener("click", () => {
      const before = count();
      const start = performance.now();
      requestAnimationFrame(() =>
        performance.measure("click", { start, detail: count() > before }),
      );
    });
  });
  for (const point of ["a1", "o1", "a15", "o15"]) await you.play(point);
  const frames = await you.page.evaluate(() =>
    performance.getEntriesByName("click").map((entry) => ({
      millis: entry.duration,
      isDrawn: /** @type {PerformanceMeasure} */ (entry).detail,
    })),
  );
  const drawn = frames.filter((it) => it.isDrawn).length;
  console.log(
    `stones in the next frame: ${drawn} of ${frames.length}; ${spread(frames.map((it) => it.millis))}`,
  );
}

/**
 * Runs in the page: whole games at once, each on a connection of its own, moving without delay.
 * @param {number} games
 */
async function playMany(games) {
  const guests = ["engine:1", "engine:2", "engine:3", "minimax:2", "experience:2", "wintable"];
  const variant = { rule: "gomoku", width: 15, height: 15, connect: 5 };
  const start = { variant, black: [], white: [], first: "black", moves: [] };
  /** @type {number[]} */
  const waits = [];
  /** @param {number} index */
  const play = (index) =>
    new Promise((resolve, reject) => {
      const socket = new WebSocket(new URL("socket", location.href.replace("http", "ws")));
      const guest = guests[index % guests.length];
      const setup = { start, host: "human", guest, host_side: "black", opening: "free" };
      let sentAt = 0;
      socket.onopen = () => socket.send(JSON.stringify({ type: "new-game", setup }));
      socket.onclose = () => reject(new Error("a game was cut off"));
      socket.onmessage = ({ data }) => {
        /** @type {Wire.Event} */
        const event = JSON.parse(data);
        if (event.type !== "table") return reject(new Error(data));
        const { awaits_person, result, board, steps } = event.table;
        if (!awaits_person && !result) return;
        if (sentAt) waits.push(performance.now() - sentAt);
        if (result) return resolve(socket.close());
        const taken = new Set(board.stones.map((stone) => stone.point));
        const points = [..."abcdefghijklmno"].flatMap((column, _, all) =>
          all.map((_, row) => column + (row + 1)),
        );
        const free = points.filter((point) => !taken.has(point));
        const move = free[(37 * index + 53 * steps) % free.length];
        sentAt = performance.now();
        socket.send(JSON.stringify({ type: "act", deed: { do: "play", move }, after: steps }));
      };
    });
  await Promise.all(Array.from({ length: games }, (_, index) => play(index)));
  return waits;
}

/** @param {Server} server */
function peakMemory(server) {
  const status = `/proc/${server.process?.pid}/status`;
  const peak = existsSync(status) && readFileSync(status, "utf8").match(/VmHWM:\s*(\d+)/)?.[1];
  return peak ? `${(Number(peak) / 1024).toFixed(0)} MB` : "unknown";
}

const server = await new Server().start();
const browser = await chromium.launch(launchOptions);
try {
  console.log(`load average: ${loadavg()[0].toFixed(1)}`);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: "ja-JP" });
  await opening(page, server.url);
  await clicks(new Visitor(page, server));
  for (let round = 0; round < ROUNDS; round++) {
    const waits = await page.evaluate(playMany, GAMES);
    const memory = `server's peak memory ${peakMemory(server)}`;
    console.log(`${GAMES} games finished, ${waits.length} replies: ${spread(waits)}; ${memory}`);
  }
} finally {
  await browser.close();
  await server.dispose();
}
