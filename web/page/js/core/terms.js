// Explanations whose terms lead to their diagrams. They are plain text until that code has come.

import { redraw } from "./dom.js";
import { sentences } from "./language.js";

/** @type {typeof import("../learn/terms.js") | null | undefined} */
let terms;

/**
 * @param {string} text Words of the page's own, or those of `phrases`.
 * @param {Wire.Phrase[]} [phrases] What they quote is left as it is.
 * @returns {import("./dom.js").Child}
 */
export function withTerms(text, phrases = []) {
  if (terms === undefined) {
    terms = null;
    import("../learn/terms.js").then((it) => ((terms = it), redraw()), redraw);
  }
  return terms ? terms.linked(text, phrases) : text;
}

/**
 * Phrases as whole sentences.
 * @param {Wire.Phrase[]} phrases
 */
export const explained = (...phrases) => withTerms(sentences(...phrases), phrases);
