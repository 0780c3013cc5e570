import { expect, test } from "./fixtures.js";

const WHOSE = "Whose reasons to show";
/** White is to move against Black's open three on row 8. */
const THREE = "#study?moves=g8,a1,h8,a3,i8";

/** @param {import("./visitor.js").Visitor} you */
async function askWhy(you) {
  const point = await you.board.locator(".stones .last").getAttribute("data-point");
  await you.press(`Why ${point}?`);
  return String(point);
}

for (const [opponent, level] of [
  ["Engine", "1"],
  ["Engine", "5"],
  ["Minimax", "2"],
  ["Experience", "5"],
  ["Wintable"],
]) {
  test(`the move of ${opponent} ${level ?? ""} is explained, also after a reload`, async ({
    you,
    page,
  }) => {
    await you.visit();
    await you.newGame({ Opponent: opponent, ...(level && { Level: level }) });
    await you.play("h8");
    await expect(you.stones).toHaveCount(2);
    const point = await askWhy(you);
    const verdict = page.locator(".verdict > p");
    await expect(you.stones).toHaveCount(1);
    await expect(verdict).toContainText(new RegExp(`\\b${point}\\b`));
    await expect(verdict).not.toContainText("In the game");
    await expect(page.locator(".opinions :has(> :checked)")).toContainText(
      new RegExp(`^${opponent}.${point}`),
    );
    const reasons = await verdict.innerText();

    await page.reload();
    await askWhy(you);
    await expect(verdict).toHaveText(reasons);
  });
}

test("another player's opinion of a past move says that it is new", async ({ you, page }) => {
  await you.visit();
  await you.newGame({ Opponent: "Experience" });
  await you.play("h8");
  await expect(you.stones).toHaveCount(2);
  const point = await askWhy(you);
  await expect(page.locator(".opinions strong")).toHaveText(Array(4).fill(/[a-o]\d+/));
  await you.expectAccessible();
  await you.choose(WHOSE, "Wintable");
  await expect(page.locator(".verdict")).toContainText(
    `In the game, ${point} was played. Asked now`,
  );
});

test("a move that the opening rule chose says so @page", async ({ you, page }) => {
  await you.visit();
  await you.newGame({ Opponent: "Experience", Colour: "White" }, { "Opening rule": "Pro" });
  await you.press("Why h8?");
  await expect(page.locator(".origin")).toContainText(/^h8 .*the Pro rule/i);
  await expect(page.locator(".verdict")).toHaveCount(0);
  await you.press("What would the players do here?");
  await expect(page.getByText("takes no account of the opening rule")).toBeVisible();
});

test("no reason is offered for the person's own opening stones @page", async ({ you, page }) => {
  await you.visit();
  await you.newGame({ Opponent: "Wintable" }, { "Opening rule": "Swap" });
  await you.play("h8 h9 j10");
  await expect(page.locator(".moves > p")).toHaveText(/^Wintable: /);
  await expect(you.status).toHaveText("Your move");
  await expect(you.button(/^Why (h8|h9|j10)/)).toHaveCount(0);
});

test("a winning move is explained by its win @page", async ({ you, page }) => {
  await you.visit("#study?moves=h8,a2,i8,a3,j8,a4,c12,a5,k8");
  await you.tab("See why");
  await you.choose(WHOSE, "Wintable");
  await expect(page.locator(".verdict")).toContainText(/a[16] wins at once/);
});

test("the engine names its move in tic-tac-toe, and scores a forbidden point @page", async ({
  you,
  page,
}) => {
  await you.visit("#study?game=tictactoe&moves=b2");
  await you.tab("See why");
  await you.choose(WHOSE, "Engine");
  await expect(page.locator(".verdict")).toContainText(/\b[ac][13]\b/);

  await you.visit("#study?game=renju&moves=f8,a1,g8,a3,h6,a5,h7,a9");
  await expect(you.on(".forbidden", "h8")).toBeVisible();
  await you.click("h8");
  await expect(page.locator(".cell")).toContainText("h8 is forbidden");
  await expect(page.locator(".cell .total")).toHaveText([/\d/, /\d/]);
});

test("W explains the opponent at its own level @page", async ({ you, page }) => {
  await you.visit();
  await you.newGame({ Opponent: "Experience", Level: "5" });
  await page.keyboard.press("w");
  await expect(page.getByRole("radio", { name: /^Experience/ })).toBeChecked();
  await expect(page.getByRole("combobox", { name: "Level" })).toHaveValue("5");
});

test("a cell shows its rules, and the map follows the weights", async ({ you, page }) => {
  await you.visit(THREE);
  await you.tab("See why");
  await you.click("f8");
  const defence = page.locator(".sum.defence");
  await expect(page.locator(".cell h3")).toContainText("f8");
  await expect(defence.locator("li")).toHaveText([/open four\+500/, /Touches.*\+3/, /near\+2/]);
  await expect(you.on(".heat.defence", "f8")).toHaveText("504");

  await page.getByText("Change the weights").click();
  await page.getByRole("textbox", { name: "open four" }).fill("800");
  await expect(defence.locator(".total")).toHaveText("805");
  await expect(you.on(".heat.defence", "f8")).toHaveText("804");
  await you.expectAccessible();

  await you.click("f8");
  await expect(you.on(".stones .white", "f8")).toBeVisible();
});

test("wintable's lines and the threats are drawn on the board @page", async ({ you, page }) => {
  await you.visit(THREE);
  await you.tab("See why");
  await you.choose(WHOSE, "Wintable");
  await you.hover("j8");
  await expect(page.locator(".cell h3")).toContainText("j8");
  await expect(page.locator(".sum.defence .window")).toHaveText([/8–/, /8–/, "h8–l8", "i8–m8"]);
  await expect(you.board.locator(".live-line.defence")).toHaveCount(4);

  await page.getByRole("switch", { name: "Threats" }).check();
  await expect(page.locator(".threats li")).toHaveText([/open three.*g8 h8 i8 → f8, j8/]);
  await expect(you.board.locator(".threat .key-point")).toHaveCount(2);
});

test("minimax's tree unfolds, and the board follows it", async ({ you, page }) => {
  await you.visit("#study?game=tictactoe&moves=a1,b2,c3,b1");
  await you.tab("See why");
  await you.choose(WHOSE, "Minimax");
  await expect(page.locator(".about")).toContainText("Looks as many moves ahead");
  await expect(you.on(".value", "b3")).toHaveText("0");
  await expect(you.on(".value", "a3")).toHaveText("−4");
  await page.getByRole("button", { name: "a3 loses in 1" }).click();
  await expect(you.on(".preview .black", "a3")).toBeVisible();
  await expect(you.on(".value", "b3")).toHaveText("+4");
  await page.getByRole("button", { name: "b3 wins in 1" }).click();
  await expect(page.getByText("The game ends here.")).toBeVisible();
});

test("clicks on minimax's values unfold its tree, and play no move @page", async ({
  you,
  page,
}) => {
  await you.visit();
  await you.newGame({ Game: "Tic-tac-toe", Opponent: "Person" });
  await you.play("a1 b2 c3 b1");
  await you.tab("See why");
  await you.choose(WHOSE, "Minimax");
  await expect(you.on(".value", "a3")).toBeVisible();
  await you.click("a3");
  await expect(you.on(".value", "b3")).toHaveText("+4");
  await page.mouse.dblclick(...(await you.find("c1")));
  await expect(you.board.locator(".preview .stone")).toHaveCount(2);
  await you.click("a3");
  await expect(you.board.locator(".preview .stone")).toHaveCount(0);
  await you.tab("Game");
  await expect(you.moves).toHaveCount(4);
});

test("a new game opens on the Game tab, where a click plays @page", async ({ you }) => {
  await you.visit();
  await you.newGame({ Opponent: "Wintable" });
  await you.play("h8");
  await expect(you.stones).toHaveCount(2);
  await askWhy(you);
  await you.newGame({ Opponent: "Wintable" });
  await you.play("a1");
  await expect(you.stones).toHaveCount(2);
});
