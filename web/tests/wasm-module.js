// The engine as the static site has it, for its test and its benchmark. Run scripts/site first.

import { readFileSync } from "node:fs";

const BINDINGS = new URL("../../target/wasm/bindings/wasm/", import.meta.url);

/** The site's module, its JavaScript and its network, as URLs that need no server. */
export function moduleUrls() {
  /** @type {(name: string, type: string) => string} */
  const url = (name, type) =>
    `data:${type};base64,${readFileSync(new URL(name, BINDINGS), "base64")}`;
  return {
    script: url("host.js", "text/javascript"),
    module: url("host_bg.wasm", "application/wasm"),
    network: url("../../../../crates/engine/tables/network.bin", "application/octet-stream"),
  };
}

/**
 * Runs the bench, in Node or in a page, and gives its node count.
 * @param {{ script: string, module: string, network?: string, depth: number }} bench
 * @returns {Promise<number>}
 */
export async function benchNodes({ script, module, network, depth }) {
  const host = await import(script);
  await host.default({ module_or_path: module });
  if (network) host.supplyNetwork(new Uint8Array(await (await fetch(network)).arrayBuffer()));
  return host.bench(depth);
}
