// Choosing a point by mouse, touch or keyboard.

import { redraw } from "../core/dom.js";
import { t } from "../core/language.js";
import { preferences } from "../core/storage.js";
import { announce } from "../core/notice.js";
import { isSecondClick } from "../core/repeats.js";
import { sideName } from "../core/words.js";
import { STEP, columnOf, isOnBoard, pointAt, rowOf } from "./geometry.js";
import { hasCells } from "./surface.js";
import { clearTyped, confirmTyped, typeKey } from "./typing.js";

/** @typedef {import("./options.js").Options} Options */

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** Where the user is pointing. */
export const pointing = {
  /** @type {Wire.Point | null} Under the mouse. */
  hover: null,
  /** @type {Wire.Point | null} The keyboard's cursor, while the board has the focus. */
  cursor: null,
  /** @type {Wire.Point | null} Chosen once, and waiting for the second tap. */
  held: null,
};

let lastCursor = "";
let isTouch = false;
let subject = "";

/**
 * Releases the held point when the position or the tab changes.
 * @param {Wire.Board} board
 * @param {string} purpose
 */
export function resetPointing({ place }, purpose) {
  const key = JSON.stringify([place, purpose]);
  if (key === subject) return;
  subject = key;
  pointing.held = null;
  if (pointing.hover && !isOnBoard(place.variant, pointing.hover)) pointing.hover = null;
  if (pointing.cursor && !isOnBoard(place.variant, pointing.cursor)) pointing.cursor = "a1";
}

/**
 * What is on a point, in words.
 * @param {Wire.Board} board
 * @param {Wire.Point} point
 */
export function describe(board, point) {
  const stone = board.stones.find((it) => it.point === point);
  const foul = board.forbidden.find((it) => it.point === point)?.foul;
  if (foul) return t("board.forbidden", { point, foul: t(`foul.${foul}`) });
  if (!stone) return t("board.empty", { point });
  const values = { point, side: sideName(stone.side, board), n: stone.number };
  return t(stone.number ? "board.move" : "board.stone", values);
}

/**
 * The board's event handlers.
 * @param {Wire.Board} board
 * @param {number[]} box
 * @param {Options} options
 */
export function handlers(board, [left, top, width, height], options) {
  const { variant } = board.place;

  /** @param {MouseEvent} event */
  const pointOf = (event) => {
    const frame = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
    const x = left + ((event.clientX - frame.left) / frame.width) * width;
    const y = top + ((event.clientY - frame.top) / frame.height) * height;
    return pointAt(variant, Math.round(x / STEP), Math.round(-y / STEP));
  };

  /** @param {Wire.Point | null} point */
  const hover = (point) => {
    if (point !== pointing.hover) redraw();
    pointing.hover = point;
  };

  /**
   * @param {Wire.Point} point
   * @param {boolean} needsTwo
   */
  const choose = (point, needsTwo) => {
    if (options.onValue) return options.onValue(point);
    // Under a preview the board shows another position than the one that a move would go to.
    if (options.preview?.length) return options.onPreviewPoint?.(point);
    if (options.onIdlePoint && !options.onPoint && !options.inspects) return options.onIdlePoint();
    if (needsTwo && pointing.held !== point) return void (pointing.held = point);
    pointing.held = options.onPoint ? null : point;
    options.onPoint?.(point);
  };

  /** @param {Wire.Point | null} point */
  const moveCursor = (point) => {
    if (!point) return;
    pointing.cursor = lastCursor = point;
    announce([describe(board, point), options.describe?.(point)].filter(Boolean).join(". "));
  };

  return {
    /** @param {PointerEvent} event */
    onpointermove: (event) => hover(event.pointerType === "touch" ? null : pointOf(event)),
    onpointerleave: () => hover(null),
    /** @param {PointerEvent} event */
    onpointerdown: (event) => void (isTouch = event.pointerType === "touch"),
    /** @param {MouseEvent} event A click leaves the arrow keys to the list of moves. */
    onmousedown(event) {
      event.preventDefault();
      if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    },
    /** @param {MouseEvent} event */
    onclick(event) {
      const point = pointOf(event);
      if (isSecondClick(event) && point !== pointing.held) return;
      clearTyped();
      const needsConfirming =
        isTouch && preferences.confirmTaps && !hasCells(board) && !!options.mover;
      if (point) choose(point, needsConfirming || !!options.inspects);
      else pointing.held = null;
    },
    /** @param {MouseEvent} event */
    oncontextmenu(event) {
      const point = pointOf(event);
      if (!point || !options.onOtherButton) return;
      event.preventDefault();
      options.onOtherButton(point);
    },
    onfocus() {
      const middle = pointAt(variant, variant.width >> 1, variant.height >> 1);
      moveCursor(lastCursor && isOnBoard(variant, lastCursor) ? lastCursor : middle);
    },
    onblur() {
      pointing.cursor = null;
      clearTyped();
    },
    /** @param {KeyboardEvent} event */
    onkeydown(event) {
      const { key } = event;
      const { cursor } = pointing;
      if (!cursor || event.ctrlKey || event.metaKey || event.altKey) return;
      if (key in ARROWS) {
        const [right, up] = ARROWS[key];
        clearTyped();
        moveCursor(pointAt(variant, columnOf(cursor) + right, rowOf(cursor) + up));
      } else if (key === "Enter" || key === " ") {
        if (confirmTyped(variant)) choose(cursor, !!options.inspects);
      } else if (/^([a-z0-9]|Backspace)$/i.test(key)) {
        moveCursor(typeKey(key, variant, cursor, !options.confirmsShortcuts));
      } else {
        return;
      }
      event.preventDefault();
      event.stopPropagation();
    },
  };
}
