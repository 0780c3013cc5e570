// The variation tree, comments and marks.

import { at } from "../board/surface.js";
import { catalogue } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { moveName } from "../core/words.js";
import { iconButton, revealCurrent } from "../ui/controls.js";
import { statedResult } from "./heading.js";
import { queuedMoves, shownComment } from "./queue.js";
import { change, comment, study } from "./record.js";
import { SIGNS } from "./signs.js";

/** @typedef {import("../core/dom.js").Child} Child */

const SHAPES = /** @type {const} */ (["circle", "square", "triangle", "cross", "label"]);
const OUTLINES = {
  circle: "M0-26a26 26 0 1 0 .1 0",
  square: "M-22-22h44v44h-44z",
  triangle: "M0-28 26 17h-52z",
  cross: "M-20-20 20 20M20-20-20 20",
};
/** Variations deeper than this are indented no further. */
const DEEPEST_INDENT = 6;
/** A fork with more variations shows only their first moves, side by side, and the current one whole. */
const MOST_VARIATIONS = 3;

/** @type {Wire.Shape | null} The mark that a click on the board draws. */
let tool = null;
/** @type {{ subject: unknown[], panel: Child }} A large tree is drawn only when it changes. */
let drawn = { subject: [], panel: null };

export const dropTool = () => void (tool = null);

/**
 * @param {Wire.StudyView} view
 * @param {Wire.ReviewView | undefined} review
 */
export function treeView(view, review) {
  const subject = [view, review, t("startPosition")];
  if (subject.some((it, index) => it !== drawn.subject[index])) {
    drawn = { subject, panel: listOf(view, review) };
  }
  const next = view.tree.filter((node) => node.parent === view.node);
  const layer =
    next.length > 1 &&
    next.map(
      ({ move, side }) =>
        move && move !== "pass" && at(`next.${side}`, move, h("circle", { r: 17 })),
    );
  return { panel: drawn.panel, layer };
}

/**
 * @param {Wire.StudyView} view
 * @param {Wire.ReviewView | undefined} review
 */
function listOf(view, review) {
  const { tree, node: current, end } = view;
  const result = statedResult(view);
  /** @type {Map<number | null, Wire.TreeNode[]>} */
  const children = new Map(tree.map(({ node }) => [node, []]));
  for (const node of tree) children.get(node.parent)?.push(node);
  const labels = new Map(review?.moves.map(({ node, label }) => [node, label]));

  const parents = new Map(tree.map(({ node, parent }) => [node, parent]));
  const way = new Set([current]);
  for (const node of way) way.add(parents.get(node) ?? node);

  /** @param {Wire.TreeNode} node */
  const nodeView = ({ node, number, move, side, comment, hides }, isFolded = false) => {
    const ending = node === end && result;
    const hasMore = hides || (isFolded && (comment || children.get(node)?.length));
    const label = labels.get(node) ?? "good";
    const onclick = () => change({ do: "go", node });
    return [
      h(
        "button.move",
        {
          "aria-current": node === current,
          "data-id": node,
          title: (isFolded && comment) || undefined,
          onclick,
        },
        move
          ? [h("small", null, number), h(`span.side.${side}`), moveName(move)]
          : (node && ending) || t(node ? "study.note" : "startPosition"),
        SIGNS[label] && h(`span.sign.${label}`, { title: t(`label.${label}`) }, SIGNS[label]),
        !!hasMore && "…",
      ),
      ending && (move || !node) && h("span.result", null, ending),
      comment && !isFolded && h("span.comment", null, comment),
    ];
  };

  /**
   * @param {Wire.TreeNode} first
   * @param {number} depth
   * @returns {Child[]}
   */
  const lineFrom = (first, depth) => {
    /** @type {Child[]} */
    const items = [nodeView(first)];
    for (let forks = children.get(first.node); forks?.length; forks = children.get(forks[0].node)) {
      const isWide = forks.length > MOST_VARIATIONS + 1;
      const whole = forks.slice(1).filter(({ node }) => !isWide || way.has(node));
      const folded = forks.slice(1).filter((node) => !whole.includes(node));
      const others = whole.map((node) => {
        const line = lineFrom(node, depth + 1);
        return depth < DEEPEST_INDENT ? h("div.variation", null, line) : ["(", line, ")"];
      });
      const choices = folded.map((node) => nodeView(node, true));
      items.push(nodeView(forks[0]), isWide && h("div.variation.choices", null, choices), others);
    }
    return items;
  };

  const hint = tree.length === 1 && h("p.empty", null, t("study.begin"));
  return h("div.moves.variations", { hook: revealCurrent }, lineFrom(tree[0], 0), hint);
}

/** @param {Wire.StudyView} view */
export function notesView(view) {
  const shape = tool;
  const panel = h(
    "div.notes",
    null,
    h(
      "div.row.tools",
      null,
      SHAPES.map((it) =>
        iconButton(it, t(`mark.${it}`), () => (tool = tool === it ? null : it), {
          "aria-pressed": tool === it,
        }),
      ),
      h("span.gap"),
      iconButton("raise", t("study.promote"), () => change({ do: "promote" }), {
        disabled: !view.path.some(Boolean),
      }),
      iconButton("trash", t("study.delete"), () => change({ do: "delete" }), {
        disabled: !view.path.length,
      }),
    ),
    h("textarea", {
      key: [...view.board.place.moves, ...queuedMoves()].join(),
      readonly: !study.isSettled(),
      rows: 2,
      maxlength: Math.max(catalogue().longest_comment, view.comment.length),
      placeholder: t("study.comment"),
      "aria-label": t("study.comment"),
      value: shownComment(view),
      /** @param {{ target: HTMLTextAreaElement }} event */
      oninput: ({ target }) => comment(target.value),
    }),
  );
  /** @type {import("../board/options.js").Options} */
  const board = shape
    ? { mover: undefined, onPoint: (point) => change({ do: "mark", point, shape }) }
    : {};
  return { panel, board };
}

/** @param {Wire.StudyView} view */
export function marksLayer({ marks, board }) {
  return marks.map(({ point, shape, label }, index) => {
    const ground = board.stones.find((stone) => stone.point === point)?.side ?? "wood";
    const drawing = shape === "label" ? h("text", null, label) : h("path", { d: OUTLINES[shape] });
    return h("g", { key: index }, at(`mark.on-${ground}`, point, drawing));
  });
}
