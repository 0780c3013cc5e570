// A worker that thinks. One of its messages brings the module, and each other one a job.

import init, { JobHost, warmUp } from "../../wasm/host.js";
import { networkFor } from "./network.js";
import { dieOnRejection } from "./workers.js";

/** A module's memory never shrinks, so a worker that has grown past this is not kept. */
const LARGEST_IDLE_BYTES = 64 << 20;

/** @type {(module: WebAssembly.Module) => void} */
let receiveModule;
const started = new Promise((resolve) => (receiveModule = resolve))
  .then((module) => init({ module_or_path: module }))
  .then(({ memory }) => ({ host: new JobHost(), memory }));

/** @param {MessageEvent<{ module: WebAssembly.Module, warmsUp?: boolean } | { text: string, flag: string }>} event */
onmessage = async ({ data }) => {
  if ("module" in data) receiveModule(data.module);
  const { host, memory } = await started;
  if ("flag" in data) {
    await networkFor(data.text);
    host.run(data.text, data.flag);
    postMessage({ isSpent: memory.buffer.byteLength > LARGEST_IDLE_BYTES });
  } else if (data.warmsUp) {
    warmUp();
  }
};

dieOnRejection();
