// See why: the four players' choices, and the reasons of one of them.

import { pointing } from "../board/input.js";
import { at, hasCells, stone } from "../board/surface.js";
import { catalogue } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { compact, t } from "../core/language.js";
import { announceText } from "../core/notice.js";
import { subscribe } from "../core/subscription.js";
import { explained } from "../core/terms.js";
import { levelOptions, moveName, outlookText, parseOpponent, refusalText } from "../core/words.js";
import { button, radios, select, spinner, toggle } from "../ui/controls.js";
import { lineView } from "../ui/line.js";
import { cellView } from "./cell.js";
import { guessesView } from "./guesses.js";
import { aspectPicker, heatLayer, topPoints } from "./heat.js";
import { branchText, minimaxView, seesAll } from "./minimax.js";
import { followMover, speaksFor } from "./recall.js";
import { playerOf, why } from "./state.js";
import { threatsView } from "./threats.js";
import { weightsView } from "./weights.js";

/** @typedef {import("../board/options.js").Parts} Parts */

/**
 * One player's choice.
 * @typedef {object} Opinion
 * @property {Wire.Method} method
 * @property {Wire.Choice | undefined} choice
 * @property {Wire.Cell[]} cells
 * @property {Wire.Refusal} [refusal]
 * @property {Wire.Recalled} [recalled] The move, if this is the thought that made it.
 */

/**
 * @typedef {object} Context
 * @property {Wire.Move | null} [played] The move that came next.
 * @property {import("../core/subscription.js").Replies | null} [recall] Who chose it, and why.
 * @property {boolean} [isWaiting] A computer is thinking, and the four must not slow it.
 * @property {boolean} [isOpening] An opening rule may govern this move.
 */

/** The move without a kept thought about which the person has asked the players all the same. */
let askedAbout = "";

/**
 * @param {Wire.Board} board
 * @param {Context} context
 * @returns {Parts}
 */
export function whyView(board, context) {
  const { recall, played } = context;
  if (board.end) return { panel: h("p.empty", null, t("why.over")), board: {} };
  if (!recall) return opinionsView(board, context);
  const recalled = recall.recalled?.recalled;
  if (!recalled) {
    const problem = recall.refused && refusalText(recall.refused.refusal);
    return { panel: h("p.empty", null, problem ?? spinner()), board: {} };
  }
  const isAboutOrigin = context.isOpening || !["person", "start"].includes(recalled.origin);
  const subject = JSON.stringify([board.place, played]);
  followMover(recalled);
  if (recalled.choice || !isAboutOrigin || askedAbout === subject) {
    return opinionsView(board, context, recalled);
  }
  // A new thought would read as the reason for a move that it did not make.
  const panel = [originView(recalled), button(t("why.ask"), () => (askedAbout = subject))];
  return { panel, board: { over: playedLayer(board, played) } };
}

/** @param {Wire.Recalled} recalled */
const originView = ({ reasons }) => h("p.origin", { hook: announceText }, explained(...reasons));

/**
 * @param {Wire.Board} board
 * @param {Wire.Move | null | undefined} played
 */
function playedLayer(board, played) {
  if (!played || played === "pass") return null;
  return h("g.played", null, stone(board, played, board.to_move, { ghost: true }));
}

/**
 * @param {Wire.Method} method
 * @param {Wire.Place} place
 * @param {boolean | undefined} isWaiting
 * @param {Wire.Recalled | undefined} recalled
 * @returns {Opinion}
 */
function opinionOf(method, place, isWaiting, recalled) {
  if (recalled?.choice && speaksFor(recalled, method)) {
    return { method, choice: recalled.choice, cells: recalled.cells, recalled };
  }
  const player = playerOf(method);
  const { choice, heat, refused } = subscribe(
    method,
    isWaiting ? null : { type: "explain", place, player },
    { lane: method, scope: [place, player], version: method === "experience" && why.weights },
  );
  return { method, choice: choice?.choice, cells: heat?.cells ?? [], refusal: refused?.refusal };
}

/**
 * @param {Wire.Board} board
 * @param {Context} context
 * @param {Wire.Recalled} [recalled]
 * @returns {Parts}
 */
function opinionsView(board, { played, isWaiting, isOpening }, recalled) {
  const opinions = catalogue().methods.map(({ method }) =>
    opinionOf(method, board.place, isWaiting, recalled),
  );
  const opinion = opinions.find((it) => it.method === why.method) ?? opinions[0];
  const { choice, cells } = opinion;
  const grounds = choice?.grounds;

  const taken = new Set(board.stones.map((it) => it.point));
  const point = [pointing.hover, pointing.cursor, pointing.held, played, choice?.best].find(
    (it) => it && it !== "pass" && !taken.has(it),
  );
  const showsValues = why.method === "minimax" && why.showsValues;
  const tree = grounds?.method === "minimax" && showsValues ? minimaxView(board, grounds) : null;
  const weights = opinion.recalled?.weights ?? why.weights;
  const cell = point && !showsValues ? cellView(board, point, weights) : null;
  const threats = why.showsThreats ? threatsView(board) : null;

  const panel = [
    recalled && !recalled.choice && originView(recalled),
    radios(
      "opinions",
      t("why.players"),
      opinions.map((opinion) => [opinion.method, opinionCard(opinion, board)]),
      why.method,
      (method) => (why.method = method),
    ),
    why.method !== "engine" && h("p.faint.about", null, t(`player.${why.method}.about`)),
    verdictView(opinion, played),
    isOpening && !opinion.recalled && h("p.faint", null, t("why.noOpening")),
    !!choice &&
      choice.line.length > 1 &&
      h("div.expects", null, h("span.faint", null, t("why.expects")), lineView("why", choice.line)),
    h(
      "div.row.spread",
      null,
      aspectPicker(),
      toggle(t("why.threats"), why.showsThreats, (is) => (why.showsThreats = is)),
    ),
    threats?.panel,
    tree?.panel,
    cell?.panel,
    !showsValues && topPoints(cells, point),
    grounds?.method === "experience" && guessesView(grounds.guesses),
    why.method === "experience" && weightsView(grounds),
    methodLink(board),
    h("p.faint.help", null, t(showsValues ? "why.helpTree" : "why.help")),
  ];

  const isDeep = !!tree?.path.length;
  const outline = hasCells(board)
    ? h("rect", { x: -45, y: -45, width: 90, height: 90, rx: 6 })
    : h("circle", { r: 50 });
  return {
    panel,
    board: {
      inspects: true,
      preview: isDeep ? tree?.path : null,
      onValue: showsValues ? (point) => tree?.unfold(point) : undefined,
      under: showsValues ? tree?.layer : heatLayer(cells),
      over: !isDeep && [
        cell?.layer,
        threats?.layer,
        playedLayer(board, played),
        point && at("inspected", point, outline),
        flags(opinions),
      ],
      describe(point) {
        const heat = cells.find((it) => it.point === point);
        return heat && `${t("attack")} ${heat.attack}, ${t("defence")} ${heat.defence}`;
      },
    },
  };
}

/**
 * The selected player's reasons. A new thought about a past move says that it is one.
 * @param {Opinion} opinion
 * @param {Wire.Move | null | undefined} played
 */
function verdictView({ method, choice, refusal, recalled }, played) {
  const reasons = recalled?.reasons ?? choice?.reasons;
  const name = t(`player.${method}`);
  const text = reasons && [
    played &&
      !recalled &&
      h("span.faint", null, t("why.played", { move: moveName(played), name }), " "),
    explained(...reasons),
  ];
  return h(
    "div.verdict",
    null,
    refusal
      ? h("p.problem", null, refusalText(refusal))
      : h("p", { hook: announceText }, text ?? spinner()),
    levelPicker(),
  );
}

/**
 * The way to the selected method in Learn. Experience has positions of its own there.
 * @param {Wire.Board} board
 */
function methodLink({ place }) {
  const { method } = why;
  if (method === "engine") return null;
  const link =
    method === "experience" ? "1" : subscribe("link", { type: "show", place }).board?.link;
  const href = link && `#learn/methods/${method}/${link}`;
  return h("a.button", { href }, t(`methods.open.${method}`));
}

function levelPicker() {
  const { method } = why;
  const levels = levelOptions(method);
  const { level } = parseOpponent(playerOf(method));
  return levels.length > 1 && select(t("level"), levels, level, (it) => (why.levels[method] = it));
}

/**
 * @param {Opinion} opinion
 * @param {Wire.Board} board
 */
function opinionCard({ method, choice }, board) {
  return [
    h("span.who", null, t(`player.${method}`)),
    h(
      "strong",
      null,
      h("span.initial", { "aria-hidden": true }, t(`player.${method}.initial`)),
      choice ? moveName(choice.best) : spinner(),
    ),
    h("small", null, choice ? summary(choice, board) : "\u00a0"),
  ];
}

/**
 * @param {Wire.Choice} choice
 * @param {Wire.Board} board
 */
function summary({ grounds, score }, board) {
  switch (grounds.method) {
    case "engine":
      return outlookText(grounds.candidate);
    case "minimax":
      return grounds.branches[0]
        ? branchText(grounds.branches[0], seesAll(board, grounds.depth))
        : "";
    case "experience":
      return t("why.points", { n: compact(score) });
    case "wintable":
      return t(`why.plan.${grounds.plan}`);
  }
}

/**
 * Each player's initial, at a corner of the point that it chose.
 * @param {Opinion[]} opinions
 */
function flags(opinions) {
  return opinions.map(({ method, choice }, index) => {
    const point = choice?.best;
    if (!point || point === "pass") return null;
    const corner = `translate(${index % 2 ? 40 : -40} ${index < 2 ? -40 : 40})`;
    const initial = [h("circle", { r: 18 }), h("text", null, t(`player.${method}.initial`))];
    const classes = { chosen: method === why.method };
    return at(
      `flag.${method}`,
      point,
      h("g", { transform: corner, classes }, h("g", null, initial)),
    );
  });
}
