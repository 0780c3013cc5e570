import { readFileSync } from "node:fs";

import { expect, test } from "./fixtures.js";

/** @param {import("./visitor.js").Visitor} you @param {string} format */
async function save(you, format) {
  await you.press("Save or share");
  const [download] = await Promise.all([
    you.page.waitForEvent("download"),
    you.press(new RegExp(`^${format}`)),
  ]);
  return readFileSync(await download.path());
}

test("variations, comments and marks survive a reload, and are saved", async ({ you, page }) => {
  await you.visit("#study");
  await you.play("h8 i9");
  await page.keyboard.press("ArrowLeft");
  await expect(you.stones).toHaveCount(1);
  await you.play("g7");
  await you.press("Mark with a triangle");
  await you.click("h8");
  await expect(you.on(".mark", "h8")).toBeVisible();

  await page.getByRole("textbox").fill("五目 is better");
  await expect(page.locator(".variation")).toContainText("五目 is better");
  await page.reload();
  await expect(page.getByRole("textbox")).toHaveValue("五目 is better");

  await you.press("Make this the main line");
  const sgf = (await save(you, "SGF")).toString();
  expect(sgf).toMatch(/W\[gi\][^)]*五目 is better[^)]*\)\s*\(;W\[ig\]/);
  expect(sgf).toContain("TR[hh]");
  expect((await save(you, "PNG")).subarray(1, 4).toString()).toBe("PNG");
  expect((await save(you, "GIF")).subarray(0, 3).toString()).toBe("GIF");

  await you.press("Delete from this move on");
  await expect(page.locator(".comment")).toHaveCount(0);
  await you.press("Undo the last change");
  await expect(page.locator(".comment")).toHaveCount(1);
});

test("an edited position has a link, and can be played from", async ({ you, page }) => {
  await you.visit("#study?moves=h8,i9");
  await expect(you.stones).toHaveCount(2);
  await you.tab("Edit");
  await you.choose("Game", "Renju");
  for (const point of ["h8", "f8", "g8", "h6", "h7"]) await you.click(point);
  await expect(you.on(".forbidden", "h8")).toBeVisible();
  await you.choose("To move", "White");
  await you.expectAccessible();
  await you.press("Use this position");
  await expect(page.locator(".heading")).toContainText("Renju 15×15White to move");

  await you.press("Save or share");
  const link = await page.getByRole("textbox", { name: "A link" }).inputValue();
  expect(link).toContain("#study?game=renju&black=f8g8h7h6&white=i9&to-move=white");
  await you.press("Close");
  await you.press("Empty board");
  await expect(you.stones).toHaveCount(0);
  await page.goto(link);
  await expect(you.stones).toHaveCount(5);

  await you.press("Play from here");
  await you.press("Start the game");
  await expect(you.status).toHaveText("Your move");
  await expect(you.stones).toHaveCount(5);
});

test("records come by picker, paste and drop, and a bad one loses nothing", async ({
  you,
  page,
}) => {
  await you.visit("#study");
  await you.upload(
    "club.sgf",
    "(;GM[4]PB[North]PW[South];B[hh])(;GM[4]PB[East]PW[West];B[aa];W[bb])",
  );
  await expect(page.locator(".entries li")).toHaveCount(2);
  await page.getByRole("searchbox").fill("west");
  await expect(page.locator(".entries li")).toHaveCount(1);
  await you.expectAccessible();
  await you.press(/East – West/);
  await expect(you.on(".stone.white", "b14")).toBeVisible();

  await page.evaluate(() => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "1. H8 I9 2. J10");
    dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  });
  await expect(you.stones).toHaveCount(3);
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["Piskvorky 20x20, 11:11, 0\n20,1,0\n"], "game.psq"));
    dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await expect(you.on(".stone.black", "t20")).toBeVisible();

  await you.upload("bad.sgf", "(;GM[4];B[hh]\n;W[hh])");
  await expect(page.getByRole("alert")).toContainText(/Line 2.*h8 is occupied/);
  await expect(you.on(".stone.black", "t20")).toBeAttached();
});

test("a record that names no rule is made renju @page", async ({ you, page }) => {
  await you.visit("#study");
  await you.upload("fork.txt", "f8 a1 g8 a3 h6 a5 h7 a9");
  await you.press("Choose the rule");
  await you.expectAccessible();
  await you.press(/^Renju/);
  await expect(you.on(".forbidden", "h8")).toBeVisible();
  await page.reload();
  await expect(you.on(".forbidden", "h8")).toBeVisible();
  await expect(page.getByText("only a guess")).toHaveCount(0);
});

test("markup in a record stays text @page", async ({ you, page }) => {
  const markup = `<img src=x onerror="document.title='ran'"><script>document.title='ran'</script>`;
  await you.visit("#study");
  await you.upload("<b>.sgf", `(;GM[4]PB[${markup}]EV[${markup}];B[hh]C[${markup}]LB[aa:<b>])`);
  await expect(page.getByRole("textbox", { name: "Comment" })).toHaveValue(markup);
  await expect(page.locator(".comment")).toHaveText(markup);
  await expect(page.locator(".heading h2")).toContainText("<img src=x");
  await expect(you.on(".mark", "a15")).toHaveText("<b>");
  await expect(page.locator("main img, main script")).toHaveCount(0);
  await expect(page).toHaveTitle("Study · narabe");
});

test("analysis shows lines and chances, previews a line, and stops", async ({ you, page }) => {
  await you.visit("#study?moves=h8,h9,j10");
  await page.getByRole("switch", { name: "Engine" }).check();
  await expect(you.board.locator(".chance")).toHaveText(Array(3).fill(/\d+%/));
  await page.getByRole("switch", { name: "Engine" }).uncheck();
  await expect(page.locator(".depth .spinner")).toHaveCount(0);
  await you.expectAccessible();

  const first = page.locator(".line span").first();
  const point = (await first.innerText()).trim();
  await first.hover();
  await expect(you.on(".preview .white", point)).toHaveText("1");
  await first.click();
  await expect(you.on(".stones .white", point)).toBeVisible();
});

test("a proof is stepped through @page", async ({ you, page }) => {
  await you.visit("#study?black=e8f8g8h6h7&white=d8&to-move=black");
  await you.press("By fours");
  await expect(page.locator(".proof")).toContainText("Black wins by fours in 3 moves.");
  await expect(page.locator(".proof .count")).toHaveText("0 / 5");
  await you.press("One move forward in the proof");
  await expect(you.board.locator(".preview .stone")).toHaveCount(1);
  await expect(you.on(".preview .black", "h8")).toBeVisible();
  // The board shows the proof, so a click on it plays nothing.
  await you.click("a1");
  await expect(you.board.locator(".preview .stone")).toHaveCount(0);
  await expect(you.stones).toHaveCount(6);
  await you.press("By fours");
  await you.press("Add to the tree");
  await expect(page.locator(".heading")).toContainText("Black wins");
});

test("a review finds the mistake, and takes another try", async ({ you, page }) => {
  await you.visit("#study?game=tictactoe&moves=b2,b3,a1,c3,a3,a2,c1");
  await you.tab("Review");
  await you.press("Review the game");
  await expect(page.locator(".scores")).toBeVisible();
  await expect(page.locator(".faults .turns")).toHaveAttribute("aria-current", "true");
  await expect(you.board.locator(".hinted")).toHaveCount(0);
  await expect(page.locator(".judged")).not.toContainText("Better");
  await expect(page.locator(".judged")).toContainText(/2\. b3Blunder.*turning point/);
  await you.expectAccessible();

  await you.press("Try again");
  await expect(you.stones).toHaveCount(1);
  await you.click("a2");
  await expect(page.locator(".judged")).toContainText("There is better.");
  await you.click("a1");
  await expect(page.locator(".judged")).toContainText("Well found.");
});

test("pasted text and other sites' links go to the reader, whose warnings show", async ({
  you,
  page,
}) => {
  await you.visit("#study");
  /** @param {string} text */
  const paste = async (text) => {
    await you.press("Open a record");
    await you.dialog.getByRole("textbox").fill(text);
    await you.press("Open the text");
  };
  await paste("https://www.gomocalc.com/#/h8i9j10");
  await expect(you.stones).toHaveCount(3);
  await expect(page.locator(".warnings")).toHaveCount(0);

  await paste("(;GM[4]RE[W+];B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea])");
  await expect(you.stones).toHaveCount(9);
  await expect(page.locator(".warnings li")).toHaveText([/white.*black|black.*white/i]);
  await you.expectAccessible();
  await you.press("Close");
  await expect(page.locator(".warnings")).toHaveCount(0);
});
