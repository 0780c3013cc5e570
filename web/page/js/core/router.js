// Which view is shown. The address's fragment names it, so the page works under any path.

export const VIEWS = /** @type {const} */ (["play", "learn", "puzzles", "study", "games"]);

/**
 * What a view gives the page.
 * @typedef {object} Screen
 * @property {import("./dom.js").Child} content
 * @property {Record<string, () => void>} [keys] Its shortcuts, by `KeyboardEvent.key`.
 * @property {() => void} [onEscape]
 */

export const currentView = () => VIEWS.find((it) => location.hash.startsWith(`#${it}`)) ?? "play";

/** @param {(typeof VIEWS)[number]} view */
export const goTo = (view) => void (location.hash = view);
