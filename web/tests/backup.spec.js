import { readFileSync, readdirSync } from "node:fs";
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
  await page.getByRole("textbox").fill("a diagonal");
  await expect(page.locator(".comment")).toBeVisible();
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
    expect(desktop.run("restore", saved)).toContain("Added 1 game, 1 study,");
    const [study] = readdirSync(join(desktop.home, "studies")).filter((it) => it.endsWith(".sgf"));
    expect(desktop.run("show", join(desktop.home, "studies", study))).toContain("e5");
    expect(JSON.parse(desktop.run("stats", "--json"))).toMatchObject({ wins: 1, unfinished: 1 });
    const file = join(desktop.home, "both.json");
    desktop.run("backup", file);
    await restore(you, readFileSync(file));
  } finally {
    await desktop.dispose();
  }
  await expect(you.notice).toHaveText(/^Added 1 game, 0 studies,/);
  await page.reload();
  await expect(you.cards).toHaveText([/^Unfinished/, /^You won/]);

  await restore(you, "(;GM[4])");
  await expect(you.notice).toContainText("not a whole backup");

  // Before studies had names, a page added its one study to the backup.
  const study = JSON.stringify({ record: "(;GM[4]PB[North]PW[South];B[aa])", path: [0] });
  await restore(
    you,
    JSON.stringify({ narabe_backup: 1, games: [], journals: {}, page: { study } }),
  );
  await expect(you.notice).toHaveText(/^Added 0 games, 1 study,/);
  await you.press(/^North – South/);
  await expect(you.on(".stone.black", "a15")).toBeVisible();
});
