// What the explorer and the database's dialog share.

import { redraw } from "../core/dom.js";
import { readStored, store } from "../core/storage.js";
import { subscribe } from "../core/subscription.js";

const stored = readStored("tab", "games-filter");

export const explorer = {
  /** @type {string} The player's name, once it is entered. */
  player: typeof stored?.player === "string" ? stored.player : "",
  /** @type {Wire.Side | ""} */
  color: ["black", "white"].includes(stored?.color) ? stored.color : "",
  /** @type {number} The first year, or 0. */
  since: Number.isInteger(stored?.since) ? stored.since : 0,
  /** Counts the imports and removals, after which the database is asked again. */
  version: 0,
};

/**
 * The filter outlasts a reload.
 * @param {Partial<typeof explorer>} change
 */
export function setFilter(change) {
  const { player, color, since } = Object.assign(explorer, change);
  store("tab", "games-filter", { player, color, since });
}

/** @returns {Wire.GamesFilter} */
export const gamesFilter = () => ({
  player: explorer.player || null,
  color: (explorer.player && explorer.color) || null,
  since: explorer.since || null,
});

export const isFiltered = () => !!(explorer.player || explorer.since);

export const subscribeToImports = () =>
  subscribe("imports", { type: "imports" }, { lane: "imports", version: explorer.version });

// Another tab, or a command, may have changed the database meanwhile.
addEventListener("focus", () => {
  explorer.version += 1;
  redraw();
});
