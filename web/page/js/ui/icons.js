// Icons, drawn with one stroke on a grid of 24.

import { h } from "../core/dom.js";

const PATHS = {
  start: "M6 6v12M18 6l-7 6 7 6",
  back: "M15 6l-7 6 7 6",
  forward: "M9 6l7 6-7 6",
  end: "M18 6v12M6 6l7 6-7 6",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  hint: "M10 21h4M9 17h6v-2a6.5 6.5 0 1 0-6 0z",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  plus: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6 6 18",
  play: "M8 5v14l11-7z",
  pause: "M9 6v12M15 6v12",
  stop: "M7 7h10v10H7z",
  open: "M3 19V5h6l2 3h10v11z",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  list: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  pen: "M5 19l1-4L16 5l3 3L9 18zM14 7l3 3",
  database: "M5 6c0-4 14-4 14 0s-14 4-14 0v12c0 4 14 4 14 0V6M5 12c0 4 14 4 14 0",
  link: "M9 15l6-6M11 7l2-2a4.2 4.2 0 0 1 6 6l-2 2M13 17l-2 2a4.2 4.2 0 0 1-6-6l2-2",
  settings: "M4 7h9M19 7h1M4 17h1M11 17h9M16 4v6M8 14v6",
  why: "M2 12q10-13 20 0-10 13-20 0M12 10a2 2 0 1 0 .01 0",
  graph: "M4 4v16h16M8 15l4-6 3 3 5-6",
  raise: "M12 20V8M7 12l5-5 5 5M6 4h12",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  circle: "M12 5a7 7 0 1 0 .01 0",
  square: "M6 6h12v12H6z",
  triangle: "M12 5l8 14H4z",
  cross: "M6 6l12 12M18 6 6 18",
  label: "M6 19l6-14 6 14M8.5 14h7",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const path = h("path", { d: PATHS[name] });
  return h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, path);
}

/**
 * A side's stone or mark, for use in text.
 * @param {Wire.Side} side
 * @param {{ game: string }} board
 */
export function sideIcon(side, { game }) {
  const classes = { mark: game === "tictactoe" };
  return h(`span.side.${side}`, { classes, "aria-hidden": true });
}
