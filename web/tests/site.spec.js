// What can happen only in the static site: no network, an update, a lost leader, a full quota.

import { readFile } from "node:fs/promises";

import { compressed } from "./file-host.js";
import { expect, test } from "./fixtures.js";

/** @typedef {import("@playwright/test").Page} Page */

test.use({ serviceWorkers: "allow" });

/** @param {Page} page */
const keptOffline = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

/**
 * The folders that the page's scripts came from.
 * @param {Page} page
 */
const versions = (page) =>
  page.evaluate(() => {
    const names = performance.getEntriesByType("resource").map((entry) => entry.name);
    return [...new Set(names.flatMap((name) => name.match(/\w{12}(?=\/js\/)/) ?? []))];
  });

/** @param {Page} page */
const hubOf = (page) => page.workers().find((worker) => worker.url().endsWith("hub-worker.js"));

test("the board takes a stone before the module has arrived", async ({ you, page, files }) => {
  let deliver = () => {};
  const delivered = new Promise((resolve) => (deliver = () => resolve(undefined)));
  files.edit = async (path, content) => {
    if (path.endsWith("host.bin")) await delivered;
    return content;
  };
  await page.goto(files.url);
  await expect(page.locator(".board.live")).toBeVisible();
  await you.click("h8");
  await expect(you.on(".stones .black", "h8")).toBeVisible();
  deliver();
  await expect(you.moves).toHaveText([/h8/, /\d/]);
});

test.describe("without the service worker", () => {
  // Its fetches begin at a set time, which a loaded machine can reach before the answer.
  test.use({ serviceWorkers: "block" });

  test("at most 1.5 MB is sent before the first answer", async ({ you, files }) => {
    let bytes = 0;
    files.deliver = (response, content) => {
      const body = compressed(response, content);
      bytes += body.length;
      response.end(body);
    };
    await you.visit();
    await you.play("h8");
    await expect(you.moves).toHaveCount(2);
    console.log(`${bytes} bytes were sent before the first answer`);
    expect(bytes).toBeLessThanOrEqual(1_500_000);
  });

  test("the full network is fetched for a hint, and again if it came damaged", async ({
    you,
    files,
  }) => {
    let fetches = 0;
    files.edit = (path, content) =>
      path.endsWith(".nnue") && ++fetches === 1 ? content.fill(0, 5000, 6000) : content;
    await you.visit();
    await you.play("h8");
    await expect(you.moves).toHaveCount(2);
    expect(fetches).toBe(0);
    for (const [turn, point] of ["a1", "a15", "o1"].entries()) {
      await you.press("Hint");
      await expect(you.board.locator(".hinted")).toHaveCount(1);
      expect(fetches).toBe(Math.min(turn + 1, 2));
      await you.play(point);
      await expect(you.moves).toHaveCount(4 + 2 * turn);
    }
  });

  test("a hint comes although the full network never does", async ({ you, files }) => {
    let fetches = 0;
    files.edit = (path, content) =>
      path.endsWith(".nnue") && ++fetches ? new Promise(() => {}) : content;
    await you.visit();
    await you.play("h8");
    await expect(you.moves).toHaveCount(2);
    await you.press("Hint");
    await expect(you.board.locator(".hinted")).toHaveCount(1);
    expect(fetches).toBe(1);
  });

  test("a module that is cut short or damaged is fetched again", async ({ you, files }) => {
    /** @type {((content: Buffer) => Buffer)[]} */
    const harms = [(it) => it.subarray(0, 100_000), (it) => it.fill(0, 50_000, 50_010)];
    files.edit = (path, content) =>
      (path.endsWith("host.bin") && harms.shift()?.(content)) || content;
    await you.visit();
    await you.play("h8");
    await expect(you.moves).toHaveCount(2);
    expect(harms).toEqual([]);
  });
});

test("after one visit, every view works with the host gone", async ({ you, page, files }) => {
  await you.visit();
  await you.play("h8");
  await keptOffline(page);
  const devTools = await page.context().newCDPSession(page);
  expect((await devTools.send("Page.getAppManifest")).errors).toEqual([]);
  await files.stop();
  await devTools.send("Network.clearBrowserCache");

  await page.reload();
  await you.play("a1");
  await expect(you.moves).toHaveCount(4);
  await you.goTo("Puzzles");
  await expect(you.status).toHaveText(/^Puzzle \d+/);
  await you.goTo("Games");
  await expect(you.cards).toHaveCount(1);
  await you.goTo("Study");
  await you.tab("Explore");
  await expect(page.locator(".found")).toHaveText("1 game");
});

test("a new version arrives whole, when the last tab has closed", async ({ you, page, files }) => {
  await you.visit();
  await you.newGame({ Opponent: "Person" });
  await you.play("h8");
  await keptOffline(page);
  const [old] = await versions(page);
  const next = "0123456789ab";
  /** @param {string} lacking A file that has yet to be uploaded. */
  const upload = (lacking) => {
    files.rename = (path) =>
      path.startsWith(old) || path.endsWith(lacking) ? "-" : path.replace(next, old);
    files.edit = (path, content) =>
      ["sw.js", "index.html"].includes(path) ? String(content).replaceAll(old, next) : content;
  };
  const update = () =>
    page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const worker = registration.installing ?? registration.waiting;
      while (worker?.state === "installing") await new Promise((done) => setTimeout(done, 50));
      return worker?.state ?? "redundant";
    });

  upload("puzzles.js");
  expect(await update()).toBe("redundant");
  upload("nothing");
  expect(await update()).toBe("installed");
  await page.reload();
  await you.play("i9");
  await you.goTo("Puzzles");
  await expect(you.status).toHaveText(/^Puzzle \d+/);
  expect(await versions(page)).toEqual([old]);

  await expect(async () => {
    await page.goto("about:blank");
    await page.waitForTimeout(500);
    await you.visit();
    expect(await versions(page)).toEqual([next]);
  }).toPass();
  await expect(you.moves).toHaveText([/h8/, /i9/]);
  expect(await page.evaluate(() => caches.keys())).toEqual([`${files.url} ${next}`]);
});

test("two tabs share one game, which outlives the first", async ({ you, page }) => {
  await you.visit();
  await you.newGame({ Opponent: "Person" });
  await you.play("h8");
  const other = await you.secondTab("#games");
  await other.press("Continue");
  await other.play("i9");
  await expect(you.moves).toHaveText([/h8/, /i9/]);

  await page.close();
  await other.play("j10");
  await other.goTo("Games");
  await expect(other.cards).toHaveText([/3 moves/]);
});

test("a tab takes over from a leader that is frozen", async ({ you, page }) => {
  await you.visit();
  await you.newGame({ Opponent: "Person" });
  await you.play("h8");
  const other = await you.secondTab("#games");
  await other.press("Continue");
  const devTools = await page.context().newCDPSession(page);
  await devTools.send("Debugger.enable");
  // The debugger stops the page and not its hub, which serves the other tab until the next is ready.
  const group = new URL("election.js", hubOf(page)?.url()).href;
  await other.page.evaluate((name) => {
    new BroadcastChannel(name).onmessage = ({ data }) => {
      if (data.type === "ready") document.documentElement.dataset.hasNewHub = "";
    };
  }, group);
  await devTools.send("Debugger.pause");
  await expect(other.page.locator("html[data-has-new-hub]")).toBeAttached();
  await other.play("i9");

  await devTools.send("Debugger.disable");
  await expect(you.moves).toHaveText([/h8/, /i9/]);
  await expect.poll(() => hubOf(page)).toBeUndefined();
});

test("workers that die are replaced, and no move is lost", async ({ you, page, files }) => {
  let deaths = 2;
  files.edit = (path, content) =>
    path.endsWith("job-worker.js") && deaths-- > 0
      ? String(content).replace(/\.run\((?=\w+\.text)/, ".die(")
      : content;
  await you.visit();
  await you.play("h8");
  await expect(you.moves).toHaveCount(2);
  expect(deaths).toBeLessThan(0);

  const hub = hubOf(page);
  await hub?.evaluate(() => void setTimeout(() => reportError("dying")));
  await you.play("a1");
  await expect(you.moves).toHaveText([/h8/, /\d/, /a1/, /\d/]);
  expect(hubOf(page)).not.toBe(hub);
});

test("a full quota gets a warning, and the game is saved when there is room", async ({
  you,
  page,
  files,
}) => {
  const devTools = await page.context().newCDPSession(page);
  const { origin } = new URL(files.url);
  await devTools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await you.visit();
  await you.newGame({ Opponent: "Person" });
  await you.play("h8 i9");
  await expect(you.notice).toContainText("not saving your games");
  await you.expectAccessible();
  await page.reload();
  await you.play("j10");
  await expect(you.moves).toHaveText([/h8/, /i9/, /j10/]);

  await devTools.send("Storage.overrideQuotaForOrigin", { origin });
  await expect(you.notice).toHaveCount(0);
  await page.evaluate(() => [localStorage.clear(), sessionStorage.clear()]);
  await page.goto("about:blank");
  await you.visit("#games");
  await expect(you.cards).toHaveText([/3 moves/]);
});

test("a study that the quota refused outlives a reload, and is saved when there is room", async ({
  you,
  page,
  files,
}) => {
  const devTools = await page.context().newCDPSession(page);
  const { origin } = new URL(files.url);
  await devTools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await you.visit("#study");
  await you.play("h8 i9");
  await expect(page.locator(".warnings")).toContainText("not saved yet");
  await page.reload();
  await you.play("j10");

  await devTools.send("Storage.overrideQuotaForOrigin", { origin });
  await expect(page.locator(".warnings")).toHaveCount(0);
  await page.evaluate(() => [localStorage.clear(), sessionStorage.clear()]);
  await page.goto("about:blank");
  await you.visit("#games");
  await you.press(/^\d{4}-/);
  await expect(you.stones).toHaveCount(3);
});

test("the explorer's module comes when it is used, and a full quota loses nothing of it", async ({
  you,
  page,
  files,
}) => {
  /** @type {(tab: typeof you, name: string, moves: string) => Promise<void>} */
  const importGames = async (tab, name, moves) => {
    await tab.press("Database");
    const file = { name, mimeType: "text/plain", buffer: Buffer.from(moves) };
    await tab.dialog.getByLabel("Choose files to import").setInputFiles(file);
  };
  await you.visit("#study");
  expect(page.workers().filter((worker) => worker.url().includes("explorer"))).toEqual([]);
  await you.tab("Explore");
  await importGames(you, "first.txt", "h8 i9");
  await expect(you.dialog.locator(".imported")).toHaveText("1 new game");

  // The next tab's hub gets the files when the first tab has gone.
  const other = await you.secondTab("#study");
  await page.close();
  const devTools = await other.page.context().newCDPSession(other.page);
  const { origin } = new URL(files.url);
  await other.tab("Explore");
  await expect(other.page.locator(".found")).toHaveText("1 game");
  await devTools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await importGames(other, "second.sgf", `(;B[aa]C[${"long ".repeat(500_000)}])`);
  await expect(other.dialog.getByRole("alert")).toContainText(/room|cannot be used/);
  await devTools.send("Storage.overrideQuotaForOrigin", { origin });
  await other.page.keyboard.press("Escape");
  await importGames(other, "third.txt", "h8 h9");
  await expect(other.dialog.locator(".imports li")).toHaveText([/third/, /first/]);
});

test("a browser that keeps no files has a database until the page closes, and says so", async ({
  you,
  files,
}) => {
  const refusal = 'navigator.storage.getDirectory = () => Promise.reject(new Error("private"));';
  files.edit = (path, content) =>
    path.endsWith("explorer-worker.js") ? refusal + content : content;
  await you.visit("#study");
  await you.tab("Explore");
  await you.press("Import…");
  const file = { name: "a.txt", mimeType: "text/plain", buffer: Buffer.from("h8 i9") };
  await you.dialog.getByLabel("Choose files to import").setInputFiles(file);
  await expect(you.dialog).toContainText("lasts until the page is closed");
  await expect(you.page.locator(".found")).toHaveText("1 game");
});

/** The database's first version. Add forms here, and change none. */
const STORED = {
  game: {
    name: "2026-12-25-055048-pvfy9z",
    modified: 1798177848000,
    sgf: "(;GM[4]FF[4]CA[UTF-8]SZ[3]NK[3]RU[Freestyle]NV[1]NH[human]NG[minimax:1]NC[black]PB[human]PW[minimax:1]\n;B[ac];W[cc])\n",
  },
  journal: { kind: "progress", text: "narabe progress 1\n32f1a3eafd solved\n" },
};

test("a database of version 2 opens with its studies and their logs", async ({ you, page }) => {
  const read = (/** @type {string} */ name) =>
    readFile(new URL(`../../tests/stored/0.2/studies/${name}`, import.meta.url), "utf8");
  await page.addInitScript(
    ({ game, journal, pieces }) => {
      const request = indexedDB.open("narabe", 2);
      request.onsuccess = () => request.result.close();
      request.onupgradeneeded = () => {
        const { name, modified, bytes } = { ...game, name: "Long", bytes: pieces.join("").length };
        const study = { name, modified, bytes, stamp: 7, pieces: pieces.length };
        request.result.createObjectStore("games", { keyPath: "name" }).add(game);
        request.result.createObjectStore("journals", { autoIncrement: true }).add(journal);
        request.result.createObjectStore("studies", { keyPath: "name" }).add(study);
        const texts = request.result.createObjectStore("study-texts");
        pieces.forEach((text, number) => texts.add(text, [name, number]));
      };
    },
    { ...STORED, pieces: [await read("Long.sgf"), await read("Long.log")] },
  );
  await you.visit("#games");
  await expect(you.cards).toHaveText([/Tic-tac-toe · 2 moves/]);
  await you.goTo("Study");
  await you.press("Your studies");
  await you.press(/^Long/);
  await expect(page.locator(".variation").first()).toContainText("i9from the log");
});

for (const version of [1, 3]) {
  const outcome = version === 1 ? "opens whole" : "is left alone, and play goes on";
  test(`a database of version ${version} ${outcome}`, async ({ you, page }) => {
    await page.addInitScript(
      ({ version, game, journal }) => {
        const request = indexedDB.open("narabe", version);
        // An open connection would block the upgrade until it is garbage collected.
        request.onsuccess = () => request.result.close();
        request.onupgradeneeded = () => {
          request.result.createObjectStore("games", { keyPath: "name" }).add(game);
          request.result.createObjectStore("journals", { autoIncrement: true }).add(journal);
        };
      },
      { version, ...STORED },
    );
    await you.visit("#games");
    if (version === 1) {
      await expect(you.cards).toHaveText([/Tic-tac-toe · 2 moves/]);
      await you.press("Study");
      await you.play("b2");
      await expect(page.locator(".warnings")).toHaveCount(0);
      await you.goTo("Puzzles");
      await expect(page.locator(".grades .solved", { hasText: /^1\b/ }).first()).toBeVisible();
    } else {
      await expect(you.notice).toContainText("not saving your games");
      await you.goTo("Play");
      await you.play("h8");
      await expect(you.moves).toHaveCount(2);
    }
  });
}
