// A worker for one packed module: it gets the chunks and then `null`, and posts the compiled module.

import { unpacked } from "./unpack.js";
import { dieOnRejection } from "./workers.js";

const packed = new ReadableStream({
  start(chunks) {
    onmessage = ({ data }) => (data ? chunks.enqueue(data) : chunks.close());
  },
});

dieOnRejection();
void WebAssembly.compileStreaming(unpacked(packed)).then((module) => postMessage(module));
