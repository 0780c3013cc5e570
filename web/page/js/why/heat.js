// The heat map. Attack is a red disc and defence a blue square, so shape tells them apart too.

import { pointing } from "../board/input.js";
import { at } from "../board/surface.js";
import { h } from "../core/dom.js";
import { compact, t } from "../core/language.js";
import { radios } from "../ui/controls.js";
import { why } from "./state.js";

/** In the order of a cell's grades. */
const ASPECTS = /** @type {const} */ (["both", "attack", "defence"]);

/** @param {Wire.Cell} cell */
function cellScore({ point, attack, defence, both, grades }) {
  const isAttack = why.aspect === "both" ? attack >= defence : why.aspect === "attack";
  const grade = grades[ASPECTS.indexOf(why.aspect)];
  return {
    point,
    grade,
    kind: isAttack ? "attack" : "defence",
    score: { attack, defence, both }[why.aspect],
  };
}

/** @param {string} kind */
export const key = (kind) => h(`span.key.${kind}`, { "aria-hidden": true });

export function aspectPicker() {
  const isMinimax = why.method === "minimax";
  /** @type {[import("./state.js").Aspect | "values", import("../core/dom.js").Child][]} */
  const options = ASPECTS.map((it) => [it, [it !== "both" && !isMinimax && key(it), t(it)]]);
  if (isMinimax) options.unshift(["values", t("why.values")]);
  const value = isMinimax && why.showsValues ? "values" : why.aspect;
  return radios("segments", t("why.map"), options, value, (wanted) => {
    if (isMinimax) why.showsValues = wanted === "values";
    if (wanted !== "values") why.aspect = wanted;
  });
}

/** @param {Wire.Cell[]} cells */
export function heatLayer(cells) {
  return cells.map(cellScore).map(({ point, grade, kind, score }) => {
    if (!grade) return null;
    const r = 13 + 3.3 * grade;
    const side = 1.8 * r;
    const look = { "fill-opacity": Math.min(0.3 + 0.1 * grade, 1) };
    const shape =
      kind === "attack"
        ? h("circle", { r, ...look })
        : h("rect", { x: -side / 2, y: -side / 2, width: side, height: side, rx: r / 4, ...look });
    const label = compact(score);
    const text = h("text", { "font-size": r * (label.length > 2 ? 0.76 : 0.98) }, label);
    return at(`heat.${kind}`, point, shape, grade >= 5 && text);
  });
}

/**
 * The highest-scoring points, as buttons that hold them.
 * @param {Wire.Cell[]} cells
 * @param {Wire.Point | null | undefined} current
 */
export function topPoints(cells, current) {
  const scores = cells.map(cellScore).filter((it) => it.grade > 0);
  const buttons = scores
    .sort((a, b) => b.score - a.score)
    .slice(0, 5)
    .map(({ point, kind, score }) =>
      h(
        "button.hot",
        { key: point, "aria-pressed": point === current, onclick: () => (pointing.held = point) },
        key(kind),
        h("b", null, point),
        h("small", null, compact(score)),
      ),
    );
  return (
    buttons.length > 0 &&
    h("div.hottest", { role: "group", "aria-label": t("why.hottest") }, buttons)
  );
}
