// The whole tree in small, growing as the search goes on.

import { h } from "../core/dom.js";

/** @typedef {{ x: number, y: number, enter: number, leave: number, isCut: boolean, parent?: Dot }} Dot */

/**
 * Leaves stand side by side, and each other position over the middle of its leaves. Both
 * coordinates go from 0 to 100.
 * @param {number[][]} outline
 */
function layOut(outline) {
  const deepest = Math.max(...outline.map(([ply]) => ply), 1);
  /** @param {number} index */
  const isLeaf = (index) => (outline[index + 1]?.[0] ?? 0) <= outline[index][0];
  const leaves = outline.filter((_, index) => isLeaf(index)).length;
  /** @type {{ dot: Dot, first: number }[]} */
  const path = [];
  let passed = 0;
  return outline.map(([ply, enter, leave, isCut], index) => {
    const y = (100 * ply) / deepest;
    const dot = { x: 0, y, enter, leave, isCut: !!isCut, parent: path[ply - 1]?.dot };
    path.splice(ply, Infinity, { dot, first: passed });
    if (isLeaf(index)) passed += 1;
    for (const above of path) above.dot.x = (50 * (above.first + passed)) / leaves;
    return dot;
  });
}

/** @param {Dot[]} dots */
const edges = (dots) =>
  dots.map((it) => `M${it.parent?.x ?? it.x} ${it.parent?.y ?? 0}L${it.x} ${it.y}`).join("");
/** @param {Dot[]} dots */
const points = (dots) => dots.map(({ x, y }) => `M${x} ${y}h.001`).join("");

/**
 * @param {Wire.Frame} frame
 * @param {(step: number) => void} goTo
 */
export function outlineView({ outline, step }, goTo) {
  const dots = layOut(outline);
  const grown = dots.filter((it) => it.enter <= step);
  const open = grown.filter((it) => step <= it.leave);
  /** @param {MouseEvent} event */
  const onclick = ({ clientX, clientY, currentTarget }) => {
    const box = /** @type {Element} */ (currentTarget).getBoundingClientRect();
    /** @param {Dot} dot */
    const distance = ({ x, y }) =>
      Math.hypot(box.x + (box.width * x) / 100 - clientX, box.y + (box.height * y) / 100 - clientY);
    goTo(dots.reduce((a, b) => (distance(b) < distance(a) ? b : a)).enter);
  };
  const classes = { dense: dots.length > 120 };
  return h(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true, classes, onclick },
    h("path.future", { d: edges(dots) }),
    h("path.grown", { d: edges(grown) }),
    h("path.dots", { d: points(grown) }),
    h("path.open", { d: edges(open) }),
    h("path.cuts", { d: points(grown.filter((it) => it.isCut && it.leave <= step)) }),
    h("path.here", { d: points(open.slice(-1)) }),
  );
}
