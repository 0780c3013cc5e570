import { expect, test } from "./fixtures.js";

test("a game is played by keyboard alone", async ({ you, page }) => {
  await you.visit();
  await page.keyboard.press("n");
  await expect(you.button("Start the game")).toBeFocused();
  await you.expectAccessible();
  await page.keyboard.press("Enter");
  await expect(you.dialog).toHaveCount(0);
  for (const key of ["b", "ArrowUp", "ArrowRight"]) await page.keyboard.press(key);
  await expect(you.log).toContainText("i9, empty");
  await page.keyboard.press("Enter");
  await expect(you.stones).toHaveCount(2);
  await page.keyboard.type("a15 ");
  await expect(you.on(".stones .black", "a15")).toBeVisible();
});

test("a typed point that is off the board plays nothing", async ({ you, page }) => {
  await you.visit();
  await you.newGame({ Opponent: "Person" });
  await you.board.focus();
  for (const text of ["h16", "z1", "a0", "8", "c"]) {
    await page.keyboard.type(`${text}\n`);
    await expect(you.notice).toHaveText(`${text} is not a point on this board.`);
  }
  await page.keyboard.type("n16");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("5\n");
  await expect(you.moves).toHaveText([/n15$/]);
});

test("the shortcuts work while the board has the focus", async ({ you, page }) => {
  await you.visit();
  await you.board.focus();
  await page.keyboard.press("w");
  await expect(page.getByRole("tab", { selected: true })).toHaveText("See why");
  await page.keyboard.press("w");
  await expect(page.getByRole("tab", { selected: true })).toHaveText("Game");

  // N is also a column, so it acts after a pause, or with Enter.
  for (const keys of ["n", "n\n"]) {
    await expect(you.board).toBeFocused();
    await page.keyboard.type(keys);
    await expect(you.dialog).toBeVisible();
    await page.keyboard.press("Escape");
  }
  await expect(you.stones).toHaveCount(0);
});

test("the focus stays in the panel after Why, and the reason is announced", async ({
  you,
  page,
}) => {
  await you.visit();
  await you.newGame({ Opponent: "Wintable" });
  await you.play("h8");
  await you.button(/^Why/).press("Enter");
  const verdict = page.locator(".verdict > p");
  await expect(verdict).toContainText(/[a-o]\d/);
  await expect(you.log).toContainText(await verdict.innerText());
  await expect(page.getByRole("tabpanel")).toBeFocused();

  await page.keyboard.press("Tab");
  await expect(you.button("Back to the game")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(you.stones).toHaveCount(2);
  await expect(page.getByRole("tabpanel")).toBeFocused();

  await page.keyboard.press("w");
  await you.button("Undo").press("Enter");
  await expect(you.button("Undo")).toBeDisabled();
  await expect(page.getByRole("tabpanel")).toBeFocused();
});
