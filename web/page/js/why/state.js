// What "See why" is showing. Play and study share it.

import { catalogue } from "../core/catalogue.js";
import { send } from "../core/connection.js";
import { readStored, store } from "../core/storage.js";
import { parseOpponent } from "../core/words.js";

/** @typedef {"both" | "attack" | "defence"} Aspect */

export const why = {
  /** @type {Wire.Method} */
  method: "experience",
  /** @type {Partial<Record<Wire.Method, number>>} */
  levels: {},
  /** @type {Aspect} */
  aspect: "both",
  /** Minimax shows its values in place of a heat map. */
  showsValues: true,
  showsThreats: false,
  /** @type {Partial<Record<Wire.RuleOfThumb, number>>} The weights that have been changed. */
  weights: readStored("tab", "weights") ?? {},
};

/**
 * A method at its chosen level.
 * @param {Wire.Method} method
 */
export function playerOf(method) {
  const usual = catalogue().methods.find((it) => it.method === method)?.usual;
  return `${method}:${why.levels[method] ?? usual}`;
}

/** @param {Wire.Opponent} opponent */
export function selectPlayer(opponent) {
  const { name, level } = parseOpponent(opponent);
  if (name === "human") return;
  why.method = name;
  why.levels[name] = level;
}

/** Tells the table of the weights, which experience then also plays by. */
export function setWeights(weights = why.weights) {
  store("tab", "weights", (why.weights = weights));
  // Only weights that another release has stored can be refused.
  send({ type: "weigh", weights }, (event) => event.type === "refused" && setWeights({}));
}
