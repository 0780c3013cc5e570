// The tree around the stack: each position on it, over a row of its moves.

import { h } from "../core/dom.js";
import { language, t } from "../core/language.js";
import { moveName } from "../core/words.js";

/** A longer row shows a window on its moves. */
const MOST_SLOTS = 9;
const FEWEST_SLOTS = 5;

/** @param {string | number} value */
const minus = (value) => String(value).replace("-", "−");

/**
 * @param {Wire.Frame} frame
 * @param {boolean} showsBounds
 * @param {(step: number) => void} goTo
 */
export function stackView({ stack, step, passes_up }, showsBounds, goTo) {
  const widest = Math.max(...stack.map((ply) => ply.children.length));
  const slots = Math.min(Math.max(widest, FEWEST_SLOTS), MOST_SLOTS);
  /** @type {Wire.Child} */
  const root = { move: "", progress: "open", value: null, nodes: 0, is_best: false, step: 0 };
  const rows = [[root], ...stack.map((ply) => ply.children)].filter((row) => row.length);
  let above = slots / 2;

  const views = rows.map((children, depth) => {
    const ply = stack.at(depth);
    const onStack = ply ? children.findIndex((it) => !depth || it.move === ply.move) : -1;
    const reached = children.filter((it) => it.progress === "done").length;
    const places = windowOn(children.length, onStack < 0 ? reached : onStack);
    const left = Math.min(Math.max(above - places.length / 2, 0), slots - places.length);
    const from = above;
    const isCurrent = depth === stack.length - 1;
    const items = places.map((index, slot) => {
      const x = left + slot + 0.5;
      const style = { "--x": x / slots };
      if (index < 0)
        return {
          edge: null,
          node: h("span.node.more", { style }, h("b", null, "⋯"), `(${-index})`),
        };
      const child = children[index];
      const isOn = index === onStack;
      if (isOn) above = x;
      const classes = {
        on: isOn,
        best: child.is_best,
        current: isOn && isCurrent,
        rising: isOn && isCurrent && passes_up,
      };
      const d = `M${from} 0C${from} .7 ${x} .3 ${x} 1`;
      const edge = h(`path.${child.progress}`, {
        key: classes.rising ? step : child.move,
        d,
        classes,
      });
      const value = child.value ?? (isOn ? ply?.value : null);
      return { edge, node: nodeView(child, value, { style, classes }, goTo) };
    });
    const edges = { viewBox: `0 0 ${slots} 1`, preserveAspectRatio: "none", "aria-hidden": true };
    return h(
      `div.ply.${depth % 2 ? "min" : "max"}`,
      { role: "group", "aria-label": t("methods.ply", { n: depth }) },
      h("p", null, h("b", null, depth % 2 ? "MIN" : "MAX"), showsBounds && ply && boundsView(ply)),
      h(
        "div.nodes",
        { style: { "--slots": slots } },
        depth > 0 &&
          h(
            "svg",
            edges,
            items.map((it) => it.edge),
          ),
        items.map((it) => it.node),
      ),
    );
  });
  /** @param {HTMLElement} element */
  const hook = (element) => {
    const shown = [step, element.clientHeight].join();
    if (element.dataset.shown !== shown) element.scrollTop = element.scrollHeight;
    element.dataset.shown = shown;
  };
  return h("div.search-stack", { hook, role: "group", "aria-label": t("methods.tree") }, views);
}

/**
 * The indices of the moves in view. A negative number stands for so many that are not.
 * @param {number} count
 * @param {number} focus
 */
function windowOn(count, focus) {
  const first = Math.max(Math.min(focus - (MOST_SLOTS >> 1), count - MOST_SLOTS), 0);
  const places = Array.from({ length: Math.min(count, MOST_SLOTS) }, (_, slot) => first + slot);
  const after = count - first - places.length;
  if (first > 0) places[0] = -(first + 1);
  if (after > 0) places[places.length - 1] = -(after + 1);
  return places;
}

/** @param {Wire.Ply} ply */
function boundsView({ alpha, beta }) {
  const classes = { met: alpha !== null && beta !== null && alpha >= beta };
  return [`α ${minus(alpha ?? "-∞")}`, `β ${minus(beta ?? "+∞")}`].map((text) =>
    h("span", { classes }, text),
  );
}

/**
 * @param {Wire.Child} child
 * @param {string | null | undefined} value Its value, or the best of its own moves so far.
 * @param {import("../core/dom.js").Attributes} look
 * @param {(step: number) => void} goTo
 */
function nodeView({ move, progress, nodes, step }, value, look, goTo) {
  const name = move ? moveName(move) : t("methods.root");
  const n = nodes.toLocaleString(language);
  const title = t(`methods.node.${progress}`, { name, value: minus(value ?? ""), n });
  const number = Number(value?.replace(/[≤≥]/, ""));
  const classes = { ...look.classes, wins: number > 0, loses: number < 0, subtree: nodes > 1 };
  return h(
    `button.node.${progress}`,
    {
      ...look,
      classes,
      key: move,
      type: "button",
      title,
      "aria-label": title,
      "aria-current": classes.current ? "step" : undefined,
      onclick: () => goTo(step),
    },
    h("span", null, name),
    value && h("b", { classes: { long: value.length > 2 } }, minus(value)),
  );
}
