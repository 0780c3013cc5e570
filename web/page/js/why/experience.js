// Experience's guesses and its weights.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { button } from "../ui/controls.js";
import { download } from "../ui/download.js";
import { lineView } from "../ui/line.js";
import { setWeights, why } from "./state.js";

const LIMIT = 1_000_000;
/** A slider's notches on each side of zero. They are spaced by ratio, as the weights are. */
const NOTCHES = 100;
const SLIDER_REACH = 20_000;

/** @param {number} weight */
const notchOf = (weight) =>
  Math.round(
    (Math.sign(weight) * NOTCHES * Math.log1p(Math.abs(weight))) / Math.log1p(SLIDER_REACH),
  );
/** @param {number} notch */
const weightAt = (notch) =>
  Math.sign(notch) * Math.round(Math.expm1((Math.abs(notch) / NOTCHES) * Math.log1p(SLIDER_REACH)));

/** Where each slider was left. Near zero, several notches mean one weight. */
const notches = new Map();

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

/** @param {Extract<Wire.Grounds, { method: "experience" }>} grounds */
export function weightsView({ weights, file }) {
  const changes = Object.keys(why.weights).length;
  return h(
    "details.weights",
    null,
    h(
      "summary",
      null,
      t("why.weights"),
      changes > 0 && h("small", null, t("why.changed", { n: changes })),
    ),
    h("p.faint", null, t("why.weightsAbout")),
    weights.map(weightView),
    h(
      "div.row",
      null,
      button(t("why.reset"), () => setWeights({}), { disabled: !changes }),
      button(t("why.saveWeights"), () => download("weights.toml", file), { icon: "save" }),
    ),
  );
}

/** @param {Wire.Weight} weight */
function weightView({ rule, usual }) {
  const value = why.weights[rule] ?? usual;
  const label = t(`rule.${rule}`);
  /** @param {number} weight */
  const set = (weight) => {
    const weights = { ...why.weights, [rule]: weight };
    if (weight === usual) delete weights[rule];
    setWeights(weights);
  };
  return h(
    "div.weight",
    { key: rule, classes: { changed: value !== usual } },
    h("span", null, label),
    h("input", {
      type: "range",
      min: -NOTCHES,
      max: NOTCHES,
      value: weightAt(notches.get(rule)) === value ? notches.get(rule) : notchOf(value),
      "aria-label": label,
      "aria-valuetext": value,
      /** @param {{ target: HTMLInputElement }} event */
      oninput({ target }) {
        notches.set(rule, target.valueAsNumber);
        set(weightAt(target.valueAsNumber));
      },
    }),
    h("input", {
      type: "number",
      min: -LIMIT,
      max: LIMIT,
      required: true,
      value,
      "aria-label": label,
      /** @param {{ target: HTMLInputElement }} event */
      oninput: ({ target }) => void (target.validity.valid && set(target.valueAsNumber)),
    }),
  );
}
