// The editor of experience's weights.

import { connection, send } from "../core/connection.js";
import { h } from "../core/dom.js";
import { label, t } from "../core/language.js";
import { notifyRefusal, requireConnection } from "../core/notice.js";
import { refusalText } from "../core/words.js";
import { button } from "../ui/controls.js";
import { download } from "../ui/download.js";
import { playerOf, setWeights, why } from "./state.js";

/** A slider's notches on each side of zero. Its scale is logarithmic. */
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

let isOpen = false;
/** @type {Wire.Weight[]} The last list, which is shown while experience thinks. */
let rules = [];

/**
 * What is typed in a field. If it is refused, the weight goes back to `before`, and not to the
 * last digits that happened to be valid.
 * @typedef {{ text: string, before: number, problem: (() => string) | null }} Draft
 * @type {Map<Wire.RuleOfThumb, Draft>}
 */
const drafts = new Map();

/** @param {Wire.Grounds | undefined} grounds */
export function weightsView(grounds) {
  if (grounds?.method === "experience") rules = grounds.weights;
  if (!rules.length) return null;
  const changes = Object.keys(why.weights).length;
  const hasProblem = [...drafts.values()].some((draft) => draft.problem);
  return h(
    "details.weights",
    {
      open: isOpen,
      /** @param {{ target: HTMLDetailsElement }} event */
      ontoggle: ({ target }) => (isOpen = target.open),
    },
    h(
      "summary",
      null,
      t("why.weights"),
      changes > 0 && h("small", null, t("why.changed", { n: changes })),
    ),
    h("p.faint", null, t("why.weightsAbout")),
    rules.map(weightView),
    h(
      "div.row",
      null,
      button(t("why.reset"), reset, { disabled: !changes && !hasProblem }),
      button(t("why.saveWeights"), save, { icon: "save", disabled: hasProblem }),
    ),
  );
}

function reset() {
  drafts.clear();
  setWeights({});
}

function save() {
  if (!requireConnection()) return;
  send({ type: "weights-file", weights: why.weights, player: playerOf("experience") }, (event) => {
    notifyRefusal(event);
    if (event.type === "weights-file") download("weights.toml", event.text);
  });
}

/** @param {Wire.Weight} weight */
function weightView({ rule, usual, phrase }) {
  const value = why.weights[rule] ?? usual;
  const name = label(phrase);
  const draft = drafts.get(rule);

  /** @param {number} weight */
  const changedTo = (weight) => {
    const weights = { ...why.weights, [rule]: weight };
    if (weight === usual) delete weights[rule];
    return weights;
  };

  /** @param {{ target: HTMLInputElement }} event */
  const onSlide = ({ target }) => {
    notches.set(rule, target.valueAsNumber);
    drafts.delete(rule);
    setWeights(changedTo(weightAt(target.valueAsNumber)));
  };

  /** @param {{ target: HTMLInputElement }} event */
  const onType = ({ target }) => {
    const before = drafts.get(rule)?.before ?? value;
    /** @type {Draft} */
    const typed = { text: target.value, before, problem: null };
    drafts.set(rule, typed);
    /** @param {() => string} problem */
    const refuse = (problem) => {
      typed.problem = problem;
      setWeights(changedTo(before));
    };
    // Normalising reads the full-width digits of a Chinese or Japanese input method.
    const text = typed.text.normalize("NFKC").replace("−", "-").trim();
    if (!/^[+-]?\d+(\.\d+)?$/.test(text) || !Number.isFinite(Number(text))) {
      refuse(() => t("why.typeNumber"));
    } else if (!connection.isOpen) {
      refuse(() => t("offline.notDone"));
    } else {
      setWeights(changedTo(Number(text)), (refusal) => refuse(() => refusalText(refusal)));
    }
  };

  return h(
    "div.weight",
    { key: rule, classes: { changed: value !== usual } },
    h("span", null, name),
    h("input", {
      type: "range",
      min: -NOTCHES,
      max: NOTCHES,
      value: weightAt(notches.get(rule)) === value ? notches.get(rule) : notchOf(value),
      "aria-label": name,
      "aria-valuetext": value,
      oninput: onSlide,
    }),
    h("input", {
      type: "text",
      autocomplete: "off",
      value: draft?.text ?? String(value),
      "aria-label": name,
      "aria-invalid": !!draft?.problem,
      oninput: onType,
      onblur: () => void (drafts.get(rule)?.problem || drafts.delete(rule)),
    }),
    draft?.problem &&
      h("p.problem", { role: "alert" }, t("why.stays", { problem: draft.problem(), value })),
  );
}
