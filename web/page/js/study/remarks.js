// A review's remarks, put into words.

import { phrase, t } from "../core/language.js";
import { sideName } from "../core/words.js";
import { rowName } from "../why/threats.js";

/** @type {Partial<Record<Wire.Label, string>>} The labels that are faults, and their signs. */
export const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??" };

/**
 * @param {Wire.Said} remark
 * @param {Wire.Board} board
 */
export function remarkText({ kind, text, points, is_open_three, threat, foul, win }, board) {
  const by = win?.by ? t(`by.${win.by}`) : t("by.exact");
  return phrase(`remark.${kind}`, text, {
    row: rowName(points, is_open_three),
    points: points.join(" "),
    threat: threat && t(`threat.${threat}`),
    foul: foul && t(`foul.${foul}`),
    side: win && sideName(win.winner, board),
    win: win && t(win.moves === 1 ? "win.atOnce" : "win.forced", { n: win.moves, by }),
  });
}
