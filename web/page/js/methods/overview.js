// The methods' cards on Learn's home page.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";

/** Each method's emblem: its thin strokes, and its bold ones. */
const EMBLEMS = /** @type {const} */ ({
  minimax: [
    "M60 8 24 30 12 54M24 30l12 24M60 8l36 22 12 24M96 30 84 54M60 30l10 24",
    "M60 8v22L50 54",
  ],
  experience: ["M14 18h28M14 31h44M14 44h18M60 8v46", "M70 18h14M70 31h38M70 44h24"],
  wintable: ["M36 10h48M36 31h48M36 52h48M39 7v48M60 7v48M81 7v48M36 7l48 48", "M36 55 84 7"],
});

export function methodsOverview() {
  const cards = /** @type {const} */ (["minimax", "experience", "wintable"]).map((method) =>
    h(
      "a.method-card",
      { href: `#learn/methods/${method}` },
      h(
        "svg",
        { viewBox: "0 0 120 62", "aria-hidden": true },
        EMBLEMS[method].map((d) => h("path", { d })),
      ),
      h("strong", null, t(`player.${method}`)),
      h("span.faint", null, t(`methods.${method}.card`)),
    ),
  );
  return h("section", null, h("h2", null, t("methods.title")), h("div.method-cards", null, cards));
}
