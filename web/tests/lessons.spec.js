import { expect, test } from "./fixtures.js";

test("a lesson punishes a wrong move, and its progress outlives a reload", async ({
  you,
  page,
}) => {
  const task = page.locator(".lesson-task");
  await page.emulateMedia({ reducedMotion: "reduce" });
  await you.visit("#learn");
  await you.goTo("Stop the three");
  await expect(task).toContainText("Stop White from winning.");
  await you.click("c6");
  await expect(task).toContainText("White makes an open four on h6, and wins.");
  await expect(you.board.locator(".row-shown.won")).toBeAttached();
  await you.expectAccessible();

  await page.keyboard.press("Enter");
  await expect(you.stones).toHaveCount(6);
  await you.click("d6");
  await expect(task).toContainText("Well done!");
  await you.press("Next position");
  await expect(page).toHaveURL(/stop-three\/2$/);
  await page.reload();
  await expect(page.getByRole("link", { name: "Position 1, solved" })).toBeVisible();
  await you.press("Hint");
  await expect(task).toContainText(/Try (c3|g7)\./);

  const other = await you.secondTab("#learn/lessons/no-such-lesson");
  await expect(other.page.getByRole("link", { name: "Stop the three" })).toContainText("1 / 4");
  await other.goTo("Foul or fair?");
  await other.press("Allowed");
  await expect(other.page.locator(".lesson-task")).toContainText("it makes a four-three");
});

test("a term leads to its diagram, in the page's language @page", async ({ you, page }) => {
  await you.visit("#learn/lessons/double-three");
  await you.button("fork").press("Enter");
  await expect(you.dialog.getByRole("img")).toHaveAccessibleName(/^Diagram: 1. Black e5, 2. White/);
  await you.dialog.getByRole("button", { name: "threats" }).click();
  await expect(you.dialog.getByRole("heading", { name: "Threat" })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(you.button("fork")).toBeFocused();

  await expect(page.locator(".teaching .unbroken").nth(1)).toHaveText("fork:");

  await page.evaluate(() => localStorage.setItem("narabe.1.preferences", '{"language": "ja"}'));
  await page.reload();
  await expect(page.locator(".teaching .term")).toHaveText(["狙い", "両狙い", "二連"]);
});

test("only a phrase's own words are terms @page", async ({ you, page }) => {
  await you.visit("#learn/lessons/five");
  await expect(you.button("five in a row").first()).toBeVisible();
  const buttons = await page.evaluate(async (path) => {
    const { explained } = await import(new URL(path, location.href).href);
    const args = { name: "Fork (open four)" };
    const text = "Fork (open four) lost to a four-three in three moves";
    /** @type {any[]} */
    const parts = explained({ key: "test", text, args });
    return parts.filter((it) => it.tag).map((it) => it.attributes.key);
  }, "js/core/terms.js");
  expect(buttons).toEqual(["four-three"]);
});
