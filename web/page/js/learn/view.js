// Learn: a home page of sections, and the screen of whichever one the address names.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { methodsOverview } from "../methods/overview.js";
import { methodScreen } from "../methods/view.js";
import { lessons } from "./lessons.js";

/**
 * A part of Learn.
 * @typedef {object} Section
 * @property {() => import("../core/dom.js").Child} overview What it shows on the home page.
 * @property {(path: string[]) => import("../core/router.js").Screen | undefined} screen
 *   Its screen at `#learn/NAME/…`, given what follows its name.
 */

/** @type {Record<string, Section | undefined>} By their names in the address. */
const SECTIONS = {
  lessons,
  methods: { overview: methodsOverview, screen: methodScreen },
};

/** @returns {import("../core/router.js").Screen | undefined} */
export function learnScreen() {
  const [, name, ...path] = location.hash.split("/");
  if (Object.hasOwn(SECTIONS, name)) return SECTIONS[name]?.screen(path);
  const overviews = Object.values(SECTIONS).map((it) => it?.overview());
  return { content: h("div.learn", { "aria-label": t("view.learn"), role: "region" }, overviews) };
}
