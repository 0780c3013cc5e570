// A worker that thinks. Its first message is the module, and each later one a job.

import init, { JobHost } from "../../wasm/host.js";

/** @type {Promise<{ host: JobHost, memory: WebAssembly.Memory }>} */
let started;

/** @param {MessageEvent<WebAssembly.Module | { text: string, flag: string }>} event */
onmessage = async ({ data }) => {
  if ("flag" in data) {
    const { host, memory } = await started;
    host.run(data.text, data.flag);
    postMessage({ memoryBytes: memory.buffer.byteLength });
  } else {
    started = init({ module_or_path: data }).then(({ memory }) => ({
      host: new JobHost(),
      memory,
    }));
  }
};

// Any failure must reach the pool, which then replaces this worker.
onunhandledrejection = (event) => {
  event.preventDefault();
  reportError(event.reason);
};
