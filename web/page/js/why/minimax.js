// Minimax's values, and its tree. One path is unfolded at a time, and the board follows it.

import { at } from "../board/surface.js";
import { h } from "../core/dom.js";
import { subscribe } from "../core/subscription.js";
import { t } from "../core/language.js";
import { other } from "../core/words.js";
import { spinner } from "../ui/controls.js";
import { icon, sideIcon } from "../ui/icons.js";

/** How many moves of a node are listed until more are asked for. */
const FIRST_SHOWN = 9;

/** @type {{ subject: string, path: Wire.Point[], whole: Set<string> }} */
let tree = { subject: "", path: [], whole: new Set() };

/**
 * Whether so many moves fill the board, which makes a value of 0 a draw.
 * @param {Wire.Board} board
 * @param {number} depth
 */
export const seesAll = ({ stones, place: { variant } }, depth) =>
  stones.length + depth >= variant.width * variant.height;

/**
 * @param {Wire.Branch} branch
 * @param {boolean} isWhole Whether the search reached the end of the game.
 */
export function branchText({ value, ends_in }, isWhole) {
  if (ends_in === null) return t(isWhole ? "why.draw" : "why.even");
  return t(value > 0 ? "winsIn" : "losesIn", { n: Math.ceil(ends_in / 2) });
}

/** @param {number} value */
const kindOf = (value) => (value > 0 ? "wins" : value < 0 ? "loses" : "even");
/** @param {number} value */
const signed = (value) => (value > 0 ? `+${value}` : value < 0 ? `−${-value}` : "0");

/**
 * @param {Wire.Board} board
 * @param {Extract<Wire.Grounds, { method: "minimax" }>} root
 */
export function minimaxView(board, { depth, branches }) {
  const { place } = board;
  const subject = JSON.stringify([place, depth]);
  if (tree.subject !== subject) tree = { subject, path: [], whole: new Set() };
  /** @type {Wire.Branch[]} The moves of the deepest open node. */
  let deepest = [];

  /**
   * @param {Wire.Point[]} path
   * @param {Wire.Branch[]} branches
   * @returns {import("../core/dom.js").View}
   */
  const nodeView = (path, branches) => {
    if (path.length === tree.path.length) deepest = branches;
    const side = path.length % 2 ? other(board.to_move) : board.to_move;
    const shown = tree.whole.has(path.join()) ? branches : branches.slice(0, FIRST_SHOWN);
    const items = shown.map((branch) => {
      const isOpen = tree.path[path.length] === branch.point;
      const next = [...path, branch.point];
      const onclick = () => (tree.path = isOpen ? path : next);
      const row = h(
        "button.branch",
        { "aria-expanded": isOpen, onclick },
        icon("forward"),
        sideIcon(side, board),
        h("b", null, branch.point),
        h("span.faint", null, branchText(branch, seesAll(board, depth))),
        h(`span.value.${kindOf(branch.value)}`, null, signed(branch.value)),
      );
      return h("li", { key: branch.point }, row, isOpen && unfolded(next, branch));
    });
    const more = t("more", { n: branches.length - shown.length });
    const showAll = h("button.branch.faint", { onclick: () => tree.whole.add(path.join()) }, more);
    return h("ul", null, items, shown.length < branches.length && h("li", null, showAll));
  };

  /**
   * @param {Wire.Point[]} path
   * @param {Wire.Branch} branch
   */
  const unfolded = (path, branch) => {
    const reply = subscribe(`unfold ${path.length}`, {
      type: "unfold",
      place,
      depth,
      path,
    }).branches;
    if (!reply) return h("p.leaf", null, spinner());
    const isEnd = branch.ends_in === 1 || seesAll(board, path.length);
    if (!reply.branches.length)
      return h("p.leaf.faint", null, t(isEnd ? "why.ends" : "why.horizon"));
    return [
      reply.cut_short && h("p.leaf.faint", null, t("why.cutShort")),
      nodeView(path, reply.branches),
    ];
  };

  const panel = h("div.tree", null, h("p.faint", null, t("why.tree")), nodeView([], branches));
  const layer = deepest.map(({ point, value }) =>
    at(
      `value.${kindOf(value)}`,
      point,
      value < 0
        ? h("rect", { x: -34, y: -34, width: 68, height: 68, rx: 10 })
        : h("circle", { r: value ? 39 : 27 }),
      h("text", { "font-size": Math.abs(value) > 99 ? 27 : 36 }, signed(value)),
    ),
  );
  /** @param {Wire.Point} point A click on a value opens it, and one on a ghost stone closes it. */
  const unfold = (point) => {
    const index = tree.path.indexOf(point);
    const rank = deepest.findIndex((branch) => branch.point === point);
    if (rank >= FIRST_SHOWN) tree.whole.add(tree.path.join());
    if (index >= 0) tree.path = tree.path.slice(0, index);
    else if (rank >= 0) tree.path = [...tree.path, point];
  };
  return { panel, layer, unfold, path: tree.path };
}
