// What the browser has kept must open in every later release. Add forms here, and change none.

import { expect, test } from "./fixtures.js";

/** @typedef {{ local?: Record<string, string>, session?: Record<string, string> }} Stored */

/** As 0.1.0 stores it. */
const FIRST_RELEASE = {
  local: {
    "narabe.1.preferences": `{"language":"en","theme":"dark","sound":false,"coordinates":false,"numbers":true,"confirmTaps":false,"zoom":0.8}`,
    "narabe.1.setup": `{"start":{"variant":{"rule":"gomoku","width":3,"height":3,"connect":3},"black":[],"white":[],"first":"black","moves":[]},"host":"human","guest":"minimax:1","host_side":"black","opening":"free","clock":{"main":7200000,"increment":0}}`,
    "narabe.1.study": String.raw`{"record":"(;GM[4]FF[4]CA[UTF-8]SZ[15]RU[Freestyle]\n;B[hh]\n(;W[ig])\n(;W[gi]C[五目]))\n","path":[0,1]}`,
    "narabe.1.puzzles": `{"rule":"renju","grade":"easy","own":false}`,
  },
  session: {
    "narabe.1.bookmark": String.raw`{"name":"2026-12-25-055048-pvfy9z","record":"(;GM[4]FF[4]CA[UTF-8]SZ[3]NK[3]RU[Freestyle]NV[1]NH[human]NG[minimax:1]NC[black]NM[7200000 0]PB[human]PW[minimax:1]\n;B[ac]NT[7200000 7200000];W[cc]NT[7200000 7199989])\n","earlier":{"wins":1,"losses":0,"draws":0}}`,
    "narabe.1.pending": `{"point":"b2","after":2,"isStone":true}`,
    "narabe.1.study": String.raw`{"record":"(;GM[4]FF[4]CA[UTF-8]SZ[15]RU[Freestyle]\n;B[hh]\n(;W[ig])\n(;W[gi]C[五目]))\n","path":[0,0]}`,
    "narabe.1.weights": `{"open_four":800}`,
    "narabe.1.puzzle": `"32f1a3eafd"`,
  },
};

/**
 * Fills the storage, and then opens the page.
 * @param {import("./visitor.js").Visitor} you
 * @param {Stored} stored
 */
async function comeBack(you, stored) {
  await you.page.addInitScript(({ local, session }) => {
    Object.assign(localStorage, local);
    Object.assign(sessionStorage, session);
  }, stored);
  await you.visit();
}

test("a new tab opens with what 0.1.0 kept for the browser @page", async ({ you, page }) => {
  await comeBack(you, { local: FIRST_RELEASE.local });
  await expect(page.locator(".status")).toContainText("Tic-tac-toe");
  await expect(page.locator(".seat").last()).toContainText(/Minimax 1.*120:00/);
  await you.press("Settings");
  await expect(page.getByRole("radio", { name: "Dark" })).toBeChecked();
  await expect(page.getByRole("switch", { checked: true })).toHaveAccessibleName("Move numbers");
  await expect(page.getByRole("slider")).toHaveValue("0.8");
  await you.press("Close");

  await you.goTo("Study");
  await expect(page.getByRole("textbox")).toHaveValue("五目");
  await you.goTo("Puzzles");
  await expect(page.locator(".status")).toContainText("Renju · Easy");
});

test("a tab goes on from what 0.1.0 kept for it", async ({ you, page }) => {
  await comeBack(you, FIRST_RELEASE);
  await expect(page.locator(".moves .move")).toHaveText([/a1/, /c1/, /b2/, /\d/]);
  await expect(page.getByRole("img", { name: "Wins 1, losses 0, draws 0" })).toBeVisible();

  await you.goTo("Study");
  await expect(you.on(".stones .white", "i9")).toBeVisible();
  await you.tab("See why");
  await you.choose("Whose reasons to show", "Experience");
  await expect(page.locator(".weights summary")).toContainText("1 changed");
  await you.goTo("Puzzles");
  await expect(you.status).toHaveText(/^Puzzle \d+/);
});

test("both records that 0.1.0 kept become studies, once", async ({ you, page }) => {
  const own = JSON.stringify({ record: "(;GM[4]PB[North]PW[South];B[aa]C[own])", path: [0] });
  await comeBack(you, { local: FIRST_RELEASE.local, session: { "narabe.1.study": own } });
  await you.goTo("Study");
  await expect(page.getByRole("textbox")).toHaveValue("own");
  const left = () => [localStorage, sessionStorage].map((it) => it.getItem("narabe.1.study"));
  expect(await page.evaluate(left)).toEqual([null, null]);
  await page.reload();
  await you.press("Your studies");
  await expect(page.locator(".studies li")).toHaveCount(2);
  await you.press(/^\d{4}-/);
  await expect(page.locator(".variation")).toContainText("五目");
});

test("a tab goes on from its study's bookmark, its queued changes and its edit", async ({
  you,
  page,
}) => {
  await comeBack(you, {
    session: {
      "narabe.1.open-study": `{"name":"Mine","trail":"h8","copy":"(;GM[4];B[hh];W[ig])"}`,
      "narabe.1.study-changes": `[{"change":{"do":"play","moves":["a1"]},"ticket":7,"wasSent":true}]`,
      "narabe.1.study-draft": `{"variant":{"rule":"renju","width":15,"height":15,"connect":5},"stones":[["c3","white"]],"first":"black","origin":""}`,
      "narabe.1.study-tab": `"explore"`,
      "narabe.1.games-filter": `{"player":"Ann","color":"white","since":2020}`,
    },
  });
  await you.goTo("Study");
  await expect(page.locator(".heading h2")).toHaveText("Mine");
  await expect(page.getByLabel("Player")).toHaveValue("Ann");
  await expect(page.getByLabel("Since")).toHaveValue("2020");
  await you.tab("Analysis");
  await expect(page.locator(".variation")).toHaveText(/a1/);
  await you.tab("Edit");
  await expect(you.on(".stone.white", "c3")).toBeVisible();
});

test("a tab sends the commands that it had queued", async ({ you }) => {
  const commands = `[{"command":{"do":"play","move":"b2"},"after":2},{"command":{"do":"resign"},"resigner":0}]`;
  const bookmark = FIRST_RELEASE.session["narabe.1.bookmark"];
  await comeBack(you, {
    session: { "narabe.1.bookmark": bookmark, "narabe.1.commands": commands },
  });
  await expect(you.status).toHaveText("You lost");
  await expect(you.on(".stones .black", "b2")).toBeVisible();
});

test("what is damaged or unknown gives way to the usual @page", async ({ you, page }) => {
  await comeBack(you, {
    local: {
      "narabe.1.preferences": `{"language":null,"theme":"sepia","zoom":"wide","numbers":true,"new":1}`,
      "narabe.1.setup": `{"guest":"oracle:3"}`,
      "narabe.1.study": `{"record":7,"path":"left"}`,
      "narabe.1.puzzles": `{"rule":"pente","grade":"legend"}`,
    },
    session: {
      "narabe.1.bookmark": `[1]`,
      "narabe.1.pending": `{"point":`,
      "narabe.1.commands": `[null,{"command":{"do":"dance"}}]`,
      "narabe.1.weights": `{"luck":3}`,
      "narabe.1.puzzle": `5`,
      "narabe.1.open-study": `{"name":3}`,
      "narabe.1.study-changes": `[null,{"change":{"do":"play"},"ticket":1}]`,
      "narabe.1.study-draft": `{"stones":7}`,
    },
  });
  await you.play("h8");
  await expect(you.on(".stones .black", "h8")).toHaveText("1");

  await you.goTo("Study");
  await expect(page.locator(".heading")).toContainText("Black to move");
  await you.tab("See why");
  await you.choose("Whose reasons to show", "Experience");
  await expect(page.locator(".weights summary")).toHaveText("Change the weights");
  await you.goTo("Puzzles");
  await expect(you.status).toHaveText(/^Puzzle \d+/);
});
