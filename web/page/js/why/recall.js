// A move of the game is explained by the thought that made it, which the session has kept.

import { parseOpponent } from "../core/words.js";
import { selectPlayer, why } from "./state.js";

/** The move on show, and the weights as they stood when it was first shown. */
let current = { key: "", weights: why.weights };

/**
 * Selects the level at which a newly shown move was made, and after "Why x?" its player too.
 * @param {Wire.Recalled} recalled
 */
export function followMover({ ply, move, by }) {
  const key = [ply, move, by].join();
  if (key === current.key && !why.showsMover) return;
  current = { key, weights: why.weights };
  const { method, showsMover } = why;
  why.showsMover = false;
  if (by) selectPlayer(by);
  if (!showsMover) why.method = method;
}

/**
 * Whether the kept thought stands for this method. It does until the person asks about another
 * level or other weights.
 * @param {Wire.Recalled} recalled
 * @param {Wire.Method} method
 */
export function speaksFor({ by, choice }, method) {
  if (!by || !choice) return false;
  const { name, level } = parseOpponent(by);
  const isReweighted = method === "experience" && why.weights !== current.weights;
  return name === method && level === why.levels[method] && !isReweighted;
}
