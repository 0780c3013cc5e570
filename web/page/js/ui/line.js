// A line of play as text, which shows on the board while it is pointed at.

import { h, redraw } from "../core/dom.js";
import { moveName } from "../core/words.js";

/** @type {{ name: string, length: number } | null} */
let pointed = null;
/** @type {Wire.Move[] | null} */
let preview = null;

/** The moves pointed at, among the lines drawn since the last call. */
export function takePreview() {
  const moves = preview;
  preview = null;
  if (!moves) pointed = null;
  return moves;
}

/**
 * @param {string} name Tells it from the other lines on the page.
 * @param {Wire.Move[]} moves
 * @param {(moves: Wire.Move[]) => void} [onPick] Gets the moves up to the one clicked.
 */
export function lineView(name, moves, onPick) {
  const length = pointed?.name === name ? pointed.length : 0;
  if (length) preview = moves.slice(0, length);

  /** @param {number} length */
  const point = (length) => {
    pointed = length ? { name, length } : null;
    redraw();
  };
  /** @param {Event} event */
  const lengthAt = ({ target }) => Number(/** @type {HTMLElement} */ (target).dataset.length ?? 0);
  const items = moves.map((move, index) =>
    h(
      "span",
      { "data-length": index + 1, classes: { shown: index < length } },
      `${moveName(move)} `,
    ),
  );
  return h(
    "button.line",
    {
      type: "button",
      /** @param {Event} event */
      onpointerover: (event) => point(lengthAt(event) || moves.length),
      onpointerleave: () => point(0),
      onfocus: () => point(length || moves.length),
      onblur: () => point(0),
      /** @param {Event} event */
      onclick(event) {
        if (!onPick) return point(lengthAt(event) || moves.length);
        onPick(moves.slice(0, lengthAt(event) || 1));
        point(0);
      },
    },
    items,
  );
}
