// Finds each `phrase!` in the Rust sources.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {{key: string, english: string, names: string[], place: string}} Made */

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The keys of documentation and of tests, which reach no page. */
const UNSAID = ["example", "test"];

const SKIPPED = ["node_modules", "target", "tests"];

/** A string, a character, a name, or any other sign. */
const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)'|\w+|\S/gs;

/**
 * The tokens of each argument of the call whose opening bracket `code` follows.
 * @param {string} code
 */
function split(code) {
  /** @type {string[][]} */
  const parts = [[]];
  let depth = 0;
  for (const [token] of code.matchAll(TOKEN)) {
    if ("([{".includes(token)) depth += 1;
    if (")]}".includes(token)) depth -= 1;
    if (depth < 0) break;
    if (token === "," && depth === 0) parts.push([]);
    else parts[parts.length - 1].push(token);
  }
  return parts.filter((part) => part.length > 0);
}

/**
 * A Rust string without its quotes and its line continuations.
 * @param {string} literal
 */
const unquoted = (literal) => literal.slice(1, -1).replace(/\\\n\s*/g, "");

/**
 * @param {string} code
 * @param {string} file
 * @returns {Made[]}
 */
export function phrasesIn(code, file) {
  return [...code.matchAll(/\bphrase!\((?=\s*")/g)].map((found) => {
    const [[key], [english], ...values] = split(code.slice(found.index + found[0].length));
    return {
      key: unquoted(key),
      english: unquoted(english),
      names: values.map(([name]) => name),
      place: `${file}:${code.slice(0, found.index).split("\n").length}`,
    };
  });
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
function rustFiles(folder) {
  return readdirSync(join(ROOT, folder), { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return SKIPPED.includes(entry.name) ? [] : rustFiles(path);
    return path.endsWith(".rs") ? [path] : [];
  });
}

/** Every phrase that can reach the page, once for each place that makes it. */
export function allPhrases() {
  return ["crates", "src", "web"]
    .flatMap(rustFiles)
    .flatMap((file) => phrasesIn(readFileSync(join(ROOT, file), "utf8"), file))
    .filter(({ key }) => !UNSAID.includes(key));
}
