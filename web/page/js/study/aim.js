// Which moves the engine weighs and for what, or which outside engine is asked in its place.

import { at } from "../board/surface.js";
import { catalogue } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { subscribe } from "../core/subscription.js";
import { opponentName, outlookText } from "../core/words.js";
import { actionName, pointIn } from "../play/words.js";
import { button, iconButton, numbers, select } from "../ui/controls.js";

const MODES = /** @type {const} */ (["best", "only", "avoid", "defend", "balance", "open"]);
/** The numbers of fifth moves to choose from, where one was named before the last stone. */
const MOST_FIFTHS = 20;

const aim = {
  /** @type {string} One of `MODES`, or an outside engine. */
  mode: "best",
  /** @type {Wire.OpeningRule | null} */
  rule: null,
  fifths: 2,
};
/** What was chosen for one position, and goes with it. */
let local = chosenFor("");

/** @param {string} subject */
function chosenFor(subject) {
  return {
    subject,
    /** @type {Wire.Point[]} */
    points: [],
    /** @type {Wire.Action[]} The opening's choices since the last stone. */
    after: [],
    isOffering: false,
  };
}

const picksPoints = () => aim.mode === "only" || aim.mode === "avoid";

/** Whether the best of all moves is sought, as in a stored analysis. */
export const isPlain = () => aim.mode === "best";

/** Whether the number of lines is for the person to choose. */
export const takesLines = () => ["best", "avoid", "balance"].includes(aim.mode);

/** Whether the first line says what the position is worth. */
export const judgesPosition = () => ["best", "defend"].includes(aim.mode);

/**
 * The request for a position, unless something is still to be chosen.
 * @param {Wire.Place} place
 * @param {number} lines
 * @returns {Wire.Request | null}
 */
export function aimedRequest(place, lines) {
  const subject = JSON.stringify(place);
  const isGone = ![...MODES, ...catalogue().outside].includes(aim.mode);
  if (isGone || (local.subject !== subject && picksPoints())) aim.mode = "best";
  if (local.subject !== subject) local = chosenFor(subject);

  const plain = { type: /** @type {const} */ ("analyse"), place, lines };
  const { mode } = aim;
  if (mode === "best") return plain;
  if (mode === "avoid") return { ...plain, avoid: local.points };
  if (mode === "only") return local.points.length ? { ...plain, only: local.points } : null;
  if (mode === "defend" || mode === "balance") return { ...plain, aim: { to: mode } };
  if (mode !== "open") return { type: "consult", place, engine: mode };
  const { rule } = openingRules(place);
  const fifths = wasNamed(rule, place) ? aim.fifths : null;
  return rule && { ...plain, aim: { to: "open", rule, fifths, after: local.after } };
}

/** @param {Wire.Place} place */
function openingRules({ variant }) {
  const { openings } = subscribe("aim", { type: "openings", variant });
  /** @type {Wire.OpeningRule[]} */
  const rules = (openings?.rules ?? []).filter((rule) => rule !== "free");
  /** @type {(Wire.OpeningRule | null)[]} */
  const wanted = [aim.rule, "soosorv-8", "swap2"];
  return { rules, rule: wanted.find((rule) => rule && rules.includes(rule)) ?? null };
}

/**
 * @param {Wire.OpeningRule | null} rule
 * @param {Wire.Place} place
 */
const wasNamed = (rule, place) => rule === "yamaguchi" && place.moves.length === 4;

/**
 * @template T
 * @param {T[]} items
 * @param {T} item
 */
const toggled = (items, item) =>
  items.includes(item) ? items.filter((it) => it !== item) : [...items, item];

/**
 * @param {Wire.Board} board
 * @param {Wire.Analysis | undefined} analysis
 * @returns {import("../board/options.js").Parts}
 */
export function aimView(board, analysis) {
  const { place } = board;
  const { variant } = place;
  const suits = (/** @type {string} */ mode) =>
    mode === aim.mode ||
    ((mode !== "defend" || variant.connect === 5) && (mode !== "open" || variant.connect > 3));
  /** @type {[string, string][]} */
  const modes = MODES.filter(suits).map((mode) => [mode, t(`aim.${mode}`)]);
  for (const engine of catalogue().outside) {
    modes.push([engine, t("aim.outside", { name: opponentName(engine) })]);
  }
  const choice = select(t("aim"), modes, aim.mode, (mode) => {
    aim.mode = mode;
    local = chosenFor(local.subject);
  });
  const opening = aim.mode === "open" && openingView(place, analysis);
  const panel = [
    h("div.row.aim-fields", null, choice, opening && opening.fields),
    picksPoints() && pointsView(),
    opening && opening.panel,
  ];

  const offered = local.after.map(pointIn);
  const under = [
    analysis?.defences.map((point) => at("holds", point, h("circle", { r: 24 }))),
    [...local.points, ...offered].map(
      (point) =>
        point &&
        (aim.mode === "avoid"
          ? at("avoided", point, h("path", { d: "M-21 21 21-21M0-30a30 30 0 1 0 .1 0" }))
          : at("picked", point, h("circle", { r: 30 }))),
    ),
  ];
  /** @param {Wire.Point} point */
  const onPoint = (point) => {
    if (board.stones.some((stone) => stone.point === point)) return;
    if (picksPoints()) local.points = toggled(local.points, point);
    else local.after = toggled(local.after, `offer:${point}`);
  };
  const isPicking = picksPoints() || local.isOffering;
  return { panel, board: { under, ...(isPicking && { onPoint, mover: undefined }) } };
}

function pointsView() {
  const chips = local.points.map((point) =>
    button(point, () => (local.points = toggled(local.points, point)), {
      icon: "close",
      title: t("aim.drop", { point }),
    }),
  );
  return h("div.row.options", null, chips, h("span.faint", null, t("aim.pick")));
}

/**
 * @param {Wire.Place} place
 * @param {Wire.Analysis | undefined} analysis
 */
function openingView(place, analysis) {
  const { rules, rule } = openingRules(place);
  const fields = [
    rule &&
      select(
        t("setup.opening"),
        rules.map((it) => [it, t(`opening.${it}`)]),
        rule,
        (it) => {
          aim.rule = it;
          local = chosenFor(local.subject);
        },
      ),
    wasNamed(rule, place) &&
      select(t("aim.fifths"), numbers(1, MOST_FIFTHS), aim.fifths, (n) => (aim.fifths = n)),
  ];
  const actions = analysis?.actions ?? [];
  // The order stays the same as the search deepens, so that no button moves from under a finger.
  const choices = actions
    .filter(({ action }) => !pointIn(action))
    .sort((a, b) => a.action.localeCompare(b.action, "en", { numeric: true }))
    .map(({ action, chance }) => {
      const outlook = outlookText({ chance, forced: null });
      const name = action.match(/^n=(\d+)$/)?.[1] ?? actionName(action);
      return button(`${name} · ${outlook}`, () => (local.after = [...local.after, action]), {
        key: action,
        primary: action === actions[0].action,
        "aria-label": `${actionName(action)} · ${outlook}`,
      });
    });
  const mayOffer = local.isOffering || actions[0]?.action.startsWith("offer:");
  const panel = [
    local.after.length > 0 &&
      h(
        "div.row.spread",
        null,
        h("span.faint", null, t("aim.after", { list: local.after.map(actionName).join(" · ") })),
        iconButton("undo", t("aim.back"), () => (local.after = local.after.slice(0, -1))),
      ),
    (choices.length > 0 || mayOffer) &&
      h(
        "div.row.options",
        null,
        choices,
        mayOffer &&
          button(t("aim.offer"), () => (local.isOffering = !local.isOffering), {
            "aria-pressed": local.isOffering,
          }),
        local.isOffering && h("span.faint", null, t("aim.pick")),
      ),
  ];
  return { fields, panel };
}
