// Undoes the packing of web/bindgen. Browsers have no xz of their own.

import { XzReadableStream } from "xz-decompress";

/**
 * A response that can be compiled. module.js knows it by its header.
 * @param {ReadableStream<Uint8Array>} packed
 */
export function unpacked(packed) {
  const headers = { "Content-Type": "application/wasm", "Narabe-Unpacked": "xz" };
  return new Response(new XzReadableStream(packed), { headers });
}
