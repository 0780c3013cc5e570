// What the explorer and the database's dialog share.

import { redraw } from "../core/dom.js";
import { subscribe } from "../core/subscription.js";

export const explorer = {
  /** The player's name, once it is entered. */
  player: "",
  /** @type {Wire.Side | ""} */
  color: "",
  /** The first year, or 0. */
  since: 0,
  /** Counts the imports and removals, after which the database is asked again. */
  version: 0,
};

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
