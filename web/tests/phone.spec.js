import { expect, test } from "./fixtures.js";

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
      await you.goTo(name);
      await expect(page.locator(part)).toBeVisible();
      await expectToFit();
    }
    await you.goTo("Study");
    for (const tab of await page.getByRole("tab").all()) {
      await expect(tab).toBeInViewport({ ratio: 0.99 });
      expect((await tab.boundingBox())?.height).toBeLessThan(45);
    }
  });
});

test.describe("at 360×640", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true });

  test("the prompt, the buttons and the clocks are in sight @page", async ({ you, page }) => {
    /** @param {import("@playwright/test").Locator} part */
    const expectInSight = async (part) => {
      await expect(part).toBeInViewport({ ratio: 1 });
      const isOnTop = await part.evaluate((element) => {
        const { left, top, right, bottom, width } = element.getBoundingClientRect();
        const hits = [top + 1, bottom - 1].map((y) =>
          document.elementFromPoint(left + width / 2, y),
        );
        return right <= innerWidth && hits.every((hit) => element.contains(hit));
      });
      expect(isOnTop).toBe(true);
    };
    await you.visit();
    await you.newGame({ Opponent: "Person" }, { "Opening rule": "Swap2", Clock: "30 min" });
    await you.play("h8 h9 j10");
    await page.evaluate(() => scrollTo(0, 0));
    const names = [
      "Swap colours",
      "Keep colours",
      "Add two stones",
      "Undo",
      "Hint",
      "Resign",
      "New game",
    ];
    for (const name of names) await expectInSight(you.button(name));
    await expectInSight(page.getByText("Choose how to go on.").first());
    await expectInSight(you.board);
    await you.expectAccessible();

    await you.tab("See why");
    await expect(page.locator(".cell")).toBeVisible();
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await expect(page.getByRole("timer")).toHaveCount(2);
    for (const clock of await page.getByRole("timer").all()) await expectInSight(clock);

    await you.goTo("Puzzles");
    for (const name of ["Hint", "Solution", "Skip"]) await expectInSight(you.button(name));
  });

  test("a double tap acts once @page", async ({ you, page }) => {
    await you.visit("#puzzles");
    await you.press("Solution");
    await expect(you.status).toHaveText("The solution");
    await you.pause();
    const box = await you.button("Next puzzle").boundingBox();
    if (!box) throw new Error("the button is not drawn");
    // The taps carry their own times, so a slow machine cannot part them.
    const devTools = await page.context().newCDPSession(page);
    const start = Date.now() / 1000;
    /** @param {number} delay */
    const tap = async (delay) => {
      const touchPoints = [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }];
      const timestamp = start + delay;
      await devTools.send("Input.dispatchTouchEvent", {
        type: "touchStart",
        touchPoints,
        timestamp,
      });
      await devTools.send("Input.dispatchTouchEvent", {
        type: "touchEnd",
        touchPoints: [],
        timestamp,
      });
    };
    await tap(0);
    await expect(you.status).toHaveText(/^Puzzle/);
    const title = await you.status.innerText();
    await tap(0.2);
    await you.drawn();
    await page.reload();
    await expect(you.status).toHaveText(title);
  });
});

test.describe("on a phone on its side", () => {
  test.use({ viewport: { width: 740, height: 360 }, hasTouch: true });

  test("the board takes the whole height, and the buttons are in sight", async ({ you, page }) => {
    await you.visit();
    expect((await you.board.boundingBox())?.height).toBeGreaterThan(340);
    const buttons = ["Undo", "Hint", "Resign", "New game"].map((name) => you.button(name));
    for (const part of [you.board, page.getByRole("navigation"), ...buttons]) {
      await expect(part).toBeInViewport({ ratio: 0.99 });
    }
  });
});
