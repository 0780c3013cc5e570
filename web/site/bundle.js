// Bundles the site's scripts. Each request costs a phone a round trip, and the page has dozens of
// modules.

import { isAbsolute, posix } from "node:path";
import { fileURLToPath } from "node:url";

import { rolldown } from "rolldown";

/** @typedef {Map<string, Buffer | string>} Files By path. */

/**
 * An entry with all that it imports, and a chunk beside it for each module that loads on demand.
 * @param {Files} files
 * @param {string} entry
 * @param {"es" | "iife"} format
 * @returns {Promise<[string, string][]>}
 */
async function bundle(files, entry, format) {
  const folder = posix.dirname(entry);
  /** @type {import("rolldown").Plugin} */
  const fromFiles = {
    name: "files",
    resolveId(path, importer) {
      if (!importer) return path;
      if (isAbsolute(importer)) return null;
      if (path.startsWith(".")) return posix.join(posix.dirname(importer), path);
      return this.resolve(path, fileURLToPath(import.meta.url));
    },
    load(path) {
      // Only a package's files are on the disk.
      if (isAbsolute(path)) return null;
      if (!files.has(path)) throw new Error(`there is no ${path} to import`);
      // A module goes on finding other files from where it was written.
      const ownUrl = `new URL("${posix.relative(folder, path)}", import.meta.url).href`;
      return String(files.get(path)).replaceAll("import.meta.url", ownUrl);
    },
  };
  const build = await rolldown({
    input: entry,
    plugins: [fromFiles],
    preserveEntrySignatures: false,
  });
  const { output } = await build.generate({
    chunkFileNames: ({ facadeModuleId, name }) =>
      facadeModuleId?.replace("js/", "").replaceAll("/", "-") ?? `${name}.js`,
    format,
    minify: true,
  });
  return output.flatMap((it) =>
    it.type === "chunk" ? [[`${folder}/${it.fileName}`, it.code]] : [],
  );
}

/**
 * The same files, with the page's and each worker's scripts bundled.
 * @param {Files} files
 * @returns {Promise<Files>}
 */
export async function bundled(files) {
  const entries = [...files.keys()].filter((path) => /^js\/main\.js$|-worker\.js$/.test(path));
  const bundles = await Promise.all([
    ...entries.map((entry) => bundle(files, entry, "es")),
    // Not every browser takes a module as its service worker.
    bundle(files, "root/sw.js", "iife"),
  ]);
  return new Map([...[...files].filter(([path]) => !path.endsWith(".js")), ...bundles.flat()]);
}
