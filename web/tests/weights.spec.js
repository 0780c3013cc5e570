import { readFileSync } from "node:fs";

import { expect, test } from "./fixtures.js";

/** @typedef {import("./visitor.js").Visitor} Visitor */

/** @param {Visitor} you */
async function openEditor(you) {
  await you.tab("See why");
  await you.page.getByText("Change the weights").click();
}

/** @param {Visitor} you @param {string} name */
const field = (you, name) => you.page.getByRole("textbox", { name });

test("a saved file binds the last change, and only the changes @page", async ({ you, page }) => {
  await you.visit("#study?moves=h8,h9");
  await openEditor(you);
  await page.getByRole("combobox", { name: "Level" }).selectOption("1");
  await you.drawn();
  await field(you, "open four").fill("801");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    you.button("Save as a file").click(),
  ]);
  const lines = readFileSync(await download.path(), "utf8").split("\n");
  const bindings = lines.filter((line) => /^(?!version)\w+ *=/.test(line));
  expect(bindings).toEqual([expect.stringMatching(/^open_four *= 801\b/)]);
});

test("a weight that cannot be used is refused, and the old one stays @page", async ({
  you,
  page,
}) => {
  await you.visit("#study?moves=h8,h9");
  await openEditor(you);
  for (const text of ["2000000", "2.5", "many"]) {
    await field(you, "open four").clear();
    await field(you, "open four").pressSequentially(text);
    await expect(page.getByRole("alert")).toHaveText(/whole number.* The weight stays 500\.$/);
    await expect(field(you, "open four")).toHaveValue(text);
    await expect(page.locator(".weights summary")).toHaveText("Change the weights");
    await expect(you.button("Save as a file")).toBeDisabled();
  }
  await field(you, "open four").fill("－７");
  await expect(page.getByRole("slider", { name: "open four" })).toHaveAttribute(
    "aria-valuetext",
    "-7",
  );
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the map shows the best points when they tie @page", async ({ you }) => {
  await you.visit("#study?moves=h8,h9");
  await openEditor(you);
  await field(you, "edge").fill("100");
  await expect(you.on(".heat", "a8")).toBeVisible();
});

test("the editor stays open in a game, which is marked as reweighted", async ({ you, page }) => {
  await you.visit();
  await you.newGame({ Opponent: "Experience" });
  await openEditor(you);
  await field(you, "open four").fill("800");
  await you.click("h8");
  await you.click("h8");
  await expect(you.stones).toHaveCount(2);
  await expect(page.locator(".verdict")).toContainText(/[a-o]\d/);
  await expect(field(you, "open four")).toHaveValue("800");
  await expect(page.locator(".seat").last()).toContainText("Experience 2, changed weights");
  await you.goTo("Games");
  await expect(you.cards).toContainText(["You – Experience 2 (knows shapes), changed weights"]);
  await you.press("Study");
  await expect(page.locator(".heading h2")).toHaveText(
    "Person – Experience 2 (knows shapes), changed weights",
  );
});
