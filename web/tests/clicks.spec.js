// A double click acts once. Each test ends on a deliberate action, which the session answers only
// after anything that the second click might have sent.

import { expect, test } from "./fixtures.js";

test("a double click on a button over the board plays no stone", async ({ you }) => {
  const expectClosed = () => expect(you.dialog).toHaveCount(0);
  await you.visit();
  await you.doubleClick(you.button("New game"), () => expect(you.dialog).toBeVisible());
  await you.choose("Opponent", "Person");
  await you.doubleClick(you.button("Start the game"), expectClosed);
  await you.play("a1");
  await you.press("Resign");
  await you.doubleClick(you.button("Play on"), expectClosed);
  await you.play("a2");
  await you.goTo("Games");
  await you.doubleClick(you.button("Continue"), () => expect(you.board).toBeVisible());
  await you.play("a3");
  await expect(you.moves).toHaveText([/a1/, /a2/, /a3/]);
});

for (const choice of ["Swap colours", "Keep colours"]) {
  test(`a double click on ${choice} makes that choice alone`, async ({ you, page }) => {
    await you.visit();
    await you.newGame({ Opponent: "Person" }, { "Opening rule": "Swap2" });
    await you.play("h8 h9 j10");
    await you.doubleClick(you.button(choice), () => expect(you.button(choice)).toHaveCount(0));
    await expect(you.dialog).toHaveCount(0);
    await you.play("a1");
    await expect(page.locator(".moves > p")).toHaveText([`Player 2: ${choice}`]);
  });
}

test("a double click on a point plays it without complaint, and the arrows repeat", async ({
  you,
  page,
}) => {
  await you.visit();
  await you.newGame({ Opponent: "Person" });
  await you.doubleClick(you.board, () => expect(you.moves).toHaveCount(1));
  await you.play("a1 a2");
  await expect(you.notice).toHaveCount(0);
  await page.getByRole("button", { name: "One move back" }).dblclick();
  await expect(you.stones).toHaveCount(1);
});

test("a double click on Solution or Next puzzle acts once", async ({ you }) => {
  await you.visit("#puzzles");
  await you.doubleClick(you.button("Solution"), () =>
    expect(you.status).toHaveText("The solution"),
  );
  let title = "";
  await you.doubleClick(you.button("Next puzzle"), async () => {
    await expect(you.status).toHaveText(/^Puzzle/);
    title = await you.status.innerText();
  });
  await you.press("Hint");
  await expect(you.button("Where?")).toBeVisible();
  await expect(you.status).toHaveText(title);
});
