// The engine's full-strength network. The module leaves it out, so that a first answer comes sooner.

import { supplyNetwork, wantsNetwork } from "../../wasm/host.js";

/** A job that has waited this long goes on with the smaller network, which the module has. */
const PATIENCE_MS = 5000;

/** @type {Promise<unknown> | undefined} */
let attempt;

async function load() {
  const response = await fetch(new URL("../../wasm/network.nnue", import.meta.url));
  if (!response.ok) throw new Error(`the host answered ${response.status}`);
  supplyNetwork(new Uint8Array(await response.arrayBuffer()));
}

/**
 * Waits until the module has the network, if this job wants it. A slow fetch goes on for the sake
 * of later jobs, which do not wait for it again. After one that fails, the next job tries anew.
 * @param {string} job
 */
export async function networkFor(job) {
  if (!wantsNetwork(job)) return;
  attempt ??= Promise.race([
    load().catch((error) => {
      console.warn("narabe's full network could not be loaded:", error);
      attempt = undefined;
    }),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
  await attempt;
}
