// What the methods' screens share: their tabs, their addresses and the placing of stones.

import { emptyPlace } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { announce } from "../core/notice.js";
import { subscribe } from "../core/subscription.js";
import { refusalText } from "../core/words.js";
import { spinner, tabs } from "../ui/controls.js";
import { variantFields } from "../ui/variant.js";

/** @typedef {import("../core/dom.js").Child} Child */
/** @typedef {(typeof METHODS)[number]} Method */

/**
 * A screen's position, and the part of the address that it has last read or written.
 * @typedef {{ place: Wire.Place | null, query: string }} Placed
 */

const METHODS = /** @type {const} */ (["minimax", "experience", "wintable"]);
/** Browsers refuse a page that rewrites its address many times a second. */
const ADDRESS_DELAY_MS = 350;

/** @param {string} path */
export const goToMethod = (path) => void (location.hash = `learn/methods/${path}`);

/**
 * @param {Method} method
 * @param {Child} content
 * @param {Child} [foot]
 */
export function methodPanel(method, content, foot) {
  const names = METHODS.map((it) => /** @type {const} */ ([it, t(`player.${it}`)]));
  return h(
    "section.panel",
    { "aria-label": t("methods.title") },
    tabs(names, method, goToMethod, content),
    foot && h("div.panel-foot", null, foot),
  );
}

export const exhibits = () => subscribe("exhibits", { type: "exhibits" }).exhibits?.exhibits;

/**
 * Takes the position from an address that is new to the screen.
 * @param {Method} method
 * @param {Placed} state
 * @param {string} query
 * @param {(place: Wire.Place, fields: URLSearchParams) => void} onRead
 * @returns {import("../core/router.js").Screen | undefined} What to show until that is done.
 */
export function readAddress(method, state, query, onRead) {
  if (!query || query === state.query) return undefined;
  const fields = new URLSearchParams(query);
  const link = [...fields].map((field) => field.join("=")).join("&");
  const { board, refused } = subscribe("follow", { type: "follow", link });
  if (board) {
    state.query = query;
    onRead(board.board.place, fields);
    return undefined;
  }
  const problem = refused && [
    h("span.problem", null, refusalText(refused.refusal)),
    h("a.button", { href: `#learn/methods/${method}` }, t(`player.${method}`)),
  ];
  return { content: h("p.empty", { classes: { delayed: !problem } }, problem ?? spinner()) };
}

let writing = { query: "", timer: 0 };

/**
 * Keeps the address a link to what is on show.
 * @param {Method} method
 * @param {Placed} state
 * @param {string} query
 */
export function writeAddress(method, state, query) {
  const { hash } = location;
  const wanted = `#learn/methods/${method}/${query}`;
  if (writing.query === hash + wanted) return;
  clearTimeout(writing.timer);
  const write = () => {
    writing.query = "";
    if (location.hash !== hash) return;
    state.query = query;
    history.replaceState(null, "", wanted);
  };
  writing = {
    query: hash + wanted,
    timer: hash === wanted ? 0 : setTimeout(write, ADDRESS_DELAY_MS),
  };
}

/**
 * The place after a stone on a point, unless the board shows that none may go there.
 * @param {Wire.Place} place
 * @param {Wire.Board} board It may lag behind the place.
 * @param {Wire.Move} move
 */
export function withMove(place, board, move) {
  const isClosed = [...board.stones, ...board.forbidden].some((it) => it.point === move);
  if (board.end || isClosed || (move !== "pass" && place.moves.includes(move))) return place;
  announce(move);
  return { ...place, moves: [...place.moves, move] };
}

/** @param {Wire.Place} place */
export const withoutLastMove = (place) => ({ ...place, moves: place.moves.slice(0, -1) });

/**
 * The fields that choose another, empty board.
 * @param {Wire.Place} place
 * @param {(place: Wire.Place) => void} onChange
 */
export function boardFields({ variant }, onChange) {
  return variantFields(variant, (it) => {
    const connect = Math.min(it.connect, Math.max(it.width, it.height));
    onChange(emptyPlace({ ...it, connect }));
  });
}
