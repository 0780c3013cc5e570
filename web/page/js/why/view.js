// See why: the four players' choices, and the reasons of one of them.

import { pointing } from "../board/input.js";
import { at, hasCells, stone } from "../board/surface.js";
import { catalogue } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { subscribe } from "../core/subscription.js";
import { compact, t } from "../core/language.js";
import {
  effectText,
  moveName,
  outlookText,
  parseOpponent,
  refusalText,
  sideName,
} from "../core/words.js";
import { numbers, radios, select, spinner, toggle } from "../ui/controls.js";
import { lineView } from "../ui/line.js";
import { cellView } from "./cell.js";
import { guessesView, weightsView } from "./experience.js";
import { aspectPicker, heatLayer, topPoints } from "./heat.js";
import { branchText, minimaxView, seesAll } from "./minimax.js";
import { playerOf, why } from "./state.js";
import { threatsView } from "./threats.js";

/** @typedef {import("../core/dom.js").Child} Child */
/** @typedef {{ panel: Child, board: import("../board/options.js").Options }} Parts */
/** @typedef {{ method: Wire.Method, replies: import("../core/subscription.js").Replies }} Opinion */

/**
 * @param {Wire.Board} board
 * @param {{ played?: Wire.Move | null, isWaiting?: boolean }} game The move that came next, and
 *   whether a computer is thinking, which the four must not slow.
 * @returns {Parts}
 */
export function whyView(board, { played, isWaiting }) {
  if (board.end) return { panel: h("p.empty", null, t("why.over")), board: {} };
  const { place } = board;
  const opinions = catalogue().methods.map(({ method }) => {
    const player = playerOf(method);
    const version = method === "experience" && why.weights;
    /** @type {Wire.Request | null} */
    const request = isWaiting ? null : { type: "explain", place, player };
    return {
      method,
      replies: subscribe(method, request, { lane: method, scope: [place, player], version }),
    };
  });
  const { replies } = opinions.find((it) => it.method === why.method) ?? opinions[0];
  const choice = replies.choice?.choice;
  const grounds = choice?.grounds;
  const cells = replies.heat?.cells ?? [];

  const taken = new Set(board.stones.map((it) => it.point));
  const point = [pointing.hover, pointing.cursor, pointing.held, played, choice?.best].find(
    (it) => it && it !== "pass" && !taken.has(it),
  );
  const showsValues = why.method === "minimax" && why.showsValues;
  const tree = grounds?.method === "minimax" && showsValues ? minimaxView(board, grounds) : null;
  const cell = point && !showsValues ? cellView(board, point, cells) : null;
  const threats = why.showsThreats ? threatsView(board) : null;

  const panel = [
    radios(
      "opinions",
      t("why.players"),
      opinions.map((opinion) => [opinion.method, opinionCard(opinion, board)]),
      why.method,
      (method) => (why.method = method),
    ),
    why.method !== "engine" && h("p.faint.about", null, t(`player.${why.method}.about`)),
    h(
      "div.verdict",
      null,
      h(
        "p",
        null,
        choice ? verdict(choice, board) : spinner(),
        choice &&
          played &&
          played !== choice.best &&
          h("span.faint", null, ` ${t("why.played", { move: moveName(played) })}`),
      ),
      levelPicker(),
    ),
    replies.refused && h("p.problem", null, refusalText(replies.refused.refusal)),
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
    grounds?.method === "experience" && [guessesView(grounds.guesses), weightsView(grounds)],
    h("p.faint.help", null, t("why.help")),
  ];

  const isDeep = !!tree?.path.length;
  return {
    panel,
    board: {
      inspects: true,
      preview: isDeep ? tree?.path : null,
      under: showsValues ? tree?.layer : heatLayer(cells),
      over: !isDeep && [
        cell?.layer,
        threats?.layer,
        played &&
          played !== "pass" &&
          h("g.played", null, stone(board, played, board.to_move, { ghost: true })),
        point &&
          at(
            "inspected",
            point,
            hasCells(board)
              ? h("rect", { x: -45, y: -45, width: 90, height: 90, rx: 6 })
              : h("circle", { r: 50 }),
          ),
        flags(opinions),
      ],
      describe(point) {
        const heat = cells.find((it) => it.point === point);
        return heat && `${t("attack")} ${heat.attack}, ${t("defence")} ${heat.defence}`;
      },
    },
  };
}

function levelPicker() {
  const { method } = why;
  const most = catalogue().methods.find((it) => it.method === method)?.levels ?? 1;
  const { level } = parseOpponent(playerOf(method));
  return most > 1 && select(t("level"), numbers(1, most), level, (it) => (why.levels[method] = it));
}

/**
 * @param {Opinion} opinion
 * @param {Wire.Board} board
 */
function opinionCard({ method, replies }, board) {
  const choice = replies.choice?.choice;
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
 * Why the player chose its move, in a sentence or two.
 * @param {Wire.Choice} choice
 * @param {Wire.Board} board
 */
function verdict({ best: point, score, grounds }, board) {
  if (point === "pass") return t("why.passes");
  switch (grounds.method) {
    case "engine": {
      const { effect, candidate, depth, nodes } = grounds;
      const values = { depth, nodes: compact(nodes), side: sideName(board.to_move, board) };
      const outlook = t("why.engine", { ...values, outlook: outlookText(candidate) });
      return `${effect ? effectText(point, effect) : ""} ${outlook}`;
    }
    case "minimax": {
      const [{ value, ends_in }, second] = grounds.branches;
      const { width, height } = board.place.variant;
      const ties =
        second?.value === value && t(width * height === 9 ? "why.ties.last" : "why.ties.table");
      const kind =
        value > 0 ? "wins" : value < 0 ? "loses" : seesAll(board, grounds.depth) ? "draw" : "even";
      const n = Math.ceil((ends_in ?? 0) / 2);
      const found = t(`why.minimax.${kind}`, { point, n, depth: grounds.depth });
      return [found, grounds.cut_short && t("why.cutShort"), ties].filter(Boolean).join(" ");
    }
    case "experience":
      if (grounds.duty) return t(`why.duty.${grounds.duty}`, { point, score });
      return t(grounds.guesses.length ? "why.holds" : "why.highest", { point, score });
    case "wintable":
      return t(`why.wintable.${grounds.plan}`, { point, score, n: grounds.winning_lines });
  }
}

/**
 * Each player's initial, at a corner of the point that it chose.
 * @param {Opinion[]} opinions
 */
function flags(opinions) {
  return opinions.map(({ method, replies }, index) => {
    const point = replies.choice?.choice.best;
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
