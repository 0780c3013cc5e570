// What every view shares: the catalogue, and which view is shown.

/** @typedef {import("./dom.js").Child} Child */

export const VIEWS = /** @type {const} */ (["play", "study", "puzzles", "games"]);

/**
 * What a view gives the page.
 * @typedef {object} Screen
 * @property {Child} content
 * @property {Record<string, () => void>} [keys] By `KeyboardEvent.key`.
 */

/** @type {Wire.Catalogue | undefined} */
let known;

/** @param {Wire.Catalogue} catalogue */
export const setCatalogue = (catalogue) => void (known = catalogue);
export const hasCatalogue = () => known !== undefined;
/** No view is drawn until this has come. */
export const catalogue = () => /** @type {Wire.Catalogue} */ (known);

export const currentView = () => VIEWS.find((it) => location.hash.startsWith(`#${it}`)) ?? "play";

/** @param {(typeof VIEWS)[number]} view */
export const goTo = (view) => void (location.hash = view);

/**
 * @param {Wire.Variant} variant
 * @returns {Wire.Place}
 */
export const emptyPlace = (variant) => ({
  variant,
  black: [],
  white: [],
  first: "black",
  moves: [],
});
