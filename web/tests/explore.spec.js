// The explorer beside the board, and its database.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

import { expect, test } from "./fixtures.js";

const GAMES = `
(;PB[Ann Aa]PW[Bo]DT[2019-05-01]EV[Spring]RE[B+R];B[hh];W[hg];B[ig];W[jf];B[ii])
(;PB[<b>Bo</b>]PW[Ann Aa]DT[2021-01-02]RE[0];B[hh];W[gh];B[gi];W[hg])
(;B[hh];W[hh])
(;PB[Cy]PW[Bo]RE[W+];B[hh];W[ig])`;
const LIBRARY = "(;NB[library];B[hh]C[Both are sound.]LB[hf:far];W[hf])";

/** @param {import("./visitor.js").Visitor} you */
const rows = (you) => you.page.locator(".explored:not([inert]) tbody tr");

test("a folder is imported, explored in any orientation, filtered, exported and removed", async ({
  you,
  page,
}, info) => {
  const folder = info.outputPath("club");
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/games.sgf`, GAMES);
  writeFileSync(`${folder}/turned.txt`, "h8 g7");
  writeFileSync(`${folder}/README.md`, "Our club's games.");

  await you.visit("#study?moves=h8");
  await you.tab("Explore");
  await you.press("Import…");
  await you.dialog.getByLabel("Import a folder").setInputFiles(folder);
  await expect(you.dialog.locator(".imported")).toHaveText("3 new games · 1 duplicate · 1 skipped");
  await expect(you.dialog.locator(".skipped")).toContainText(/games.sgf, Game 3.*h8 is occupied/);
  const library = { name: "book.sgf", mimeType: "text/plain", buffer: Buffer.from(LIBRARY) };
  await you.dialog.getByLabel("Choose files to import").setInputFiles(library);
  await expect(you.dialog.locator(".imports li")).toHaveText([/book.sgf1 library/, /club3 games/]);
  await you.expectAccessible();

  await page.reload();
  await expect(rows(you)).toHaveText([/^h9250%50%$/, /^i91100%$/, /^h10 far$/]);
  await expect(page.locator(".remark")).toHaveText("Both are sound.");
  await expect(you.on(".chance.known", "h9")).toHaveText("2");
  await you.expectAccessible();

  await you.click("h7");
  await expect(rows(you)).toHaveText([/^i72/]);
  await page.getByLabel("Player").fill("ann");
  await page.keyboard.press("Enter");
  await page.getByRole("combobox", { name: "As" }).selectOption("White");
  await expect(page.locator(".found")).toHaveText("1 game · Ann Aa");
  await page.reload();
  await expect(page.locator(".found")).toHaveText("1 game · Ann Aa");
  await expect(page.getByLabel("Player")).toHaveValue("ann");
  await you.press(/^<b>Bo<\/b> – Ann Aa/);
  await expect(you.on(".stone", "g8")).toBeVisible();
  await expect(you.stones).toHaveCount(2);
  await page.keyboard.press("End");
  await expect(you.stones).toHaveCount(4);

  await you.press("Database");
  await expect(you.dialog).toContainText("fit the filter ann · White");
  const download = page.waitForEvent("download");
  await you.press(/Each game as it was played/);
  const sgf = readFileSync(await (await download).path(), "utf8");
  expect(sgf.match(/PB\[.*?\]/g)).toEqual(["PB[<b>Bo</b>]"]);

  await you.press("Remove club");
  await you.press("Remove");
  await expect(you.dialog.locator(".imports li")).toHaveCount(1);
  await page.keyboard.press("Escape");
  await expect(page.locator(".found")).toHaveText("No player is called “ann”.");
});

test("one's own games are there without asking, in every tab, until they are deleted", async ({
  you,
}) => {
  await you.visit();
  await you.play("c3");
  await expect(you.moves).toHaveCount(2);
  const other = await you.secondTab("#study");
  await other.tab("Explore");
  await expect(rows(other)).toHaveText([/^m131$/]);

  await you.page.bringToFront();
  await you.goTo("Games");
  await you.press("Delete");
  await you.pause();
  await you.dialog.getByRole("button", { name: "Delete" }).click();
  await expect(you.cards).toHaveCount(0);
  await you.goTo("Study");
  await you.tab("Explore");
  await expect(you.button("Import…")).toBeVisible();
});
