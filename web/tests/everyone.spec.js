import english from "../page/lang/en.js";
import japanese from "../page/lang/ja.js";
import chinese from "../page/lang/zh.js";
import { expect, test } from "./visitor.js";

test("a game is played by keyboard alone", async ({ you, page }) => {
  await you.visit();
  await page.keyboard.press("n");
  await expect(page.getByRole("button", { name: "Start the game" })).toBeFocused();
  await you.expectAccessible();
  await page.keyboard.press("Enter");
  await expect(you.dialog).toHaveCount(0);
  for (const key of ["b", "ArrowUp", "ArrowRight"]) await page.keyboard.press(key);
  await expect(page.getByRole("log")).toContainText("i9, empty");
  await page.keyboard.press("Enter");
  await expect(you.stones).toHaveCount(2);
  await page.keyboard.type("a15 ");
  await expect(you.on(".stones .black", "a15")).toBeVisible();
});

test.describe("on a phone, in the dark", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, colorScheme: "dark" });

  test("a stone takes two taps, and no view is wider than the screen", async ({ you, page }) => {
    const expectToFit = async () => {
      await you.drawn();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    };
    await you.visit();
    await page.touchscreen.tap(...(await you.find("g7")));
    await expect(page.getByText("Tap again to play")).toBeVisible();
    await page.touchscreen.tap(...(await you.find("h8")));
    await expect(you.on(".aim .stone", "h8")).toBeVisible();
    await expect(you.stones).toHaveCount(0);
    await page.touchscreen.tap(...(await you.find("h8")));
    await expect(you.stones).toHaveCount(2);
    await expectToFit();
    await you.tab("See why");
    await expect(page.locator(".cell")).toBeVisible();
    await expectToFit();
    await you.expectAccessible();
    for (const [name, part] of [
      ["Study", ".heading"],
      ["Puzzles", ".grades"],
      ["Games", ".cards"],
    ]) {
      await page.getByRole("link", { name }).click();
      await expect(page.locator(part)).toBeVisible();
      await expectToFit();
    }
  });
});

test.describe("in a Japanese browser", () => {
  test.use({ locale: "ja-JP" });

  test("the reasons are in Japanese, or in the language chosen", async ({ you, page }) => {
    await you.visit("#study?moves=g8,a1,h8,a3,i8");
    await you.tab("理由を見る");
    await expect(page.locator(".cell")).toContainText("達四");
    expect(await page.locator("main").innerText()).not.toMatch(/[a-z]{3}/i);
    await you.press("設定");
    await page.getByRole("radio", { name: "简体中文" }).click();
    await expect(you.dialog).toContainText("由模型翻译");
    await page.reload();
    await expect(page.getByRole("tab", { name: "看理由" })).toBeVisible();
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
  });
});

test("each translation uses the values that the English does", () => {
  /** @param {Record<string, string>} phrases */
  const values = (phrases) =>
    Object.entries(phrases).map(([key, text]) => [key, [...new Set(text.match(/\{\w+/g))].sort()]);
  expect(values(chinese)).toEqual(values(english));
  expect(values(japanese)).toEqual(values(english));
});
