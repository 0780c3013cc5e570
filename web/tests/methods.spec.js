import { expect, test } from "./fixtures.js";

test("minimax is stepped through, with and without pruning, on a position of one's own", async ({
  you,
  page,
}) => {
  const story = page.locator(".search-story");
  const counts = page.locator(".search-counts");
  // A setting that cannot be read is the usual one.
  await you.visit("#learn/methods/minimax/game=tictactoe&moves=b2,a3,c1,a1,a2&iq=2.5");
  await expect(counts).toHaveText("Visited1/ 51");
  for (const key of ["ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  await expect(story).toContainText("MIN takes the lowest of its values: -3");
  await expect(you.stones).toHaveCount(6);

  await you.choose("Pruning", "Alpha-beta");
  await expect(counts).toContainText("Saved0/ 51");
  await you.press("Next cut");
  await expect(page.getByRole("button", { name: "b3: cut" })).toBeVisible();
  await you.expectAccessible();
  await expect(page).toHaveURL(/pruning=alpha-beta&step=9$/);
  await page.reload();
  await expect(story).toContainText("α ≥ β");
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator(".node.cut")).toHaveCount(0);

  await you.press("Set up");
  await you.press("Clear");
  await expect(you.stones).toHaveCount(0);
  await you.press("Search");
  await you.press("To the last step");
  await expect(counts).toHaveText("Visited20,866/ 20,866Saved529,080/ 549,946");
});

test("the reasons lead to the table of the present position, and on to the defects", async ({
  you,
  page,
}) => {
  await you.visit("#study?game=tictactoe&moves=b2");
  await you.tab("See why");
  await you.choose("Whose reasons to show", "Wintable");
  await page.getByRole("link", { name: "See the whole table" }).click();
  const diagonal = page.locator(".win-table tbody tr").nth(1);
  await expect(diagonal).toHaveText("2a3–c11+30dead");
  await you.click("a3");
  await expect(diagonal).toHaveText("2a3–c11dead1dead");

  await you.tab("Experience");
  await expect(page.locator("figcaption")).toHaveText(["Level 1 plays e8", "Level 2 plays e2"]);
  await expect(page.locator(".readings > div")).toHaveText([/open three/, /blocked three/]);
  await you.expectAccessible();
});
