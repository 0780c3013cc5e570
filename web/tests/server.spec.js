// What can happen only behind `narabe serve`: lost connections, a failing disk, the terminal.

import { expect, test } from "./fixtures.js";
import { PBRAIN } from "./programs.js";

/**
 * Routes the page's socket through a line on which the test can lose messages.
 * @param {import("@playwright/test").Page} page
 */
async function faultyLine(page) {
  const faults = {
    /** @type {string | null} The first reply that holds this is lost, with its connection. */
    cutAt: null,
    /** Closes the page's end, and leaves the server's open. */
    dropSilently: () => {},
  };
  await page.routeWebSocket(/socket$/, (line) => {
    let isDropped = false;
    line.onClose(() => {});
    faults.dropSilently = () => {
      isDropped = true;
      void line.close();
    };
    line.connectToServer().onMessage((message) => {
      if (faults.cutAt && message.includes(faults.cutAt)) {
        faults.cutAt = null;
        faults.dropSilently();
      }
      if (!isDropped) line.send(message);
    });
  });
  return faults;
}

test("no move is lost to a reload or a restarted server", async ({ you, page, server }) => {
  await you.visit();
  await you.newGame({ Opponent: "Wintable" });
  await you.play("h8");
  await page.reload();
  await expect(you.stones).toHaveCount(2);

  await server.kill();
  await expect(page.getByText("No connection")).toBeVisible();
  await you.click("a1");
  await expect(you.on(".stones .black", "a1")).toBeVisible();
  await server.start();
  await expect(you.stones).toHaveCount(4);
  await expect(you.moves.nth(2)).toHaveText(/a1/);
});

test("Undo, Hint and Resign wait for the server", async ({ you, page, server }) => {
  /** @param {() => Promise<unknown>} action @param {string} kept */
  const whileAway = async (action, kept) => {
    await server.kill();
    await expect(page.getByText("No connection")).toBeVisible();
    await action();
    await expect(page.locator(".status > p")).toHaveText(`Kept until narabe is back: ${kept}`);
    await server.start();
  };
  await you.visit();
  await you.newGame({ Opponent: "Person" });
  await you.play("h8 h9 j10 a1");
  await whileAway(() => you.press("Undo").then(() => you.press("Undo")), "Undo · Undo");
  await expect(you.moves).toHaveCount(2);
  await whileAway(() => you.press("Hint"), "Hint");
  await expect(you.board.locator(".hinted")).toHaveCount(1);
  await whileAway(() => you.resign(), "Resign");
  await expect(you.status).toHaveText("Black resigned");
  await expect(you.moves).toHaveCount(2);
});

test("Study keeps moves and comments for the server, and says what it cannot keep", async ({
  you,
  page,
  server,
}) => {
  await you.visit("#study");
  await you.upload("a.sgf", "(;GM[4];B[hh];W[ig]C[unseen])");
  await you.press("One move back");
  await expect(you.stones).toHaveCount(1);
  await server.kill();
  await expect(page.getByText("No connection")).toBeVisible();
  for (const point of ["i9", "j10", "k11"]) {
    await you.click(point);
    await expect(you.on(".stones .stone", point)).toBeVisible();
    await page.getByRole("textbox").fill(`at ${point}`);
  }
  await you.click("a1");
  await you.press("Undo the last change");
  await you.press("Delete from this move on");
  await expect(you.notice).toContainText("That was not done");
  await expect(page.locator(".warnings")).toContainText("j10 · “at j10” · k11");
  await server.start();
  await expect(page.locator(".comment")).toHaveText(["unseen at i9", "at j10", "at k11"]);
  await expect(you.moves).toHaveText([/Start/, /h8/, /i9/, /j10/, /k11/]);
});

test("a study's change whose reply is lost acts once, and its link has no token", async ({
  you,
  page,
  server,
}) => {
  await server.kill();
  await server.start("--host", "127.0.0.1");
  const line = await faultyLine(page);
  await you.visit("#study");
  await you.play("h8 i9 j10");
  line.cutAt = '"last":"i9"';
  await you.press("Delete from this move on");
  await expect(you.stones).toHaveCount(2);
  await you.play("a1");
  await expect(you.moves).toHaveText([/Start/, /h8/, /i9/, /a1/]);
  expect(line.cutAt).toBeNull();
  await you.press("Save or share");
  await expect(page.getByRole("textbox", { name: "A link" })).toHaveValue(/:\d+\/#study\?/);
});

test("a study that the disk refused is kept until it is saved", async ({ you, page, server }) => {
  const mendDisk = server.breakDisk("studies");
  await you.visit("#study");
  await you.play("h8 i9");
  await expect(page.locator(".warnings")).toContainText("not saved yet");
  await server.kill();
  mendDisk();
  await server.start();
  await expect(page.locator(".warnings")).toHaveCount(0);
  const name = await page.locator(".heading h2").innerText();
  expect(server.run("show", `${server.home}/studies/${name}.sgf`)).toContain("i9");
});

test("a command whose reply is lost acts once, also behind a token", async ({
  you,
  page,
  server,
}) => {
  await server.kill();
  await server.start("--host", "127.0.0.1");
  const line = await faultyLine(page);
  await you.visit();
  await you.newGame({ Opponent: "Person" });
  await you.play("a1 a2");
  line.cutAt = '"last":"h8"';
  await you.click("h8");
  await expect(you.moves).toHaveText([/a1/, /a2/, /h8/]);
  expect(line.cutAt).toBeNull();

  line.cutAt = '"last":"a2"';
  await you.press("Undo");
  await expect(you.moves).toHaveCount(2);
  expect(line.cutAt).toBeNull();
  await you.play("b1");
  await expect(you.moves).toHaveText([/a1/, /a2/, /b1/]);
  await expect(you.notice).toHaveCount(0);
});

test("a game that is won after a silent drop is won once", async ({ you, page }) => {
  const line = await faultyLine(page);
  await you.visit();
  await you.newGame({ Game: "Tic-tac-toe", Opponent: "Minimax", Level: "1" }, { Clock: "30 min" });
  await you.play("a3");
  await expect(you.stones).toHaveCount(2);
  line.dropSilently();
  await you.play("b3 c3");
  await expect(you.status).toHaveText("You won");
  await you.goTo("Games");
  await expect(you.cards).toHaveText([/^You won/]);
  await expect(page.locator(".record td")).toHaveText(["1", "0", "0"]);
});

test("a finished game that the disk refused is kept until it is saved", async ({
  you,
  page,
  server,
}) => {
  const mendDisk = server.breakDisk();
  await you.visit();
  await you.newGame({ Game: "Tic-tac-toe", Opponent: "Minimax", Level: "1" });
  await you.play("a3 b3 c3");
  await expect(page.getByRole("alert")).toContainText("could not be saved");
  await page.reload();
  await expect(you.status).toHaveText("You won");

  // Now only the browser has it, and not in this tab.
  await server.kill();
  await page.goto("about:blank");
  mendDisk();
  await server.start();
  const other = await you.secondTab();
  await expect(other.status).toHaveText("You won");
  await expect(other.page.getByRole("alert")).toHaveCount(0);
  await other.goTo("Games");
  await expect(other.cards).toHaveText([/^You won/]);
});

test("a game from the terminal appears in the open list, and goes on", async ({
  you,
  page,
  server,
}) => {
  await you.visit("#games");
  await expect(page.getByText("will be listed here")).toBeVisible();
  server.playInTerminal("c3 d4");
  await you.press("Continue");
  await expect(you.on(".stone.white", "d4")).toBeVisible();
  await you.play("e5");
});

test("an outside engine plays and analyses, and a game waits for it while it is away", async ({
  you,
  page,
  server,
}) => {
  const engine = ["--opponent", `${PBRAIN},name=rival,info.max_node=500,tolerance=1m`];
  await server.kill();
  await server.start(...engine);
  await you.visit();
  await you.newGame({ Opponent: "rival" });
  await expect(page.locator(".seats")).toContainText("rival");
  await you.click("a1");
  await expect(you.stones).toHaveCount(2);

  await server.kill();
  await server.start();
  await you.click("o15");
  await expect(page.locator(".status")).toContainText("start narabe with --opponent");
  await expect(you.button("Ask again")).toBeVisible();
  await server.kill();
  await server.start(...engine);
  await expect(you.stones).toHaveCount(4);

  await you.visit("#study?black=h8i8j8&white=f8a1c1");
  await page.getByRole("switch", { name: "Engine" }).check();
  await page.getByRole("combobox", { name: "Weigh" }).selectOption("outside:rival");
  await expect(page.locator("ul.lines")).toContainText(/\+M3\s*k8/);
});
