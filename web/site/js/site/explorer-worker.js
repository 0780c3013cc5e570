// The worker that holds the database of games and libraries. It gets one job at a time.

import init, { ExplorerHost, acquireFiles } from "../../wasm/explorer.js";
import { compileFile } from "./module.js";
import { dieOnRejection } from "./workers.js";

/** The worker of a hub that has just ended may hold the files for a moment longer. */
const TRIES = 20;
const RETRY_MS = 250;

/** Whether the database can be kept. A private window may have no files, or no room for any. */
async function hasFiles() {
  if (!(await navigator.storage?.getDirectory?.().catch(() => null))) return false;
  for (let tries = 1; ; tries += 1) {
    try {
      await acquireFiles();
      return true;
    } catch (error) {
      if (/quota/i.test(String(error))) return false;
      if (tries === TRIES) throw error;
      await new Promise((retry) => setTimeout(retry, RETRY_MS));
    }
  }
}

const started = compileFile("explorer")
  .then((module) => init({ module_or_path: module }))
  .then(async () => new ExplorerHost(await hasFiles()));

/** @param {MessageEvent<Site.ToExplorer>} event */
onmessage = async ({ data: { saved, text, flag } }) => {
  const host = await started;
  for (const { name, sgf, modified } of saved) host.follow(name, sgf, modified ?? 0);
  host.run(text, flag);
  postMessage({ isDone: true });
};

dieOnRejection();
