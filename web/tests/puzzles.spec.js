import { expect, test } from "./fixtures.js";

/** @typedef {import("./visitor.js").Visitor} Visitor */

/**
 * Takes a hint and plays it.
 * @param {Visitor} you
 */
async function playHint(you) {
  for (const step of ["Hint", "Where?", "The move"]) await you.press(step);
  const point = String(await you.board.locator(".hinted").getAttribute("data-point"));
  await you.click(point);
  await expect(you.on(".stones .stone", point)).toBeVisible();
  await expect(you.page.locator(".said .spinner")).toHaveCount(0);
}

/**
 * The solver's moves in the solution on the board.
 * @param {Visitor} you
 */
function solution(you) {
  return you.stones.evaluateAll((stones) =>
    stones
      .filter((stone) => Number(stone.textContent) % 2 === 1)
      .sort((a, b) => Number(a.textContent) - Number(b.textContent))
      .map((stone) => String(stone.getAttribute("data-point"))),
  );
}

/**
 * @param {Visitor} you
 * @param {string[]} moves
 */
async function playAll(you, moves) {
  for (const point of moves) {
    await you.click(point);
    await expect(you.on(".stones .stone", point)).toBeVisible();
    await expect(you.page.locator(".said .spinner")).toHaveCount(0);
  }
}

test("a failed puzzle is found again and solved, and progress is kept", async ({ you, page }) => {
  await you.visit("#puzzles");
  const title = await you.status.innerText();
  await you.click("a1");
  await expect(you.on(".wrong", "a1")).toBeVisible();
  await expect(page.locator(".said")).toContainText("a1");
  await you.press("Solution");
  await expect(you.status).toHaveText("The solution");
  await expect(page.locator(".puzzle-themes .term")).toHaveText("Open four");
  const moves = await solution(you);
  await you.press("Next puzzle");
  await expect(page.locator(".grades [data-value=all]")).toContainText("1 failed");
  await you.expectAccessible();

  await page.getByRole("switch", { name: "Only these" }).check();
  await expect(you.status).toHaveText(title);
  await page.getByRole("switch", { name: "Only these" }).uncheck();
  await expect(you.status).not.toHaveText(title);
  await you.press(title);
  await expect(page.locator(".status")).toContainText("failed before");
  await playAll(you, moves);
  await expect(you.status).toHaveText("Solved");
  await page.reload();
  await expect(page.locator(".grades [data-value=all] .solved")).toHaveText(/^1 \//);
  await expect(page.locator(".failed")).toHaveCount(0);
});

test("a reload keeps the attempt's moves and its help", async ({ you, page }) => {
  await you.visit("#puzzles");
  await you.press("Solution");
  await expect(you.status).toHaveText("The solution");
  const [, ...rest] = await solution(you);
  await you.press("Again");
  await playHint(you);
  await you.click("a1");
  await expect(you.on(".wrong", "a1")).toBeVisible();
  const count = await you.stones.count();

  await page.reload();
  await expect(you.stones).toHaveCount(count);
  await expect(page.locator(".status")).toContainText("helped in this attempt");
  await playAll(you, rest);
  await expect(you.status).toHaveText("Solved, with help");
});

test("Skip goes round all the puzzles of a filter", async ({ you, page }) => {
  await you.visit("#puzzles");
  for (let count = 0; count < 3; count++) {
    await you.press("Solution");
    await you.press("Next puzzle");
  }
  await expect(page.locator(".failed .button")).toHaveCount(3);
  const failed = await page.locator(".failed .button").allInnerTexts();
  await page.getByRole("switch", { name: "Only these" }).check();
  await expect(page.locator(".failed [aria-current=true]")).toBeVisible();
  const seen = [];
  for (let count = 0; count < 3; count++) {
    seen.push(await you.status.innerText());
    await you.press("Skip");
    await expect(you.status).not.toHaveText(seen[count]);
  }
  expect(seen.sort()).toEqual(failed.sort());
});

/**
 * @param {Visitor} you
 * @param {string} id
 */
async function openPuzzle(you, id) {
  await you.page.addInitScript((id) => sessionStorage.setItem("narabe.1.puzzle", `"${id}"`), id);
  await you.visit("#puzzles");
}

test("a win by forcing a foul says so", async ({ you, page }) => {
  await openPuzzle(you, "40db46d0e6");
  await expect(page.locator(".task")).toContainText("forcing black to a forbidden point");
  await playAll(you, ["f6", "h6", "h9"]);
  await expect(you.status).toHaveText("Solved");
  await expect(page.locator(".said")).toContainText(/forbidden|double/);
});

test("another winning move is checked, and is right", async ({ you, page }) => {
  await openPuzzle(you, "cf46b4f9e8");
  await you.click("h12");
  await expect(page.locator(".said")).toContainText("Checking your move");
  await expect(page.locator(".said")).toHaveText(/^Right\./);
});

test("a defence is punished, hinted at by steps, and rated", async ({ you, page }) => {
  await you.visit("#puzzles");
  await page.getByLabel("Task").selectOption("Defence");
  await expect(page.locator(".task")).toContainText("holds");
  const unthemed = await you.status.textContent();
  await page.getByLabel("Theme").selectOption("Which end");
  await expect(you.status).not.toHaveText(unthemed ?? "");
  await expect(page.locator(".task")).toContainText("Only one move holds");
  await expect(page.locator(".puzzle-rating")).toHaveText("Rating 500");
  await you.click("a1");
  await expect(page.locator(".said")).toContainText(/^No: after a1, \w+ wins by force/);
  await expect(you.board.locator(".over .ghost")).toHaveText(["1", "2", "3"]);
  await expect(page.locator(".puzzle-themes")).toHaveCount(0);

  await you.press("Hint");
  await expect(page.locator(".said")).toContainText("An open three must be blocked");
  await expect(you.board.locator(".region, .hinted")).toHaveCount(0);
  await you.press("Where?");
  await expect(you.board.locator(".region")).toBeVisible();
  await you.press("The move");
  await you.click(String(await you.board.locator(".hinted").getAttribute("data-point")));
  await expect(you.status).toHaveText("Solved, with help");
  await expect(page.locator(".puzzle-themes")).toContainText("Which end");
  await expect(page.locator(".puzzle-rating")).toHaveText(/^Rating 4\d\d −\d+$/);
  await page.reload();
  await expect(page.getByLabel("Theme")).toHaveValue("which-end");
});
