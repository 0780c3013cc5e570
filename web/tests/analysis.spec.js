// The engine's aims, and the analysis and proofs that are stored.

import { expect, test } from "./fixtures.js";

test("twelve distinct lines are stored, and found by other moves on a turned board", async ({
  you,
  page,
}) => {
  await you.visit("#study?game=renju&moves=h8,h9,h10,h11");
  await page.getByRole("combobox", { name: "Lines" }).selectOption("12");
  await page.getByRole("switch", { name: "Engine" }).check();
  await expect(page.locator(".lines .line")).toHaveCount(12);
  await expect(page.locator(".twins").first()).toHaveText(/^= [a-o]\d+$/);
  await you.expectAccessible();

  const other = await you.secondTab("#study?game=renju&moves=j8,k8,h8,i8");
  await expect(async () => {
    await other.page.reload();
    await expect(other.page.locator(".depth")).toContainText("stored", { timeout: 2000 });
  }).toPass();
  await expect(other.page.locator(".lines .line")).toHaveCount(3);
});

test("the engine weighs chosen moves, defences and an opening's choices", async ({ you, page }) => {
  const weigh = page.getByRole("combobox", { name: "Weigh" });
  await you.visit("#study?game=renju&moves=h8,h9,h10,h11");
  await page.getByRole("switch", { name: "Engine" }).check();
  await weigh.selectOption("only");
  await you.click("c3");
  await expect(page.locator(".lines .line")).toHaveText([/^c3 /]);
  await expect(you.stones).toHaveCount(4);

  await weigh.selectOption("open");
  await page.getByRole("button", { name: /^3 moves · \d+%/ }).click();
  await expect(page.locator(".remarks")).toContainText("Black's best 3 fifth moves");
  await expect(page.getByRole("button", { name: /^Swap colours · \d+%/ })).toBeVisible();
  await you.expectAccessible();

  await weigh.selectOption("defend");
  await you.visit("#study?moves=g8,a1,h8,b1,i8");
  await expect(page.locator(".remarks")).toContainText("It is stopped by f8 j8.");
});

test("a proof outlives the arrow keys, another tab and a reload", async ({ you, page }) => {
  await you.visit("#study?black=e8f8g8h6h7&white=d8&to-move=black");
  await you.press("By fours");
  await expect(page.locator(".proof .count")).toHaveText("0 / 5");
  for (let presses = 0; presses < 6; presses++) await page.keyboard.press("ArrowRight");
  await you.tab("Review");
  await you.tab("Analysis");
  await expect(you.board.locator(".preview .stone")).toHaveCount(5);
  await page.reload();
  await expect(page.locator(".proved")).toContainText("Black wins by fours in 3 moves.");
});
