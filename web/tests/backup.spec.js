import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect, test } from "./fixtures.js";
import { Server } from "./programs.js";

/**
 * @param {import("./visitor.js").Visitor} you
 * @param {string | Buffer} content
 */
async function restore(you, content) {
  const choosing = you.page.waitForEvent("filechooser");
  await you.press("Restore a backup");
  const file = { name: "backup.json", mimeType: "text/plain", buffer: Buffer.from(content) };
  await (await choosing).setFiles(file);
}

test("a backup goes to the desktop program and back, and doubles nothing", async ({
  you,
  page,
}) => {
  await you.visit("#study?moves=c3,d4,e5");
  await expect(you.stones).toHaveCount(3);
  await you.goTo("Play");
  await you.newGame({ Game: "Tic-tac-toe", Opponent: "Minimax", Level: "1" });
  await you.play("a3 b3 c3");
  await you.goTo("Games");
  const saving = page.waitForEvent("download");
  await you.press("Save a backup");
  const saved = await (await saving).path();

  const desktop = new Server();
  try {
    desktop.playInTerminal("c3 d4");
    expect(desktop.run("restore", saved)).toContain("Added 1 game,");
    expect(JSON.parse(desktop.run("stats", "--json"))).toMatchObject({ wins: 1, unfinished: 1 });
    const file = join(desktop.home, "both.json");
    desktop.run("backup", file);
    await restore(you, readFileSync(file));
  } finally {
    await desktop.dispose();
  }
  await expect(you.notice).toHaveText(/^Added 1 game,/);
  await page.reload();
  await expect(you.cards).toHaveText([/^Unfinished/, /^You won/]);

  await restore(you, "(;GM[4])");
  await expect(you.notice).toContainText("not a whole backup");

  // The study goes to a browser that has none.
  await page.evaluate(() => [localStorage.clear(), sessionStorage.clear()]);
  await page.reload();
  await restore(you, readFileSync(saved));
  await expect(you.notice).toHaveText(/^Added 0 games,/);
  await you.goTo("Study");
  await expect(you.on(".stone.black", "e5")).toBeVisible();
});
