// Cargo's runner in scripts/test-wasm. Its argument is the engine's unit tests, as WebAssembly.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { benchNodes, moduleUrls } from "./wasm-module.js";

test("the SIMD128 kernel agrees with the plain one", () => {
  const module = new WebAssembly.Module(readFileSync(process.argv[2]));
  const { exports } = new WebAssembly.Instance(module);
  // A failed assertion is a trap, with no message.
  /** @type {() => void} */ (exports.test_kernels)();
});

test("the site's module searches as many nodes as the native program", async () => {
  assert.equal(await benchNodes({ ...moduleUrls(), depth: 14 }), 1_180_148);
});
