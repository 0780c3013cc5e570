// Typing a point such as `h8` while the board has the focus.
//
// A letter can be both a column and a shortcut. It is a column if a digit follows, and a shortcut
// if Enter or a pause follows.

import { redraw } from "../core/dom.js";
import { t } from "../core/language.js";
import { notify } from "../core/notice.js";
import { shortcutFor } from "../core/shortcuts.js";
import { columnOf, pointAt, rowOf } from "./geometry.js";

const SHORTCUT_PAUSE_MS = 1000;
const LONGEST_TEXT = 8;

let typed = "";
/** Where the cursor was when the typing began. */
let origin = "";
let pause = 0;

export function clearTyped() {
  typed = "";
  clearTimeout(pause);
}

/** @param {Wire.Variant} variant */
const typedPoint = (variant) =>
  /^[a-z]\d+$/.test(typed) ? pointAt(variant, columnOf(typed), rowOf(typed)) : null;

/**
 * Takes a letter, a digit or Backspace, and returns where the cursor moves, if it does.
 * @param {string} key
 * @param {Wire.Variant} variant
 * @param {Wire.Point} cursor
 * @param {boolean} actsAfterPause
 */
export function typeKey(key, variant, cursor, actsAfterPause) {
  clearTimeout(pause);
  const isLetter = /^[a-z]$/i.test(key);
  if (isLetter || !typed) origin = cursor;
  if (isLetter) {
    typed = key.toLowerCase();
    const runShortcut = () => {
      shortcutFor(key)?.();
      redraw();
    };
    if (columnOf(typed) < variant.width) {
      if (actsAfterPause) pause = setTimeout(runShortcut, SHORTCUT_PAUSE_MS);
    } else if (shortcutFor(key)) {
      clearTyped();
      runShortcut();
    }
    return null;
  }
  typed = key === "Backspace" ? typed.slice(0, -1) : (typed + key).slice(0, LONGEST_TEXT);
  const target = typedPoint(variant) ?? origin;
  return target === cursor ? null : target;
}

/**
 * Takes Enter, and returns whether it means the point under the cursor.
 * @param {Wire.Variant} variant
 */
export function confirmTyped(variant) {
  const text = typed;
  const isPoint = !text || typedPoint(variant) !== null;
  clearTyped();
  if (isPoint) return true;
  const shortcut = shortcutFor(text);
  if (shortcut) shortcut();
  else notify(t("board.noPoint", { text }));
  return false;
}
