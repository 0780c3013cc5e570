// The breakdown of one point's scores.

import { xy } from "../board/geometry.js";
import { pointing } from "../board/input.js";
import { stroke } from "../board/surface.js";
import { h, redraw } from "../core/dom.js";
import { subscribe } from "../core/subscription.js";
import { label, language, t } from "../core/language.js";
import { explained, withTerms } from "../core/terms.js";
import { other, sideName } from "../core/words.js";
import { bar } from "../ui/controls.js";
import { sideIcon } from "../ui/icons.js";
import { key } from "./heat.js";
import { playerOf, why } from "./state.js";

/** @typedef {import("../core/dom.js").Child} Child */
/** @typedef {"attack" | "defence"} Kind */
/** @typedef {{ label: Child, points: number, id?: string }} Term */

const KINDS = /** @type {const} */ (["attack", "defence"]);

/** How many of a side's lines are listed one by one, and drawn boldly. */
const FULLEST = 4;

/** The line that is pointed at in the list. */
let highlighted = "";

/**
 * @param {Wire.Board} board
 * @param {Wire.Point} wanted
 * @param {import("./state.js").Weights} weights
 */
export function cellView(board, wanted, weights) {
  const { place } = board;
  const player = playerOf(why.method);
  const replies = subscribe(
    "cell",
    { type: "inspect", place, player, point: wanted, weights },
    { scope: [place, player] },
  );
  if (!replies.inspection) return null;
  const { point, foul, detail, totals, reasons } = replies.inspection.inspection;

  /** @param {Kind} kind */
  const sideOf = (kind) => (kind === "attack" ? board.to_move : other(board.to_move));
  const allTerms = KINDS.map((kind) => termsOf(detail, kind, board, sideOf(kind)));
  const largest = Math.max(...allTerms.flat().map((term) => Math.abs(term.points)));
  /** @param {Kind} kind */
  const column = (kind) => {
    const terms = allTerms[KINDS.indexOf(kind)];
    const items = terms.map((term) => termView(term, kind, largest));
    const body = items.length
      ? h("ul", null, items)
      : h("p.faint", null, t(detail.by === "rules" ? "why.noRule" : "why.noLine"));
    return h(
      `div.sum.${kind}`,
      null,
      h("h4", null, key(kind), t(kind), h("b.total", null, totals[kind].toLocaleString(language))),
      h("p.whose", null, t("why.worthTo", { side: sideName(sideOf(kind), board) })),
      detail.by !== "shapes" && body,
    );
  };

  const { connect } = place.variant;
  const panel = h(
    "div.cell",
    { hook: revealHeld },
    h(
      "h3",
      null,
      h("b", null, point),
      h("span.faint", null, t(`why.by.${detail.by}`)),
      detail.by === "rules" && h("span.both", null, `= ${totals.both.toLocaleString(language)}`),
    ),
    foul &&
      h("p.problem", null, withTerms(t("board.forbidden", { point, foul: t(`foul.${foul}`) }))),
    h("div.sums", null, KINDS.map(column)),
    detail.by === "shapes" && h("p.shapes", null, explained(...reasons)),
    detail.by === "rules" &&
      connect !== 5 &&
      h("p.faint", null, t("why.lengths", { three: connect - 2, four: connect - 1 })),
  );
  return { panel, layer: detail.by === "lines" && linesLayer(detail) };
}

/**
 * On a phone the scores lie below the fold, so holding a point brings them into sight.
 * @param {HTMLElement} card
 */
function revealHeld(card) {
  if (pointing.held && card.dataset.held !== pointing.held)
    card.scrollIntoView({ block: "nearest" });
  card.dataset.held = pointing.held ?? "";
}

/**
 * @param {Kind} kind
 * @param {Wire.Live} line
 */
const idOf = (kind, line) => `${kind} ${line.points.join()}`;

/**
 * What adds up to a score.
 * @param {Wire.Detail} detail
 * @param {Kind} kind
 * @param {Wire.Board} board
 * @param {Wire.Side} side
 * @returns {Term[]}
 */
function termsOf(detail, kind, board, side) {
  if (detail.by === "shapes") return [];
  if (detail.by === "rules") {
    const terms = detail[kind].map(({ phrase, points }) => ({
      label: withTerms(label(phrase), [phrase]),
      points,
    }));
    return terms.sort((a, b) => Math.abs(b.points) - Math.abs(a.points));
  }
  const taken = new Set(board.stones.map((it) => it.point));
  const lines = detail[kind];
  // The fullest lines are listed one by one, and the others by how many stones they hold.
  const single = lines.filter((line) => line.stones > 0).slice(0, FULLEST);
  const rest = lines.slice(single.length);
  const counts = [...new Set(rest.map((line) => line.stones))];
  return [
    ...single.map((line) => ({
      id: idOf(kind, line),
      label: h(
        "span.window",
        null,
        h("span", null, `${line.points[0]}–${line.points.at(-1)}`),
        line.points.map((point) => (taken.has(point) ? sideIcon(side, board) : h("i"))),
      ),
      points: line.weight,
    })),
    ...counts.map((stones) => {
      const alike = rest.filter((line) => line.stones === stones);
      const label = t(stones ? "why.lines" : "why.emptyLines", { n: alike.length, stones });
      return { label, points: alike.reduce((sum, line) => sum + line.weight, 0) };
    }),
  ];
}

/**
 * @param {Term} term
 * @param {Kind} kind
 * @param {number} largest
 */
function termView({ label, points, id }, kind, largest) {
  /** @param {string} id */
  const highlight = (id) => () => {
    highlighted = id;
    redraw();
  };
  return h(
    "li",
    { onpointerenter: highlight(id ?? ""), onpointerleave: highlight("") },
    h("span", null, label),
    h("b", null, points.toLocaleString(language, { signDisplay: "exceptZero" })),
    bar(Math.abs(points) / largest, points < 0 ? "plain" : kind),
  );
}

/**
 * The live lines, fanned out so that those along one row do not hide each other.
 * @param {Record<Kind, Wire.Live[]>} lines
 */
function linesLayer(lines) {
  const kinds = KINDS.filter((kind) => why.aspect === "both" || why.aspect === kind);
  const all = kinds.flatMap((kind) => lines[kind].map((line) => ({ kind, line })));
  const held = all.filter(({ line }) => line.stones > 0);
  const shown = (held.length ? held : all).map(({ kind, line }) => {
    const [from, to] = line.points.map(xy);
    return { kind, line, angle: Math.atan2(to.y - from.y, to.x - from.x) };
  });
  const isHighlighting = shown.some(({ kind, line }) => idOf(kind, line) === highlighted);
  return shown.map((item) => {
    const { kind, line, angle } = item;
    const row = shown.filter((it) => it.angle === angle);
    const aside = Math.min(17, 76 / row.length) * (row.indexOf(item) - (row.length - 1) / 2);
    const isBold = isHighlighting
      ? idOf(kind, line) === highlighted
      : line.stones > 0 && lines[kind].indexOf(line) < FULLEST;
    const width = 3 + 2 * line.stones;
    const ends = [line.points[0], line.points[line.points.length - 1]].map(xy);
    return h(
      `g.live-line.${kind}`,
      {
        transform: `translate(${-aside * Math.sin(angle)} ${aside * Math.cos(angle)})`,
        classes: { dim: !isBold },
      },
      stroke("casing", line.points, { "stroke-width": width + 3 }),
      stroke("core", line.points, { "stroke-width": width }),
      ends.map(({ x, y }) =>
        kind === "attack"
          ? h("circle", { cx: x, cy: y, r: 9 })
          : h("rect", { x: x - 8, y: y - 8, width: 16, height: 16 }),
      ),
    );
  });
}
