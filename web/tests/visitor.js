// A page object: what a person does at the page, wherever the page is served from.

import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";

/** @typedef {import("@playwright/test").Page} Page */

const DOUBLE_CLICK_MS = 350;

export class Visitor {
  pressedAt = 0;

  /**
   * @param {Page} page
   * @param {{ url: string }} site
   */
  constructor(page, site) {
    this.page = page;
    this.site = site;
    this.board = page.getByRole("application");
    this.stones = page.locator(".board .stones .stone");
    this.status = page.locator(".status h2");
    this.moves = page.locator(".moves .move");
    this.cards = page.locator(".cards > li");
    this.log = page.getByRole("log");
    this.notice = page.locator(".notice:not(.lost)");
    this.dialog = page.getByRole("dialog");
  }

  async visit(hash = "") {
    await this.page.goto(this.site.url + hash);
    await expect(this.page.locator("main > :not(.delayed)")).toBeVisible();
    // The site shows a board before it has a session.
    if (await this.page.locator(".stage.play").count()) {
      await expect.poll(() => this.bookmark()).not.toBeNull();
    }
  }

  /** Opens another tab of the same browser. */
  async secondTab(hash = "") {
    const other = new Visitor(await this.page.context().newPage(), this.site);
    await other.visit(hash);
    return other;
  }

  /** @param {string} name */
  goTo(name) {
    return this.page.getByRole("link", { name }).click();
  }

  /**
   * Where a point is on the screen.
   * @param {string} point
   */
  async find(point) {
    await this.board.scrollIntoViewIfNeeded();
    const column = point.charCodeAt(0) - 97;
    const row = Number(point.slice(1)) - 1;
    return this.page.locator(".board > svg").evaluate(
      (svg, [x, y]) => {
        const matrix = /** @type {SVGSVGElement} */ (svg).getScreenCTM() ?? undefined;
        const found = new DOMPoint(x, y).matrixTransform(matrix);
        return /** @type {[number, number]} */ ([found.x, found.y]);
      },
      [100 * column, -100 * row],
    );
  }

  /** Waits until the page has drawn what the last input changed. */
  drawn() {
    return this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /** @param {string} point */
  async click(point) {
    await this.pause();
    await this.drawn();
    await this.page.mouse.click(...(await this.find(point)));
  }

  /** @param {string} point */
  async hover(point) {
    await this.page.mouse.move(...(await this.find(point)));
  }

  /**
   * Plays moves on the board, and waits until each is listed.
   * @param {string} moves
   */
  async play(moves) {
    for (const point of moves.split(" ")) {
      await expect(this.page.locator(".board.live")).toBeVisible();
      await this.click(point);
      await expect(
        this.page.locator(".moves .move", { hasText: new RegExp(`${point}$`) }).first(),
      ).toBeAttached();
    }
  }

  /** @param {string | RegExp} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /**
   * A deliberate press. A quick one at the place of the last would count as a double click.
   * @param {string | RegExp} name
   */
  async press(name) {
    await this.pause();
    await this.button(name).click();
    this.pressedAt = Date.now();
  }

  /** Waits until a click can no longer be the second half of the last press. */
  pause() {
    return this.page.waitForTimeout(Math.max(0, this.pressedAt + DOUBLE_CLICK_MS - Date.now()));
  }

  /**
   * A double click whose second half comes when the first has taken effect.
   * @param {import("@playwright/test").Locator} target
   * @param {() => Promise<unknown>} expectEffect
   */
  async doubleClick(target, expectEffect) {
    await this.pause();
    await target.click();
    await expectEffect();
    await this.page.mouse.down({ clickCount: 2 });
    await this.page.mouse.up({ clickCount: 2 });
    await this.drawn();
  }

  async resign() {
    await this.press("Resign");
    await this.pause();
    await this.dialog.getByRole("button", { name: "Resign" }).click();
    this.pressedAt = Date.now();
  }

  /** @param {string} name */
  tab(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  /**
   * @param {string} group
   * @param {string} value
   */
  async choose(group, value) {
    await this.page
      .getByRole("radiogroup", { name: group, exact: true })
      .getByRole("radio", { name: new RegExp(`^${value}\\b`) })
      .first()
      .check();
    await this.drawn();
  }

  /**
   * @param {Record<string, string>} choices By group.
   * @param {Record<string, string>} [selections] By label.
   */
  async newGame(choices, selections = {}) {
    await this.setUp(choices, selections);
    const before = await this.bookmark();
    await this.press("Start the game");
    await expect.poll(() => this.bookmark()).not.toBe(before);
    await this.drawn();
  }

  /**
   * Fills in the dialog of a new game.
   * @param {Record<string, string>} choices By group.
   * @param {Record<string, string>} [selections] By label.
   */
  async setUp(choices, selections = {}) {
    await this.press("New game");
    for (const [group, value] of Object.entries(choices)) await this.choose(group, value);
    for (const [name, label] of Object.entries(selections)) {
      await this.dialog.getByRole("combobox", { name }).selectOption({ label });
      await this.drawn();
    }
  }

  bookmark() {
    return this.page.evaluate(() => sessionStorage.getItem("narabe.1.bookmark"));
  }

  /**
   * @param {string} name
   * @param {string | Buffer} content
   */
  async upload(name, content) {
    await this.press("Open a record");
    const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
    await this.dialog.locator("[type=file]").setInputFiles(file);
  }

  /**
   * Something drawn on a point of the board.
   * @param {string} selector
   * @param {string} point
   */
  on(selector, point) {
    return this.board.locator(`${selector}[data-point=${point}]`);
  }

  async expectAccessible() {
    await this.drawn();
    const { violations } = await new AxeBuilder({ page: this.page })
      .setLegacyMode()
      .options({ resultTypes: ["violations"] })
      .analyze();
    expect(
      violations.map(({ id, nodes }) => `${id}: ${nodes.map((it) => it.html).join("\n")}`),
    ).toEqual([]);
  }
}
