// What the browser keeps of the open record: a study's name, and a copy of whatever is not saved.

import { forget, readStored, store } from "../core/storage.js";

/** @typedef {Omit<Wire.Revisit, "pending">} Bookmark */
/** @typedef {{ lifetime: "tab" | "browser", record: string, path: number[] }} Unnamed */

/** @param {any} stored */
function checked(stored) {
  const text = (/** @type {unknown} */ it) => (typeof it === "string" ? it : undefined);
  const found = { name: text(stored?.name), trail: text(stored?.trail), copy: text(stored?.copy) };
  return (found.name ?? found.copy) ? found : null;
}

/**
 * The records that were kept before studies had names, the tab's own last.
 * @returns {Unnamed[]}
 */
export function unnamedStudies() {
  return /** @type {const} */ (["browser", "tab"]).flatMap((lifetime) => {
    const { record, path } = readStored(lifetime, "study") ?? {};
    const isPath = Array.isArray(path) && path.every((it) => Number.isInteger(it) && it >= 0);
    return record && typeof record === "string"
      ? [{ lifetime, record, path: isPath ? path : [] }]
      : [];
  });
}

/** @param {Unnamed["lifetime"]} lifetime */
export const forgetUnnamed = (lifetime) => forget(lifetime, "study");

/** @type {Bookmark | null} A new tab starts with the last one's. */
export let bookmark =
  checked(readStored("tab", "open-study")) ??
  (readStored("tab", "study") ? null : checked(readStored("browser", "open-study")));

/** @param {Wire.StudyView} view */
export function setBookmark({ name, is_kept, trouble, trail, backup, tree, board }) {
  const copy = is_kept && !trouble ? undefined : (backup ?? bookmark?.copy);
  const wasKept = !!bookmark?.name;
  bookmark = checked({ name: is_kept ? name : undefined, trail, copy: copy || undefined });
  store("tab", "open-study", bookmark);
  const isBlank = !is_kept && tree.length === 1 && !board.stones.length;
  if (!isBlank || wasKept) store("browser", "open-study", bookmark);
}
