// Tries the static site in Firefox, which Playwright cannot drive: npm run firefox
// It needs Firefox, and geckodriver on PATH or in GECKODRIVER.

import { spawn } from "node:child_process";
import { on } from "node:events";
import { createInterface } from "node:readline";

import { expect } from "@playwright/test";

import { FileHost } from "./file-host.js";

const driver = spawn(process.env.GECKODRIVER ?? "geckodriver", ["--port", "0"], {
  stdio: ["ignore", "pipe", "ignore"],
});
let session = "";
for await (const [line] of on(createInterface(driver.stdout), "line")) {
  const address = line.match(/Listening on (\S+)/)?.[1];
  if (!address) continue;
  session = `http://${address}/session`;
  break;
}

/**
 * A WebDriver command.
 * @param {string} path
 * @param {object} [body] Without one, the thing is deleted.
 */
async function command(path, body) {
  const headers = { "Content-Type": "application/json" };
  const options = body
    ? { method: "POST", headers, body: JSON.stringify(body) }
    : { method: "DELETE" };
  const { value } = await (await fetch(session + path, options)).json();
  if (value?.error) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

/** @param {string} expression */
const evaluate = (expression) =>
  command("/execute/sync", { script: `return ${expression}`, args: [] });
/** @param {string} expression */
const until = (expression) =>
  expect
    .poll(() => evaluate(`!!(${expression})`), { message: expression, timeout: 60_000 })
    .toBe(true);
/** @param {string} selector */
const see = (selector, count = 1) =>
  until(`document.querySelectorAll("${selector}").length >= ${count}`);

/** @param {string} text */
async function press(text) {
  const found = `[...document.querySelectorAll("button, a")].find((it) => it.innerText.trim().split("\\n")[0] === "${text}")`;
  await until(found);
  await evaluate(`${found}.click()`);
}

/** @param {string} point Typed on the board. */
async function play(point) {
  await see(".board.live");
  await evaluate(`document.querySelector(".board").focus()`);
  const actions = [...point, "\uE007"].flatMap((value) => [
    { type: "keyDown", value },
    { type: "keyUp", value },
  ]);
  await command("/actions", { actions: [{ type: "key", id: "keys", actions }] });
}

const host = await new FileHost().start();
/** @param {string} hash */
const visit = (hash) => command("/url", { url: host.url + hash });

const STEPS = {
  async "a game"() {
    await visit("");
    await play("h8");
    await see(".moves .move", 2);
  },
  async "analysis, and its stop"() {
    await visit("#study?moves=h8,h9,j10");
    await see(".stones .stone", 3);
    await evaluate(`document.querySelector("[role=switch]").click()`);
    await see(".board .chance", 3);
    await evaluate(`document.querySelector("[role=switch]").click()`);
    await until(`!document.querySelector(".depth .spinner")`);
  },
  async "a review"() {
    await visit("#study?game=tictactoe&moves=b2,b3,a1,c3,a3,a2,c1");
    await see(".stones .stone", 7);
    await press("Review");
    await press("Review the game");
    await see(".graph circle.blunder");
  },
  async "the explorer, and a picture"() {
    await visit("#study?moves=h8");
    await press("Explore");
    await see(".explored tbody tr");
    await evaluate(`document.querySelector("[aria-label='Save or share']").click()`);
    await evaluate(
      `void (HTMLAnchorElement.prototype.click = function () { window.saved = this.download })`,
    );
    await press("PNG");
    await until(`window.saved?.endsWith(".png")`);
  },
  async "a second tab, which outlives the first"() {
    await until("navigator.serviceWorker.controller");
    const { handle } = await command("/window/new", { type: "tab" });
    await command("/window");
    await command("/window", { handle });
    await visit("#games");
    await press("Continue");
    await play("a1");
    await see(".moves .move", 4);
  },
  async "a reload with the host gone"() {
    await host.stop();
    // WebDriver's own refresh is a forced one, which passes the service worker by.
    await command("/url", { url: "about:blank" });
    await visit("");
    await play("o1");
    await see(".moves .move", 6);
    await press("Puzzles");
    await see(".grades");
  },
};

try {
  const firefox = { args: ["-headless"] };
  const { sessionId, capabilities } = await command("", {
    capabilities: { alwaysMatch: { "moz:firefoxOptions": firefox } },
  });
  session += `/${sessionId}`;
  console.log(`Firefox ${capabilities.browserVersion}`);
  for (const [name, step] of Object.entries(STEPS)) {
    await step();
    console.log(`ok: ${name}`);
  }
} finally {
  if (!session.endsWith("/session")) await command("");
  driver.kill();
  await host.stop();
}
