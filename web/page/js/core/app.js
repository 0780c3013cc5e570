// What every view shares: the catalogue, which view is shown, and the modules loaded later.

import { redraw } from "./dom.js";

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

/** @type {typeof import("../rest.js") | undefined} */
export let rest;
/** A browser never fetches a module again once that has failed. */
export let isRestLost = false;

/** @param {(loaded: NonNullable<typeof rest>) => unknown} [action] What to do when it is there. */
export function withRest(action) {
  if (rest) return void action?.(rest);
  import("../rest.js").then(
    (loaded) => {
      rest = loaded;
      action?.(loaded);
      redraw();
    },
    () => (isRestLost = true),
  );
}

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
