// The tests' fixtures. A spec runs behind `narabe serve`, and again as the static site.
// Only this file, server.spec.js and site.spec.js know which.

import { test as base, expect } from "@playwright/test";

import { FileHost } from "./file-host.js";
import { Server } from "./programs.js";
import { Visitor } from "./visitor.js";

/** @typedef {{ page: import("@playwright/test").Page }} Base */

/** @type {import("@playwright/test").Fixtures<{ server: Server, files: FileHost, host: { url: string }, you: Visitor }, {}, Base>} */
const fixtures = {
  /* eslint-disable no-empty-pattern -- Playwright reads the dependencies from it */
  async server({}, use) {
    const server = new Server();
    await use(server);
    await server.dispose();
  },

  async files({}, use) {
    const files = new FileHost();
    await use(files);
    await files.stop();
  },
  /* eslint-enable no-empty-pattern */

  async host({ server, files }, use, { project }) {
    await use(await (project.name === "site" ? files : server).start());
  },

  /** Any error in any tab, or any request to another site, fails the test. */
  async you({ page, host }, use) {
    const context = page.context();
    /** @type {string[]} */
    const faults = [];
    context.on("weberror", (fault) => faults.push(fault.error().stack ?? fault.error().message));
    context.on("console", (message) => {
      const text = message.text();
      // The site stops a job by taking away the blob that it polls.
      const isStopFlag = message.location().url.startsWith("blob:");
      const isExpected = isStopFlag || /WebSocket|ERR_CONNECTION_/.test(text);
      if (message.type() === "error" && !isExpected) faults.push(text);
    });
    context.on("request", (request) => {
      if (!request.url().includes(new URL(host.url).host)) faults.push(request.url());
    });
    await use(new Visitor(page, host));
    await Promise.all(context.pages().map((tab) => tab.close()));
    expect(faults).toEqual([]);
  },
};

export const test = base.extend(fixtures);
export { expect };
