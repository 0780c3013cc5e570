// The board. It shows what it is given and reports the points chosen; it knows no rule.

import { h, redraw } from "../core/dom.js";
import { t } from "../core/language.js";
import { setPreferences, preferences } from "../core/storage.js";
import { gameName, other } from "../core/words.js";
import { STEP, xy } from "./geometry.js";
import { pointing, describe, handlers } from "./input.js";
import { at, hasCells, stone, surface, winningRow } from "./surface.js";

export const SMALLEST_ZOOM = 0.5;

/**
 * @param {Wire.Board} board
 * @param {import("./options.js").Options} options
 */
export function boardView(board, options) {
  const { box, grid } = surface(board, preferences.coordinates);
  const { mover, inspects, preview } = options;
  /** @param {Wire.Point | null | undefined} point */
  const ifEmpty = (point) => (board.stones.some((it) => it.point === point) ? null : point);
  const pending = ifEmpty(options.pending);
  const pointed = pointing.hover ?? pointing.cursor ?? pointing.held;
  const isForbidden = board.forbidden.some((it) => it.point === pointed);
  const ghost = !inspects && !pending && !preview?.length && !isForbidden && ifEmpty(pointed);
  const isTapped = !inspects && pointing.held !== null;

  const stones = board.stones.map(({ point, side, number }) =>
    stone(board, point, side, {
      label: (preferences.numbers || options.numbered) && !preview ? number : null,
      last: point === (pending ?? board.last),
    }),
  );
  if (pending) stones.push(stone(board, pending, board.to_move, { last: true }));

  const picture = h(
    "svg",
    { viewBox: box.join(" "), "aria-hidden": true },
    grid,
    isTapped && pointing.held && crosshair(board, pointing.held),
    h("g.under", null, options.under),
    board.forbidden.map(({ point }) =>
      at("forbidden", point, h("path", { d: "M-19-19 19 19M19-19-19 19" })),
    ),
    h("g.stones", null, stones),
    winningRow(board),
    h("g.preview", null, preview && ghosts(board, preview)),
    h("g.over", null, options.over),
    mover && ghost && h("g.aim", null, stone(board, ghost, mover, { ghost: true })),
    pointing.cursor &&
      at("cursor", pointing.cursor, h("rect", { x: -48, y: -48, width: 96, height: 96 })),
  );
  const tip =
    isForbidden && pointed ? describe(board, pointed) : isTapped && ghost && t("tapAgain");
  // A whole number of the screen's pixels, so that all lines are equally thick at any zoom.
  const hair = `${Math.max(Math.floor(devicePixelRatio), 1) / devicePixelRatio}px`;
  return h(
    "div.board-frame",
    { style: { "--ratio": box[2] / box[3], "--zoom": preferences.zoom, "--hair": hair } },
    h(
      "div.board.wood",
      {
        classes: {
          cells: hasCells(board),
          pale: inspects,
          past: options.isPast,
          live: !!(options.onPoint || inspects),
        },
        "data-repeats": true,
        role: "application",
        tabindex: 0,
        "aria-label": t("board.label", { game: gameName(board.game, board.place.variant) }),
        ...handlers(board, box, options),
      },
      picture,
      tip && pointed && tooltip(box, pointed, tip),
    ),
    h("div.grip", { title: t("settings.size"), onpointerdown: resize }),
  );
}

/**
 * @param {Wire.Board} board
 * @param {Wire.Move[]} moves
 */
function ghosts(board, moves) {
  return moves.map((move, index) => {
    const side = index % 2 ? other(board.to_move) : board.to_move;
    return move !== "pass" && stone(board, move, side, { label: index + 1, ghost: true });
  });
}

/**
 * Marks the tapped point with lines, since a finger hides the point itself.
 * @param {Wire.Board} board
 * @param {Wire.Point} point
 */
function crosshair({ place: { variant } }, point) {
  const { x, y } = xy(point);
  const d = `M0 ${y}H${STEP * (variant.width - 1)}M${x} 0V${-STEP * (variant.height - 1)}`;
  return h("path.crosshair", { d });
}

/**
 * @param {number[]} box
 * @param {Wire.Point} point
 * @param {string} text
 */
function tooltip([left, top, width, height], point, text) {
  const { x, y } = xy(point);
  const style = { "--x": (x - left) / width, "--y": (y - 60 - top) / height };
  return h("p.tooltip", { style }, text);
}

/** @param {PointerEvent} start */
function resize(start) {
  const grip = /** @type {HTMLElement} */ (start.currentTarget);
  const { zoom } = preferences;
  const fullHeight = (grip.parentElement?.clientHeight ?? 1) / zoom;
  grip.setPointerCapture(start.pointerId);
  grip.onpointermove = (event) => {
    const wanted = zoom + (event.clientY - start.clientY) / fullHeight;
    setPreferences({ zoom: Math.min(Math.max(wanted, SMALLEST_ZOOM), 1) });
    redraw();
  };
  grip.onlostpointercapture = () => (grip.onpointermove = null);
}
