// The classic methods on show, at `#learn/methods/NAME`.

import { experienceScreen } from "./experience.js";
import { minimaxScreen } from "./minimax.js";
import { wintableScreen } from "./wintable.js";

/** @param {string[]} path */
export function methodScreen([name, query = ""]) {
  if (name === "experience") return experienceScreen(query);
  return name === "wintable" ? wintableScreen(query) : minimaxScreen(query);
}
