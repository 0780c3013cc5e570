// What "See why" is showing. Play and Study share it.

import { catalogue } from "../core/catalogue.js";
import { send } from "../core/connection.js";
import { readStored, store } from "../core/storage.js";
import { parseOpponent } from "../core/words.js";

/** @typedef {"both" | "attack" | "defence"} Aspect */
/** @typedef {Partial<Record<Wire.RuleOfThumb, number>>} Weights The ones that are changed. */

export const why = {
  /** @type {Wire.Method} */
  method: "experience",
  /** @type {Partial<Record<Wire.Method, number>>} */
  levels: {},
  /** Set by "Why x?": select the player that made the move, once that is known. */
  showsMover: false,
  /** @type {Aspect} */
  aspect: "both",
  /** Minimax shows its values in place of a heat map. */
  showsValues: true,
  showsThreats: false,
  /** @type {Weights} */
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
  if (name === "human" || name === "outside") return;
  why.method = name;
  why.levels[name] = level;
}

/**
 * Sends the weights to the session, where experience then also plays by them.
 * @param {Weights} weights
 * @param {(refusal: Wire.Refusal) => void} [onRefused]
 */
export function setWeights(weights, onRefused) {
  why.weights = weights;
  store("tab", "weights", weights);
  send({ type: "weigh", weights }, (event) => {
    if (event.type === "refused" && why.weights === weights) onRefused?.(event.refusal);
  });
}

/** Gives a new session the tab's weights. If it has none, a continued game keeps its own. */
export function restoreWeights() {
  // They are refused if another version of the page stored them.
  if (readStored("tab", "weights")) setWeights(why.weights, () => setWeights({}));
}
