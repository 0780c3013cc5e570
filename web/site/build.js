// The last step of scripts/site: `node build.js BINDINGS FOLDER` lays the site's files and the
// module over the page. All but the few files at the root go into a folder that is named after
// their hash, so that no cache can mix two versions.

import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";

import { bundled } from "./bundle.js";

/** @typedef {import("./bundle.js").Files} Files */

const HERE = dirname(fileURLToPath(import.meta.url));
const NETWORK = join(HERE, "../../crates/engine/tables/network.bin");
const MARK = '<meta name="generator" content="narabe" />';
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:; " +
  "object-src 'none'; base-uri 'none'; form-action 'none'";

/**
 * @param {string} folder
 * @returns {[string, Buffer][]}
 */
function filesIn(folder, prefix = "") {
  return fs
    .readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => fs.statSync(join(folder, path)).isFile())
    .sort()
    .map((path) => [prefix + path.replaceAll(sep, "/"), fs.readFileSync(join(folder, path))]);
}

/**
 * Runs the module, for the catalogue and the table of a first visit.
 * @param {Buffer} glue
 * @param {Buffer} module
 */
async function preview(glue, module) {
  const { initSync, HubHost } = await import(
    `data:text/javascript;base64,${glue.toString("base64")}`
  );
  initSync({ module });
  let reply = "";
  const send = (/** @type {string} */ _, /** @type {string} */ text) => (reply = text);
  const host = new HubHost({ send, setAlarm() {} }, 1);
  host.open("tab");
  /** @param {Wire.Request} request */
  const ask = (request) => {
    host.message("tab", JSON.stringify(request));
    return JSON.parse(reply);
  };
  const { catalogue } = ask({ type: "hello" });
  const source = fs.readFileSync(join(HERE, "../page/js/core/catalogue.js"), "base64");
  const { setCatalogue, defaultSetup } = await import(`data:text/javascript;base64,${source}`);
  setCatalogue(catalogue);
  const { table } = ask({ type: "new-game", setup: defaultSetup() });
  if (!table) throw new Error(`the module began no game: ${reply}`);
  // It has no name, so that a move made on it goes to whichever game takes its place.
  delete table.game;
  delete table.bookmark;
  return `export default ${JSON.stringify({ catalogue, table })};\n`;
}

/**
 * @param {string} html The page's own.
 * @param {string} version
 */
function indexPage(html, version) {
  const head = [
    MARK,
    `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />`,
    '<link rel="manifest" href="manifest.webmanifest" />',
    '<link rel="apple-touch-icon" href="icon-192.png" />',
  ];
  const preload = `<link rel="preload" href="${version}/wasm/host.bin" as="fetch" crossorigin fetchpriority="low" />`;
  return html
    .replace("</head>", `  ${preload}\n  </head>`)
    .replace("<title>", `${head.join("\n    ")}\n    <title>`)
    .replace(/"((?:css|js)\/)/g, `"${version}/$1`);
}

/** @param {string} bindings */
async function site(bindings) {
  const glue = fs.readFileSync(join(bindings, "host.js"));
  const module = fs.readFileSync(join(bindings, "host_bg.wasm"));
  /** @type {Files} */
  const sources = new Map([
    ...filesIn(join(HERE, "../page")),
    ...filesIn(join(HERE, "js"), "js/"),
    ...filesIn(join(HERE, "root"), "root/"),
  ]);
  for (const [name, content] of filesIn(bindings, "wasm/")) {
    if (/\.(js|xz)$/.test(name)) sources.set(name.replace("_bg.wasm.xz", ".bin"), content);
  }
  sources.set("js/site/preview.js", await preview(glue, module));
  const files = await bundled(sources);
  files.set("wasm/network.nnue", fs.readFileSync(NETWORK));

  const hash = createHash("sha256").update(fs.readFileSync(join(HERE, "build.js")));
  for (const [path, content] of files) hash.update(path).update(content);
  const version = hash.digest("hex").slice(0, 12);

  const page = indexPage(String(files.get("index.html")), version);
  const worker = files.get("root/sw.js");
  files.delete("root/sw.js");
  files.delete("index.html");
  /** @type {Files} */
  const all = new Map();
  for (const [source, content] of files) {
    const path = source.replace(/^root\//, "");
    all.set(path.includes("/") ? `${version}/${path}` : path, content);
  }
  const hashes = [...all].map(([path, content]) => [
    path,
    `sha256-${createHash("sha256").update(content).digest("base64")}`,
  ]);
  const release = JSON.stringify({ version, page, files: Object.fromEntries(hashes) });
  return all.set("sw.js", `const RELEASE = ${release};\n\n${worker}`).set("index.html", page);
}

/**
 * Replaces an earlier site, and leaves any other file as it is.
 * @param {Files} files
 * @param {string} folder
 */
function write(files, folder) {
  fs.mkdirSync(folder, { recursive: true });
  const index = join(folder, "index.html");
  const isOurs = fs.existsSync(index) && fs.readFileSync(index, "utf8").includes(MARK);
  const taken = [...files.keys()].find((path) => fs.existsSync(join(folder, path)));
  if (taken && !isOurs)
    throw new Error(`${join(folder, taken)} is not narabe's: name another folder`);
  for (const name of fs.readdirSync(folder)) {
    if (/^[0-9a-f]{12}$/.test(name) && fs.existsSync(join(folder, name, "wasm/host.bin"))) {
      fs.rmSync(join(folder, name), { recursive: true });
    }
  }
  for (const [path, content] of files) {
    fs.mkdirSync(dirname(join(folder, path)), { recursive: true });
    fs.writeFileSync(join(folder, path), content);
  }
}

const [bindings, folder] = process.argv.slice(2);
try {
  write(await site(bindings), folder);
} catch (error) {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
