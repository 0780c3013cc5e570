// Reviews of one game and of many, and drills.

import { expect, test } from "./fixtures.js";

/** White's first move loses. */
const noughts = (black = "Ann", white = "Bo", end = ";B[cc]") =>
  `(;GM[4]SZ[3]PB[${black}]PW[${white}];B[bb];W[ba];B[ac];W[ca];B[aa];W[ab]${end})`;

test("a review follows the main line, and is written once", async ({ you, page }) => {
  await you.visit("#study");
  await you.upload("game.sgf", noughts("Ann", "Bo", ""));
  await you.tab("Review");
  await you.press("Review the game");
  await expect(page.locator(".judged")).toContainText("2. b3");
  await you.press("Show the answer");
  await expect(you.board.locator(".hinted")).toHaveCount(1);

  // A side line leaves the review as it is, with its answer shown.
  await you.click("c1");
  await expect(you.stones).toHaveCount(3);
  await page.keyboard.press("Control+z");
  await page.locator(".faults .turns").click();
  await expect(you.button(/^Better: /)).toBeVisible();
  await you.press("Write into the record");

  await you.tab("Review");
  await page.keyboard.press("End");
  await expect(page.locator(".judged")).toContainText("6. a2Already lost");
  await you.click("c1");
  await expect(page.locator(".judged")).toContainText(/7\. c1.*Wins the game/);
  await you.press("Write into the record");
  await page.keyboard.press("Home");
  await expect(page.getByRole("textbox")).toHaveValue(/^Black: .*\nWhite: .*\nTurning point: .*$/);
});

test("a swap is judged in the place of its stones", async ({ you, page }) => {
  await you.visit("#study");
  await you.upload("game.txt", '[White "bo"]\n1. h8 a1 2. h9 white 3. -- h10 *');
  await you.tab("Review");
  await you.press("Review the game");
  await page.getByRole("button", { name: /Choice of colour/ }).click();
  await expect(page.locator(".judged")).toContainText(/Blunder.*bo took White after move 3/);
});

test("a file's games get one summary, which leads to a fault", async ({ you, page }) => {
  await you.visit("#study");
  await you.upload("club.sgf", noughts() + noughts("Cy") + noughts("Ann", "Dee"));
  await you.dialog.getByRole("searchbox").fill("2019");
  await expect(you.button("Review the whole file")).toBeVisible();
  await you.dialog.getByRole("searchbox").fill("bo");
  await you.press("Review these games");
  await expect(you.dialog.getByRole("textbox")).toHaveValue("Bo");
  await page.keyboard.press("Enter");
  await expect(page.locator(".headline")).toContainText("Bo · 2 games");
  await expect(page.locator(".themes").first()).toContainText("2 ×Allowing a forced win");
  await you.expectAccessible();
  await you.pause();
  await page.locator(".themes .move", { hasText: "Game 2" }).last().click();
  await expect(page.locator(".heading")).toContainText("Cy");
  await expect(page.locator(".judged")).toContainText("2. b3");
  await you.press("Back to the summary");
  await expect(you.dialog).toContainText("The same mistake in the same position");
});

test("the saved games get a summary too", async ({ you, page }) => {
  await you.visit();
  await you.play("a1");
  await you.resign();
  await you.goTo("Games");
  await you.press("Review my games");
  await expect(page.locator(".headline")).toContainText("You · 1 game");
  await expect(page.locator(".themes .move")).toHaveText(/1\. a1/);
});

test("a drill shows what was missed, and asks it first after a reload", async ({ you, page }) => {
  const lines = "(;SZ[15];B[hh](;W[ig];B[jf])(;W[hg]C[<b>direct</b>];B[ig]))";
  await you.visit("#study");
  await you.upload("lines.sgf", lines);
  await you.tab("Drill");
  await expect(page.getByText("only a guess")).toBeVisible();
  await you.press(/^(Drill from the start|Start the drill)$/);
  await you.click("h8");
  await expect(you.stones).toHaveCount(2);
  await you.click("j10");
  await you.press("Next line");
  await expect(you.stones).toHaveCount(0);
  await you.click("h8");
  await expect(page.locator(".drill-news")).toContainText("<b>direct</b>");
  await you.click("a1");
  await expect(you.on(".hinted", "i9")).toBeVisible();
  await you.expectAccessible();

  await page.reload();
  await you.press("Start the drill");
  await expect(page.locator(".drill-standing")).toContainText("1 due, 0 new, 2 learned");
  await you.click("h8");
  await expect(you.on(".stone", "h9")).toBeVisible();
  await you.click("g9");
  await expect(you.status).toHaveText("Nothing more is due");
});
