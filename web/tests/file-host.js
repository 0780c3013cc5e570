// A plain file host for the static site: it serves a folder under a sub-path, with no headers but
// the types that browsers insist on.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

const SUB_PATH = "/some/where/";
/** @type {Record<string, string | undefined>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/**
 * The body as nearly all hosts send it, with text compressed.
 * @param {import("node:http").ServerResponse} response
 * @param {Buffer | string} content
 */
export function compressed(response, content) {
  if (response.getHeader("Content-Type") === "application/octet-stream")
    return Buffer.from(content);
  response.setHeader("Content-Encoding", "gzip");
  return gzipSync(content);
}

export class FileHost {
  /** What `scripts/site` has built. */
  folder = process.env.NARABE_SITE ?? fileURLToPath(new URL("../../target/site", import.meta.url));
  url = "";
  /** The file that answers a path. */
  rename = (/** @type {string} */ path) => path;
  /** @type {(path: string, content: Buffer) => Promise<Buffer | string> | Buffer | string} */
  edit = (_, content) => content;
  /** @type {(response: import("node:http").ServerResponse, content: Buffer | string) => unknown} */
  deliver = (response, content) => response.end(content);

  #server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", this.url);
    const path = pathname.slice(SUB_PATH.length) || "index.html";
    try {
      if (!pathname.startsWith(SUB_PATH)) throw new Error("outside the site");
      const content = await this.edit(path, await readFile(join(this.folder, this.rename(path))));
      const type = TYPES[extname(path)] ?? "application/octet-stream";
      await this.deliver(response.setHeader("Content-Type", type), content);
    } catch {
      response.writeHead(404).end();
    }
  });

  async start() {
    await readFile(join(this.folder, "index.html")).catch(() => {
      throw new Error(`there is no site: run scripts/site ${this.folder}`);
    });
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.#server.address());
    this.url = `http://127.0.0.1:${port}${SUB_PATH}`;
    return this;
  }

  async stop() {
    if (!this.#server.listening) return;
    const closed = once(this.#server.close(), "close");
    this.#server.closeAllConnections();
    await closed;
  }
}
