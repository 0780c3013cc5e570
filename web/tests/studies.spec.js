// Studies that last, wherever the page is served from.

import { readFileSync } from "node:fs";

import { expect, test } from "./fixtures.js";

/** 15 first moves with 15 answers each, and so much text that the study is saved by its log. */
function library() {
  const letters = [..."abcdefghijklmno"];
  const answers = letters.map((x) => `(;W[${x}b]C[${"word ".repeat(900)}])`).join("");
  return `(;GM[4]${letters.map((x) => `(;B[${x}a]${answers})`).join("")})`;
}

test("a study outlives the next one opened, and is renamed, shared and deleted", async ({
  you,
  page,
}) => {
  const box = page.getByRole("textbox", { name: "Comment" });
  await you.visit("#study?moves=h8,i9");
  await box.pressSequentially("mine");
  await you.play("j10");
  await page.keyboard.press("Control+z");
  await expect(box).toHaveValue("mine");
  await you.press("Undo the last change");
  await expect(box).toHaveValue("");
  await expect(you.stones).toHaveCount(2);
  await page.keyboard.press("Control+y");
  await expect(box).toHaveValue("mine");

  await page.locator(".heading h2 button").click();
  await you.dialog.getByRole("textbox").fill("花月: a/b");
  await page.keyboard.press("Enter");
  await expect(page.locator(".heading h2")).toHaveText("花月: a/b");
  await you.visit("#study?moves=a1");
  await expect(you.stones).toHaveCount(1);
  await page.reload();
  await expect(you.stones).toHaveCount(1);
  await you.press("Your studies");
  await expect(page.locator(".studies li")).toHaveCount(1);
  await you.expectAccessible();
  await you.press(/^花月/);
  await expect(box).toHaveValue("mine");

  const other = await you.secondTab("#study");
  await other.play("c3");
  await expect(you.moves.last()).toHaveText(/c3/);
  await other.goTo("Games");
  await other.press("Delete: 花月: a/b");
  await other.press("Delete");
  await expect(you.stones).toHaveCount(0);
});

test("a large library opens at its start, side by side, and outlives a reload", async ({
  you,
  page,
}) => {
  const box = page.getByRole("textbox", { name: "Comment" });
  await page.setViewportSize({ width: 1366, height: 650 });
  await you.visit("#study");
  await you.upload("openings.sgf", library());
  await expect(page.locator(".heading h2")).toHaveText("openings");
  await expect(you.stones).toHaveCount(0);
  await expect(you.moves).toHaveCount(1 + 15 + 15);
  await expect(page.locator(".comment")).toHaveText(/word…$/);
  await page.getByRole("switch", { name: "Engine" }).check();
  await expect(box).toBeInViewport({ ratio: 1 });
  await page.getByRole("switch", { name: "Engine" }).uncheck();

  await you.play("h8");
  await box.fill("kept");
  await expect(page.locator(".variation .comment")).toHaveText("kept");
  await page.reload();
  await expect(box).toHaveValue("kept");

  await you.press("Mark with a triangle");
  await page.keyboard.press("Escape");
  await you.play("i9");
  await you.press("Save or share");
  const saving = page.waitForEvent("download");
  await you.press(/^SVG/);
  expect((await saving).suggestedFilename()).toBe("openings 2. i9.svg");
});

test("an edit waits through other tabs, a reload and another rule, and is what is shared @page", async ({
  you,
  page,
}) => {
  await you.visit("#study?size=19&moves=s19");
  await you.tab("Edit");
  await you.click("a1");
  await you.tab("Analysis");
  await page.reload();
  await you.tab("Edit");
  await page.reload();
  await expect(you.button("Use this position")).toBeInViewport({ ratio: 1 });
  await you.choose("Game", "Renju");
  await expect(you.stones).toHaveCount(2);
  await you.press("Save or share");
  await expect(page.getByRole("textbox", { name: "A link" })).toHaveValue(/renju.*black=s19a1/);
  const saving = page.waitForEvent("download");
  await you.press(/^SGF/);
  expect(readFileSync(await (await saving).path(), "utf8")).toContain("AB[as][sa]");
  await you.press("Use this position");

  await you.press("Renju 19×19");
  await you.press(/^Standard/);
  await expect(you.button("Standard 19×19")).toBeVisible();
  await page.evaluate(() => (location.hash = "study?position=h8"));
  await expect(page.getByRole("alert")).toContainText("names no position");
  await expect(you.stones).toHaveCount(2);
});

test("a stated result is shown, and what might have followed is a variation @page", async ({
  you,
  page,
}) => {
  await you.visit("#study");
  await you.upload("game.sgf", "(;GM[4]RE[W+R];B[hh];W[ig])");
  await expect(page.locator(".heading")).toContainText("Black resigned");
  await you.play("j10");
  await expect(you.moves).toHaveText([/Start/, /h8/, /i9/, "Black resigned", /j10/]);
  await expect(page.locator(".variation")).toHaveText(/j10/);
});

test("a puzzle is studied from before its solution @page", async ({ you }) => {
  await you.visit("#puzzles");
  await you.press("Solution");
  await you.press("Study");
  await expect(you.page.locator(".variations [aria-current=true]")).toHaveText("Start");
  await expect(you.moves.nth(1)).toBeVisible();
});
