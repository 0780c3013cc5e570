// A worker for one job: it writes a record as a file or a picture, with the second module.

import init, { exportRecord } from "../../wasm/explorer.js";
import { compileFile } from "./module.js";
import { dieOnRejection } from "./workers.js";

/** @param {MessageEvent<{ text: string }>} event */
onmessage = async ({ data }) => {
  await init({ module_or_path: await compileFile("explorer") });
  postMessage(exportRecord(data.text));
  postMessage({ isSpent: true });
};

dieOnRejection();
