// The graph of Black's winning chances over a game.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { change } from "./record.js";
import { SIGNS } from "./signs.js";

const WIDTH = 400;
const HEIGHT = 96;
const INSET = 7;

/**
 * @param {Wire.ReviewView} review
 * @param {number} node The current one.
 */
export function graphView({ moves, pending, turning_point }, node) {
  const count = moves.length + pending;
  /** @param {number} index */
  const x = (index) => INSET + ((pending + index + 1) / count) * (WIDTH - 2 * INSET);
  /**
   * @param {Wire.Judged} judged
   * @param {number} chance The mover's.
   */
  const y = ({ side }, chance) =>
    INSET + (side === "black" ? 1 - chance : chance) * (HEIGHT - 2 * INSET);
  const first = moves[0];
  const last = moves[moves.length - 1];
  const curve = moves.map((judged, index) => `L${x(index)} ${y(judged, judged.after)}`).join("");
  const left = pending ? x(-1) : 0;
  const d = `M${left} ${HEIGHT}V${y(first, first.before)}H${x(-1)}${curve}V${y(last, last.after)}H${WIDTH}V${HEIGHT}z`;
  const turning = moves.findIndex((judged) => judged.number === turning_point);
  const current = moves.findIndex((judged) => judged.node === node);

  /** @param {MouseEvent} event */
  const onclick = (event) => {
    const frame = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const wanted = ((event.clientX - frame.left) / frame.width) * WIDTH;
    const distances = moves.map((_, index) => Math.abs(x(index) - wanted));
    change({ do: "go", node: moves[distances.indexOf(Math.min(...distances))].node });
  };
  return h(
    "svg.graph",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": t("review.graph"), onclick },
    h("rect.white", { x: left, width: WIDTH, height: HEIGHT }),
    h("path.black", { d }),
    h("path.middle", { d: `M0 ${HEIGHT / 2}H${WIDTH}` }),
    current >= 0 && h("path.now", { d: `M${x(current)} 0V${HEIGHT}` }),
    turning >= 0 && h("path.turning-flag", { d: `M${x(turning)} 11l-6-10h12z` }),
    moves.map((judged, index) => {
      const r = { best: 0, good: 0, inaccuracy: 3, mistake: 4, blunder: 5 }[judged.label];
      return (
        SIGNS[judged.label] &&
        h(`circle.${judged.label}`, { cx: x(index), cy: y(judged, judged.after), r })
      );
    }),
  );
}
