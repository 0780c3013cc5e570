import { defineConfig } from "@playwright/test";

import { launchOptions } from "./tests/programs.js";

export default defineConfig({
  testDir: "tests",
  // A test spends much of its time waiting, so this many keep two cores busy.
  workers: 3,
  fullyParallel: true,
  reporter: "list",
  forbidOnly: true,
  // A test that passes at its second try is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  // Tests wait for states, so only a failure or a loaded machine comes near these.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  projects: [
    { name: "server", testIgnore: "site.spec.js" },
    // What these files and the tests tagged @page check is the same under any host.
    {
      name: "site",
      testIgnore: ["server", "phrases", "clicks", "keyboard"].map((name) => `${name}.spec.js`),
      grepInvert: /@page/,
    },
  ],
  use: {
    launchOptions,
    viewport: { width: 1280, height: 800 },
    locale: "en-US",
    // With no GPU, a quarter of the pixels are drawn in less time.
    deviceScaleFactor: 0.5,
    // It fetches the whole site, so only site.spec.js lets it run.
    serviceWorkers: "block",
    actionTimeout: 60_000,
    contextOptions: { reducedMotion: "reduce" },
  },
});
