// The WebAssembly modules. The host's is compiled once for all its workers.

import { startWorker } from "./workers.js";

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;

/**
 * Unpacks and compiles a module as it arrives, in a worker, so that the board stays live.
 * @param {ReadableStream<Uint8Array>} packed
 * @returns {Promise<WebAssembly.Module>}
 */
function compilePacked(packed) {
  return new Promise((resolve, reject) => {
    const worker = startWorker("unpack-worker.js", reject);
    worker.onmessage = ({ data }) => {
      worker.terminate();
      resolve(data);
    };
    // Safari cannot hand a stream to a worker.
    const chunks = new WritableStream({
      write: (chunk) => worker.postMessage(chunk),
      close: () => worker.postMessage(null),
    });
    packed.pipeTo(chunks).catch((error) => {
      worker.terminate();
      reject(error);
    });
  });
}

/**
 * The file is xz under a neutral name, so that no host has to compress it or know its type.
 * The service worker keeps it unpacked.
 * @param {"host" | "explorer"} name
 */
export async function compileFile(name) {
  const response = await fetch(new URL(`../../wasm/${name}.bin`, import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the host answered ${response.status}`);
  const isUnpacked = response.headers.has("Narabe-Unpacked");
  return isUnpacked ? WebAssembly.compileStreaming(response) : compilePacked(response.body);
}

export function compileModule() {
  compiling ??= compileFile("host").catch((error) => {
    console.warn("narabe's module could not be loaded:", error);
    compiling = undefined;
    throw error;
  });
  return compiling;
}
