// A person at the page, with a server of their own.

import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

import { Server } from "./programs.js";

/** @typedef {import("@playwright/test").Page} Page */

export class Visitor {
  /**
   * @param {Page} page
   * @param {Server} server
   */
  constructor(page, server) {
    this.page = page;
    this.server = server;
    this.board = page.getByRole("application");
    this.stones = page.locator(".board .stones .stone");
    this.status = page.locator(".status h2");
    this.dialog = page.getByRole("dialog");
  }

  async visit(hash = "") {
    await this.page.goto(this.server.url + hash);
    await expect(this.board).toBeVisible();
  }

  /**
   * Where a point is on the screen.
   * @param {string} point
   */
  async find(point) {
    await this.board.scrollIntoViewIfNeeded();
    const [column, row] = [point.charCodeAt(0) - 97, Number(point.slice(1)) - 1];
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
  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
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
    await this.press("New game");
    for (const [group, value] of Object.entries(choices)) await this.choose(group, value);
    for (const [name, label] of Object.entries(selections)) {
      await this.dialog.getByRole("combobox", { name }).selectOption({ label });
      await this.drawn();
    }
    const before = await this.bookmark();
    await this.press("Start the game");
    await expect.poll(() => this.bookmark()).not.toBe(before);
    await this.drawn();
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

/** @type {import("@playwright/test").Fixtures<{ you: Visitor }, {}, { page: Page }>} */
const fixtures = {
  /** Any error on the page, or any request to another site, fails the test. */
  async you({ page }, use) {
    const server = await new Server().start();
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack ?? error.message));
    page.on("console", (message) => {
      const text = message.text();
      if (message.type() === "error" && !/WebSocket|net::ERR_/.test(text)) faults.push(text);
    });
    page.on("request", (request) => {
      if (!request.url().includes(new URL(server.url).host)) faults.push(request.url());
    });
    await use(new Visitor(page, server));
    await page.close();
    await server.dispose();
    expect(faults).toEqual([]);
  },
};

export const test = base.extend(fixtures);
export { expect };
