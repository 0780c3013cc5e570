// The tests' fixtures. Only this file and server.spec.js know how the page is served.

import { test as base, expect } from "@playwright/test";

import { Server } from "./programs.js";
import { Visitor } from "./visitor.js";

/** @typedef {{ page: import("@playwright/test").Page }} Base */

/** @type {import("@playwright/test").Fixtures<{ server: Server, you: Visitor }, {}, Base>} */
const fixtures = {
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the dependencies from it
  async server({}, use) {
    const server = await new Server().start();
    await use(server);
    await server.dispose();
  },

  /** Any error in any tab, or any request to another site, fails the test. */
  async you({ page, server }, use) {
    const context = page.context();
    /** @type {string[]} */
    const faults = [];
    context.on("weberror", (fault) => faults.push(fault.error().stack ?? fault.error().message));
    context.on("console", (message) => {
      const text = message.text();
      if (message.type() === "error" && !/WebSocket|ERR_CONNECTION_/.test(text)) faults.push(text);
    });
    context.on("request", (request) => {
      if (!request.url().includes(new URL(server.url).host)) faults.push(request.url());
    });
    await use(new Visitor(page, server));
    await Promise.all(context.pages().map((tab) => tab.close()));
    expect(faults).toEqual([]);
  },
};

export const test = base.extend(fixtures);
export { expect };
