import { execFileSync } from "node:child_process";

import { NARABE } from "./programs.js";
import { Visitor, expect, test } from "./visitor.js";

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

test("no move is lost to a reload or a restarted server", async ({ you, page }) => {
  await you.visit();
  await you.newGame({ Opponent: "Wintable" });
  await you.play("h8");
  await page.reload();
  await expect(you.stones).toHaveCount(2);

  await you.server.kill();
  await expect(page.getByText("No connection")).toBeVisible();
  await you.click("a1");
  await expect(you.on(".stones .black", "a1")).toBeVisible();
  await you.server.start();
  await expect(you.stones).toHaveCount(4);
  await expect(page.locator(".moves .move").nth(2)).toHaveText(/a1/);
});

test("a move whose reply is lost is played once, also behind a token", async ({ you, page }) => {
  await you.server.kill();
  await you.server.start("--host", "127.0.0.1");
  let hasCut = false;
  await page.routeWebSocket(/socket$/, (line) => {
    line.connectToServer().onMessage((message) => {
      if (hasCut || !message.includes('"last":"h8"')) return line.send(message);
      hasCut = true;
      void line.close();
    });
  });
  await you.visit();
  await you.click("h8");
  await expect(page.locator(".moves .move")).toHaveText([/h8/, /\d/]);
  expect(hasCut).toBe(true);
  await expect(you.status).toHaveText("Your move");
});

test("a forbidden point gives its reason and takes no stone", async ({ you, page }) => {
  await you.visit();
  await you.newGame({ Game: "Renju", Opponent: "Person" });
  await you.play("f8 a1 g8 a3 h6 a5 h7 a9");
  await expect(you.on(".forbidden", "h8")).toBeVisible();
  await you.click("h8");
  await expect(page.locator(".tooltip")).toHaveText("h8 is forbidden: double three.");
  await expect(page.locator(".notice")).toHaveText("h8 is forbidden: double three.");
  await expect(you.stones).toHaveCount(8);
  await you.press("Resign");
  await you.dialog.getByRole("button", { name: "Resign" }).click();
  await expect(you.status).toHaveText("Black resigned");
});

test("an opening rule asks for its choice, under a clock", async ({ you, page }) => {
  await you.visit();
  await you.newGame({ Opponent: "Person" }, { "Opening rule": "Swap2", Clock: "30 min" });
  await you.play("h8 h9 j10");
  await you.press("Swap colours");
  await expect(page.locator(".seat.acts")).toContainText("Player 1 White");
  await expect(page.locator(".seat.acts .clock")).toHaveText(/^2\d:\d\d$/);
});

test("two computers play, and can be paused", async ({ you }) => {
  await you.visit();
  await you.newGame({ Opponent: "Wintable" }, { "Played by": "Experience" });
  await expect(you.stones.nth(1)).toBeVisible();
  await you.press("Pause");
  await expect(you.status).toHaveText("Paused");
});

test("a game from the terminal reopens, and tabs are independent", async ({ you, page }) => {
  const flags = ["play", "--plain", "--opponent", "human"];
  execFileSync(NARABE, flags, { env: you.server.env, input: "c3\nd4\n" });
  await page.goto(`${you.server.url}#games`);
  await expect(page.locator(".cards > li")).toHaveCount(1);
  await you.expectAccessible();
  await you.press("Continue");
  await expect(you.on(".stone.white", "d4")).toBeVisible();

  const other = new Visitor(await page.context().newPage(), you.server);
  await other.visit();
  await other.play("h8");
  await page.bringToFront();
  await you.play("e5");
  await expect(you.stones).toHaveCount(3);
  await expect(other.on(".stone", "e5")).toHaveCount(0);
});
