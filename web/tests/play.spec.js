import { expect, test } from "./fixtures.js";

test("the first stone takes one click, and the computer answers", async ({ you, page }) => {
  await you.visit();
  await you.click("h8");
  await expect(you.on(".stone.black", "h8")).toBeVisible();
  await expect(you.stones).toHaveCount(2);
  await expect(page.getByRole("log")).toContainText(/Black h8.*White [a-o]\d/);
  await you.press("Hint");
  await expect(you.board.locator(".hinted")).toHaveCount(1);
  await you.expectAccessible();
  await you.press("Undo");
  await expect(you.stones).toHaveCount(0);
});

test("a game is won, a game is lost, and the tally outlives a reload", async ({ you, page }) => {
  await you.visit();
  // At level 1 minimax sees no threat, and takes the last free cell in reading order.
  await you.newGame({ Game: "Tic-tac-toe", Opponent: "Minimax", Level: "1" });
  await you.play("a3 b3 c3");
  await expect(you.status).toHaveText("You won");
  await expect(you.board.locator(".winning-row")).toBeAttached();

  await you.press("Rematch");
  await expect(you.stones).toHaveCount(0);
  await you.play("a3 b3 a2");
  await expect(you.status).toHaveText("You lost");
  await page.reload();
  await expect(page.getByRole("img", { name: "Wins 1, losses 1, draws 0" })).toBeVisible();
});

test("a forbidden point gives its reason and takes no stone @page", async ({ you, page }) => {
  await you.visit();
  await you.newGame({ Game: "Renju", Opponent: "Person" });
  await you.play("f8 a1 g8 a3 h6 a5 h7 a9");
  await expect(you.on(".forbidden", "h8")).toBeVisible();
  await you.click("h8");
  await expect(page.locator(".tooltip")).toHaveText("h8 is forbidden: double three.");
  await expect(page.locator(".notice")).toHaveText("h8 is forbidden: double three.");
  await expect(you.stones).toHaveCount(8);
});

test("the resign dialog says who resigns @page", async ({ you }) => {
  await you.visit();
  await you.newGame({ Opponent: "Person" });
  await you.play("h8");
  await you.press("Resign");
  await expect(you.dialog).toContainText("Player 2 (White) resigns, and Player 1 (Black) wins.");
  await you.press("Play on");
  await you.resign();
  await expect(you.status).toHaveText("White resigned");

  await you.newGame({ Opponent: "Wintable" });
  await you.play("h8");
  await you.press("Resign");
  await expect(you.dialog).toContainText("You resign as Black, and Wintable wins.");
});

test("Back closes a dialog @page", async ({ you, page }) => {
  await you.visit("#games");
  await you.goTo("Play");
  await you.press("New game");
  await expect(you.dialog).toBeVisible();
  await page.goBack();
  await expect(page.getByRole("heading", { name: "Past games" })).toBeVisible();
  await expect(you.dialog).toHaveCount(0);
});

test("an opening's hint names the colours, and its choice is made by button", async ({
  you,
  page,
}) => {
  await you.visit();
  await you.newGame({ Opponent: "Person" }, { "Opening rule": "Swap2", Clock: "30 min" });
  await you.press("Hint");
  await expect(page.locator(".status > p")).toContainText(/black.*white.*black/i);
  await expect(you.board.locator(".over .ghost.black")).toHaveCount(2);
  await expect(you.board.locator(".over .ghost.white")).toHaveCount(1);

  await you.play("h8 h9 j10");
  await you.click("a1");
  await expect(you.notice).toHaveText(/press one of its buttons/);
  await expect(you.stones).toHaveCount(3);
  await you.press("Swap colours");
  await expect(page.locator(".seat.acts")).toContainText("Player 1 White");
  await expect(page.locator(".seat.acts .clock")).toHaveText(/^2\d:\d\d$/);
});

test("two computers stay paused through a reload", async ({ you, page }) => {
  await you.visit();
  await you.newGame({ Opponent: "Wintable" }, { "Played by": "Experience" });
  await expect(you.stones.nth(1)).toBeVisible();
  await you.press("Pause");
  await expect(you.status).toHaveText("Paused");
  const count = await you.stones.count();
  await page.reload();
  await expect(you.status).toHaveText("Paused");
  await expect(you.stones).toHaveCount(count);
  await you.press("Continue");
  await expect(you.stones.nth(count)).toBeVisible();
});

test("Move now is offered while the computer thinks, and it moves", async ({ you }) => {
  await you.visit("#study?moves=h8,h9,j10,f6");
  await you.press("Play from here");
  await you.choose("Level", "10");
  await you.choose("Colour", "White");
  await you.press("Start the game");
  await you.button("Move now").click();
  await expect(you.stones).toHaveCount(5);
  await expect(you.button("Move now")).toHaveCount(0);
  await expect(you.notice).toHaveCount(0);
});

test("an earlier position is never taken for the game @page", async ({ you, page }) => {
  await you.visit();
  await you.newGame({ Opponent: "Wintable" }, { Clock: "30 min" });
  await you.play("h8");
  await you.press(/^Why/);
  await expect(you.stones).toHaveCount(1);
  await expect(page.locator(".banner")).toContainText("your clock is running");
  await you.tab("Game");
  await expect(you.stones).toHaveCount(2);
  await expect(you.status).toHaveText("Your move");

  await page.keyboard.press("ArrowLeft");
  await expect(you.status).toHaveText(/^Before move 2/);
  await expect(page.locator(".status")).toContainText("your clock is running");
  await expect(you.button("Back to the game")).toBeVisible();
  await you.expectAccessible();
  await you.click("a1");
  await expect(you.status).toHaveText("Your move");
  await expect(you.stones).toHaveCount(2);
  await you.play("a1");
});

test("nothing is timed or saved until the person acts", async ({ you, page }) => {
  await you.visit();
  await you.newGame({ Opponent: "Wintable", Colour: "White" }, { Clock: "15 s" });
  const other = await you.secondTab();
  await expect(other.status).toHaveText("Your move");
  await expect(other.stones).toHaveCount(1);
  await expect(other.page.getByText("The clock starts then.")).toBeVisible();
  await other.page.reload();
  await expect(other.status).toHaveText("Your move");
  await expect(other.page.locator(".seat.acts .clock")).toHaveText("0:15");
  await other.goTo("Games");
  await expect(other.page.getByText("will be listed here")).toBeVisible();

  await page.bringToFront();
  await expect(page.locator(".seat.acts .clock")).toHaveText("0:15");
  await you.play("a1");
  await expect(other.cards).toHaveCount(1);
});

test("a second tab joins the same game, which is won once", async ({ you, page }) => {
  await you.visit();
  await you.newGame({ Game: "Tic-tac-toe", Opponent: "Minimax", Level: "1" }, { Clock: "30 min" });
  await you.play("a3");
  await expect(you.stones).toHaveCount(2);
  const other = await you.secondTab("#games");
  await other.press("Continue");
  await other.play("b3 c3");
  await expect(other.status).toHaveText("You won");
  await expect(you.status).toHaveText("You won");

  await other.newGame({ Opponent: "Person" });
  await expect(you.status).toHaveText("You won");
  await page.bringToFront();
  await you.goTo("Games");
  await expect(you.cards).toHaveCount(1);
  await expect(page.locator(".record td")).toHaveText(["1", "0", "0"]);
});
