// An import from the page. It goes on while the dialog is closed.

import { catalogue } from "../core/catalogue.js";
import { connection, isCurrent, send } from "../core/connection.js";
import { redraw } from "../core/dom.js";
import { sentences, t } from "../core/language.js";
import { refusalText } from "../core/words.js";
import { base64Of } from "../ui/download.js";
import { explorer } from "./state.js";

/** Small files travel together, up to so many bytes or files. */
const BATCH_BYTES = 4 << 20;
const BATCH_FILES = 2000;
/** How many skipped games are named. */
const NAMED = 50;

/**
 * @typedef {object} Import
 * @property {number} session The one that it runs in, or 0 once it has ended.
 * @property {number} bytes Of all its files.
 * @property {Wire.ImportCounts} counts
 * @property {number} skipped
 * @property {string[]} reasons Those of the first that were skipped.
 * @property {boolean} isWhole
 * @property {boolean} isKept Whether the database outlasts the page.
 * @property {string} problem
 */

/** @type {Import | null} */
export let lastImport = null;

export const isImporting = () => !!lastImport && isCurrent(lastImport.session);

addEventListener("beforeunload", (event) => isImporting() && event.preventDefault());

export function stopImport() {
  if (!lastImport) return;
  lastImport.session = 0;
  send({ type: "stop", lane: "import" });
  explorer.version += 1;
}

/** @param {File} file */
const pathOf = (file) => file.webkitRelativePath || file.name;

/**
 * A folder is one import, and so is each file that was chosen by itself.
 * @param {File[]} files
 * @param {Wire.Rule} rule For the records that name none.
 */
export async function importFiles(files, rule) {
  if (isImporting() || !files.length) return;
  const shown = files.filter((file) => !/\/\./.test(pathOf(file)));
  /** @type {Import} */
  const state = (lastImport = {
    session: connection.session,
    bytes: shown.reduce((sum, file) => sum + file.size, 0),
    counts: { games: 0, duplicates: 0, libraries: 0, bytes: 0 },
    skipped: 0,
    reasons: [],
    isWhole: false,
    isKept: true,
    problem: "",
  });
  redraw();
  const all = batches(shown);
  for (const [at, batch] of all.entries()) {
    const read = await Promise.all(batch.map((file) => readFile(file, state)));
    if (!isCurrent(state.session)) return;
    const goes_on = !!all[at + 1] && folderOf(all[at + 1][0]) === folderOf(batch.at(-1));
    await sendBatch({ type: "import", files: read.filter((it) => !!it), rule, goes_on }, state);
    if (!isCurrent(state.session)) return;
  }
  Object.assign(state, { session: 0, isWhole: true });
  redraw();
}

/** @param {File | undefined} file */
const folderOf = (file) => file && pathOf(file).split("/")[0];

/** @param {File[]} files */
function batches(files) {
  /** @type {File[][]} */
  const all = [];
  let bytes = Infinity;
  for (const file of files.toSorted((a, b) => (pathOf(a) < pathOf(b) ? -1 : 1))) {
    bytes += file.size;
    if (bytes > BATCH_BYTES || all[all.length - 1].length === BATCH_FILES) {
      all.push([]);
      bytes = file.size;
    }
    all[all.length - 1].push(file);
  }
  return all;
}

/**
 * @param {File} file
 * @param {Import} state
 */
async function readFile(file, state) {
  const { largest_file } = catalogue();
  const isTooLarge = file.size > largest_file;
  const base64 = isTooLarge ? null : await base64Of(file);
  if (base64 !== null) return { path: pathOf(file), base64 };
  const reason = t(isTooLarge ? "database.tooLarge" : "open.unreadable", { n: largest_file >> 20 });
  state.skipped += 1;
  state.reasons.push(`${pathOf(file)}: ${reason}`);
  return null;
}

/**
 * Resolves at the last reply, which never comes if the connection is lost.
 * @param {Wire.Request} request
 * @param {Import} state
 */
function sendBatch(request, state) {
  const before = state.counts;
  return new Promise((done) =>
    send(request, (event, isLast) => {
      if (event.type === "refused") {
        Object.assign(state, { session: 0, problem: refusalText(event.refusal) });
      } else if (event.type === "import") {
        const { counts, skipped, reasons, is_kept } = event.import;
        state.counts = {
          games: before.games + counts.games,
          duplicates: before.duplicates + counts.duplicates,
          libraries: before.libraries + counts.libraries,
          bytes: before.bytes + counts.bytes,
        };
        state.skipped += skipped;
        state.reasons = [...state.reasons, ...reasons.map(reasonText)].slice(0, NAMED);
        state.isKept = is_kept;
      }
      if (!isLast) return;
      explorer.version += 1;
      done(undefined);
    }),
  );
}

/** @param {Wire.SkippedGame} skipped */
function reasonText({ file, game, reason }) {
  const place = game ? `${file}, ${t("open.game", { n: game })}` : file;
  return `${place}: ${sentences(reason)}`;
}
