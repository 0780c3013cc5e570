// The even game, the rating and the coach.

import { expect, test } from "./fixtures.js";

test("a newcomer starts at the bottom, and gets a rating with its graph", async ({ you, page }) => {
  await you.visit();
  const note = page.locator(".rating-note");
  await expect(page.locator(".seat").last()).toContainText("Engine 1 very gentle");
  await you.play("h8");
  await you.resign();
  await expect(note).toContainText(/Your first rating is \d+/);
  const [rating] = (await note.innerText()).match(/\d+/) ?? [];
  await page.reload();
  await expect(note).toContainText(`Your first rating is ${rating}`);
  await you.press("See the graph");
  await expect(you.dialog.getByRole("img")).toHaveAccessibleName(new RegExp(`to ${rating}`));
  await you.press("Close");

  await you.press("Rematch");
  await expect(note).toHaveText(`A rated game. Your rating is ${rating}.`);
  await you.press("Hint");
  await expect(note).toHaveText("Not rated: you asked for a hint.");
  await you.goTo("Games");
  await expect(page.locator(".rating")).toContainText(new RegExp(`${rating}.*1 rated game`));
  await you.expectAccessible();
});

test("the coach shows what a move overlooks, and offers it back", async ({ you, page }) => {
  await you.visit();
  await you.setUp({ Game: "Tic-tac-toe" });
  await expect(you.dialog).toContainText("An even game: level 1, very gentle.");
  await you.choose("Opponent", "Minimax");
  await page.getByRole("switch", { name: "Coach" }).check();
  await you.press("Start the game");
  await you.play("a1");
  await expect(you.moves).toHaveCount(2);
  await you.play("a2");
  await expect(you.moves).toHaveCount(4);
  await you.play("b1");
  await expect(page.locator(".status")).toContainText("b1 does not stop the two a3 b2");

  await page.reload();
  await expect(you.on(".preview .stone", "c1")).toBeVisible();
  await you.doubleClick(you.button("Take it back"), () => expect(you.moves).toHaveCount(4));
  await you.play("b1");
  await you.press("Play on");
  await expect(you.status).toHaveText(/You lost/);
  await expect(page.locator(".rating-note")).toContainText("Not rated");
});
