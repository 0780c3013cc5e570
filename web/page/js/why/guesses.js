// The lines that experience looked ahead along.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { lineView } from "../ui/line.js";

/** @param {Wire.Guess[]} guesses */
export function guessesView(guesses) {
  const rows = guesses.map(({ line, outlook, amount }, index) => {
    const n = Math.ceil(amount / 2);
    const ends = t(outlook === "wins" ? "winsIn" : "losesIn", { n });
    const text = outlook === "balance" ? `${amount > 0 ? "+" : ""}${amount}` : ends;
    return h("li", null, h("b.outlook", null, text), lineView(`guess ${index}`, line));
  });
  return rows.length > 0 && [h("h3", null, t("why.guesses")), h("ul.lines", null, rows)];
}
