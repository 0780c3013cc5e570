// The WebAssembly modules. The host's is compiled once for all its workers.

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;

/**
 * The file is gzip under a neutral name, so that no host has to compress it or know its type.
 * @param {"host" | "explorer"} name
 */
export async function compileFile(name) {
  const { ok, body, status } = await fetch(new URL(`../../wasm/${name}.bin`, import.meta.url));
  if (!ok || !body) throw new Error(`the host answered ${status}`);
  const bytes = body.pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(new Response(bytes, { headers }));
}

export function compileModule() {
  compiling ??= compileFile("host").catch((error) => {
    console.warn("narabe's module could not be loaded:", error);
    compiling = undefined;
    throw error;
  });
  return compiling;
}
