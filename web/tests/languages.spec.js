import english from "../page/lang/en.js";
import japanese from "../page/lang/ja.js";
import chinese from "../page/lang/zh.js";
import { expect, test } from "./fixtures.js";

/** The Latin names that every language keeps. */
const NAMES = /narabe|RIF|SGF|PNG|GIF|SVG|PSQ|LIB|TXT|XML|Piskvork|RenLib|Yixin|PlayOK|RenjuNet/g;

/**
 * Serves a table of the session's phrases in place of the real one.
 * @param {import("@playwright/test").Page} page
 * @param {string} table A JavaScript expression.
 */
const servePhrases = (page, table) =>
  page.route(/-phrases\.js$/, (route) =>
    route.fulfill({
      contentType: "text/javascript; charset=utf-8",
      body: `export default ${table};`,
    }),
  );

for (const [locale, texts] of /** @type {const} */ ([
  ["zh-CN", chinese],
  ["ja-JP", japanese],
])) {
  test.describe(`in a browser set to ${locale}`, () => {
    test.use({ locale });

    test("no view shows or announces English @page", async ({ you, page }) => {
      /** @param {string} part What must have arrived first. */
      const expectNoEnglish = async (part) => {
        await expect(page.locator(part).first()).toBeVisible();
        await expect(page.locator(".spinner")).toHaveCount(0);
        const shown = await page.locator("body").innerText();
        const labels = await page
          .locator("[aria-label], [title]")
          .evaluateAll((all) => all.map((it) => it.ariaLabel ?? it.getAttribute("title")));
        expect(
          [shown, ...labels]
            .join("\n")
            .replace(NAMES, "")
            .match(/.*[a-z]{3}.*/gi),
        ).toBeNull();
      };
      await you.visit();
      await you.play("h8");
      await you.press(texts.hint);
      await expectNoEnglish(".hinted");
      await you.click("h8");
      await expectNoEnglish(".notice");
      await page.locator(".answers .button").click();
      await expectNoEnglish(".shapes");
      await page.locator(".opinions [data-value=experience]").click();
      await page.locator(".weights summary").click();
      await page.locator(".weight [type=text]").first().fill("2.5");
      await expectNoEnglish(".weight .problem");
      await you.press(texts["play.new"]);
      await expectNoEnglish("dialog");

      await you.visit("#study?game=tictactoe&moves=b2,b3,a1,c3,a3,a2,c1");
      await you.tab(texts["tab.review"]);
      await you.press(texts["review.start"]);
      await page.locator(".faults .move").first().click();
      await expectNoEnglish(".judged li");
      await you.press(texts["study.open"]);
      await you.dialog.getByRole("textbox").fill("h8 h8");
      await you.press(texts["open.text"]);
      await expectNoEnglish("dialog .problem");

      await you.visit("#puzzles");
      await you.click("a1");
      await expectNoEnglish(".wrong");
      await you.visit("#games");
      await expectNoEnglish(".cards > li");
    });
  });
}

test.describe("in a Japanese browser", () => {
  test.use({ locale: "ja-JP" });

  test("a phrase's arguments are translated, and a missing key shows English", async ({
    you,
    page,
  }) => {
    const table = { "move.forbidden": "{point} は禁手（{foul}）", "foul.double-three": "三三" };
    await servePhrases(page, JSON.stringify(table));
    await you.visit("#study?game=renju&moves=f8,a1,g8,a3,h6,a5,h7,a9");
    await you.press(japanese["study.playOn"]);
    await you.press(japanese["setup.start"]);
    await expect(page.locator(".seats")).toBeVisible();
    await you.click("h8");
    await expect(you.notice).toHaveText("h8 は禁手（三三）。");
    await you.click("f8");
    await expect(you.notice).toContainText("f8 is occupied");
  });

  test("the language chosen is kept", async ({ you, page }) => {
    await you.visit();
    await you.press("設定");
    await page.getByRole("radio", { name: "简体中文" }).click();
    await expect(you.dialog).toContainText("由模型翻译");
    await page.reload();
    await expect(page.getByRole("tab", { name: "看理由" })).toBeVisible();
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
  });
});

test("the first load fetches no other view and no other language", async ({ you, page }) => {
  /** @type {string[]} */
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await you.visit();
  await you.play("h8");
  expect(fetched).toContainEqual(expect.stringMatching(/main\.js$/));
  expect(fetched.filter((url) => /study|puzzles|games|why.view|lang.(zh|ja)/.test(url))).toEqual(
    [],
  );
});

test("each translation uses the values that the English does @page", () => {
  // `{n|one|many}` only chooses an English plural, and shows no value.
  /** @param {Record<string, string>} texts */
  const values = (texts) =>
    Object.entries(texts).map(([key, text]) => [key, [...new Set(text.match(/\{\w+\}/g))].sort()]);
  expect(values(chinese)).toEqual(values(english));
  expect(values(japanese)).toEqual(values(english));
});
