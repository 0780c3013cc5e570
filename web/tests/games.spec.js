import { expect, test } from "./fixtures.js";

test("a card names its rule and how the game ended, from either seat @page", async ({
  you,
  page,
}) => {
  await you.visit();
  await you.newGame({ Game: "Standard", Opponent: "Wintable" }, { "In a row": "4" });
  await you.play("h8");
  await you.resign();
  await expect(you.status).toHaveText("You lost");
  await you.newGame(
    { Game: "Gomoku", Opponent: "Person" },
    { "In a row": "4", "Played by": "Wintable" },
  );
  await expect(you.stones).toHaveCount(1);
  await you.play("a1");
  await you.resign();
  await expect(you.status).toHaveText("You lost");

  await you.goTo("Games");
  await expect(you.cards).toHaveText([
    /^You lost White resignedYou – WintableGomoku 15×15, 4 in a row/,
    /^You lost Black resignedYou – WintableStandard 15×15, 4 in a row/,
  ]);
  await expect(page.locator(".record td")).toHaveText(["0", "1", "0", "0", "1", "0"]);
  await you.expectAccessible();
});

test("a card says that a game was lost on time", async ({ you, page }) => {
  const setup = `{"guest":"wintable","clock":{"main":1000,"increment":0}}`;
  await page.addInitScript((setup) => localStorage.setItem("narabe.1.setup", setup), setup);
  await you.visit();
  await you.play("h8");
  await you.goTo("Games");
  await expect(you.cards).toHaveText([/^You (lost Black|won White) ran out of time/]);
});

test("Continue keeps the tally and the time used", async ({ you, page }) => {
  await you.visit();
  await you.newGame({ Game: "Tic-tac-toe", Opponent: "Minimax", Level: "1" }, { Clock: "30 min" });
  await you.play("a3 b3 c3");
  await you.press("Rematch");
  await expect(you.stones).toHaveCount(0);
  await you.play("a3");
  const clock = page.getByRole("timer").first();
  await expect(clock).toHaveText(/^29:([0-4]\d|5[0-7])$/);
  await you.newGame({ Game: "Gomoku" });

  await you.goTo("Games");
  await you.press("Continue");
  await expect(you.stones).toHaveCount(2);
  expect(await clock.innerText()).toMatch(/^29:([0-4]\d|5[0-7])$/);
  await expect(page.getByRole("img", { name: "Wins 1, losses 0, draws 0" })).toBeVisible();
});

test("a deleted game is gone from every tab, and stays gone", async ({ you, page }) => {
  await you.visit();
  await you.newGame({ Opponent: "Wintable" });
  await you.play("h8");
  await you.resign();
  const other = await you.secondTab("#games");
  await expect(other.page.locator(".record")).toBeVisible();
  await other.press("Delete");
  await other.pause();
  await other.dialog.getByRole("button", { name: "Delete" }).click();
  await expect(other.page.getByText("will be listed here")).toBeVisible();
  await expect(other.page.locator(".record")).toHaveCount(0);

  await page.bringToFront();
  await expect(you.stones).toHaveCount(0);
  await page.reload();
  await expect(you.status).toHaveText("Your move");
  await you.goTo("Games");
  await expect(page.getByText("will be listed here")).toBeVisible();
});
