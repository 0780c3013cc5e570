// A board's lines and stones.

import { h } from "../core/dom.js";
import { STEP, letter, moveTo, xy } from "./geometry.js";

/** @typedef {import("../core/dom.js").View} View */
/** @typedef {{ key: string, box: number[], grid: View }} Surface */

/** @param {number} length */
const range = (length) => Array.from({ length }, (_, index) => index);

/**
 * Tic-tac-toe is played in cells with O and X, and the rest on crossings with stones.
 * @param {{ game: string }} board
 */
export const hasCells = ({ game }) => game === "tictactoe";

/** @type {Map<string, Surface>} */
const surfaces = new Map();

/**
 * The empty board, and the box that holds it.
 * @param {Wire.Board} board
 * @param {boolean} hasCoordinates
 */
export function surface(board, hasCoordinates) {
  const { width, height } = board.place.variant;
  const key = [width, height, hasCells(board), hasCoordinates].join();
  const known = surfaces.get(key);
  if (known) return known;

  const right = STEP * (width - 1);
  const top = -STEP * (height - 1);
  const font = Math.min(3 * Math.max(width, height) + 2, 30);
  const margin = hasCoordinates ? 54 + 1.5 * font : 62;
  const lines = hasCells(board)
    ? [
        range(width - 1).map((column) => `M${STEP * column + 50} 44V${top - 44}`),
        range(height - 1).map((row) => `M-44 ${-STEP * row - 50}H${right + 44}`),
      ]
    : [
        range(width).map((column) => `M${STEP * column} 0V${top}`),
        range(height).map((row) => `M0 ${-STEP * row}H${right}`),
      ];
  const away = 50 + 0.7 * font;
  const grid = h(
    "g",
    { key },
    h(hasCells(board) ? "path.bars" : "path.lines", { d: lines.flat().join("") }),
    !hasCells(board) && h("rect.edge", { x: 0, y: top, width: right, height: -top }),
    stars(width, height).map(([x, y]) => h("circle.star", { cx: STEP * x, cy: -STEP * y, r: 9 })),
    hasCoordinates &&
      h(
        "g.coordinates",
        { "font-size": font },
        range(width).map((column) => h("text", { x: STEP * column, y: away }, letter(column))),
        range(height).map((row) => h("text", { x: -away, y: -STEP * row }, row + 1)),
      ),
  );
  const box = [-margin, top - margin, right + 2 * margin, 2 * margin - top];
  surfaces.set(key, { key, box, grid });
  return { key, box, grid };
}

/**
 * @param {number} width
 * @param {number} height
 */
function stars(width, height) {
  const shorter = Math.min(width, height);
  const inset = shorter >= 13 ? 3 : 2;
  const corners = [inset, width - 1 - inset].flatMap((x) =>
    [inset, height - 1 - inset].map((y) => [x, y]),
  );
  const hasCentre = width % 2 === 1 && height % 2 === 1 && shorter >= 7;
  return [...(shorter >= 9 ? corners : []), ...(hasCentre ? [[width >> 1, height >> 1]] : [])];
}

/**
 * @param {{ game: string }} board
 * @param {Wire.Point} point
 * @param {Wire.Side} side
 * @param {{ label?: number | null, ghost?: boolean, last?: boolean }} [look]
 */
export function stone(board, point, side, { label, ghost, last } = {}) {
  const isMark = hasCells(board);
  const corner = isMark ? { x: 37, y: -36 } : {};
  return h(
    `g.stone.${side}`,
    { key: point, transform: moveTo(point), classes: { ghost, last }, "data-point": point },
    h("use", { href: `#${side}-${isMark ? "mark" : "stone"}` }),
    label
      ? h("text", { ...corner, "font-size": isMark ? 13 : label > 99 ? 38 : 46 }, label)
      : last && h("circle.dot", isMark ? { cx: 37, cy: -36, r: 3.5 } : { r: 12 }),
  );
}

/**
 * A stroke from the first of some points to the last.
 * @param {string} classes
 * @param {Wire.Point[]} points
 * @param {import("../core/dom.js").Attributes} [attributes]
 */
export function stroke(classes, points, attributes) {
  const from = xy(points[0]);
  const to = xy(points[points.length - 1]);
  return h(`path.${classes}`, { d: `M${from.x} ${from.y}L${to.x} ${to.y}`, ...attributes });
}

/**
 * Something drawn around a point.
 * @param {string} classes
 * @param {Wire.Point} point
 * @param {import("../core/dom.js").Child[]} children
 */
export function at(classes, point, ...children) {
  const key = `${classes} ${point}`;
  return h(`g.${classes}`, { key, transform: moveTo(point), "data-point": point }, children);
}

/** @param {Wire.Board} board */
export const winningRow = ({ end }) => !!end?.row.length && stroke("winning-row", end.row);

/**
 * A small picture of a position.
 * @param {Wire.Board} board
 */
export function thumbnail(board) {
  const { box, grid } = surface(board, false);
  const stones = board.stones.map(({ point, side }) => stone(board, point, side));
  const attributes = { viewBox: box.join(" "), "aria-hidden": true };
  return h("svg.wood.thumbnail", attributes, grid, stones, winningRow(board));
}
