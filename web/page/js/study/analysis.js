// The engine's lines, fresh or stored, and an outside engine's move.

import { at } from "../board/surface.js";
import { catalogue } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { subscribe } from "../core/subscription.js";
import { compact, t } from "../core/language.js";
import { explained } from "../core/terms.js";
import { outlookText, refusalText } from "../core/words.js";
import { numbers, select, spinner, toggle } from "../ui/controls.js";
import { lineView } from "../ui/line.js";
import { aimView, aimedRequest, isPlain, judgesPosition, takesLines } from "./aim.js";
import { proofView, proofsFinished } from "./proof.js";
import { playLine } from "./record.js";

/** The marks as letters. */
const SIGNS = { circle: "○", square: "□", triangle: "△", cross: "×", label: "" };

const engine = { isOn: false, lines: 3 };

export const toggleEngine = () => void (engine.isOn = !engine.isOn);

/**
 * @param {Wire.StudyView} view
 * @returns {import("../board/options.js").Parts}
 */
export function analysisView({ board, marks }) {
  const { place } = board;
  const { lines } = engine;
  const isOn = engine.isOn && !board.end;
  const log = subscribe("stored", board.end ? null : { type: "stored", place, lines }, {
    scope: place,
    version: proofsFinished(),
  });
  const { stored } = log;
  const request = aimedRequest(place, lines);
  const { analysis, opinion, refused, isDone } = subscribe("analyse", isOn ? request : null, {
    lane: "analyse",
    scope: { ...request, lines: 0 },
  });
  const found = analysis?.analysis ?? (isPlain() ? stored?.analysis : null) ?? undefined;
  const candidates = found?.candidates ?? [];
  // Rows are kept free for lines to come, so that the rest of the panel stays where it is.
  const count = isOn && takesLines() && !refused && !found ? lines : candidates.length;
  const rows = Array.from({ length: count }, (_, index) => candidateView(candidates[index], index));
  const aim = aimView(board, found);
  const proof = proofView(board, stored?.proofs ?? []);

  const panel = h(
    "div.analysis",
    null,
    h(
      "div.row.spread",
      null,
      toggle(t("player.engine"), engine.isOn, toggleEngine),
      h("span.faint.depth", null, !isDone && spinner(), effortText(found ?? opinion?.opinion)),
      takesLines() &&
        select(
          t("analysis.lines"),
          numbers(1, catalogue().most_lines),
          lines,
          (n) => (engine.lines = n),
        ),
    ),
    (engine.isOn || !isPlain()) && aim.panel,
    refused && h("p.problem", { role: "alert" }, refusalText(refused.refusal)),
    isOn && log.refused && h("p.problem", null, refusalText(log.refused.refusal)),
    !!found?.remarks.length && h("p.remarks", null, explained(...found.remarks)),
    rows.length > 0 && judgesPosition() && chanceBar(board, candidates[0]),
    rows.length > 0 && h("ul.lines", null, rows),
    opinion && opinionView(opinion.opinion),
    proof.panel,
  );

  const chances = candidates.flatMap((candidate, rank) => chanceMarks(candidate, rank, marks));
  const layer = (/** @type {boolean} */ isMarked) =>
    chances.filter((it) => it.isMarked === isMarked).map((it) => it.view);
  const chosen = opinion?.opinion.line[0];
  return {
    panel,
    keys: proof.keys,
    board: {
      ...aim.board,
      ...proof.board,
      under: [aim.board.under, layer(false)],
      over: [
        layer(true),
        chosen && chosen !== "pass" && at("hinted", chosen, h("circle", { r: 38 })),
      ],
    },
  };
}

/** @param {{ depth: number | null, nodes: number | null, stored?: boolean }} [effort] */
function effortText(effort) {
  if (!effort?.depth) return null;
  const { depth, nodes, stored } = effort;
  if (stored) return t("analysis.stored", { depth });
  return t("analysis.depth", { depth, nodes: nodes ? compact(nodes) : "–" });
}

/**
 * @param {Wire.Candidate | undefined} candidate
 * @param {number} index
 */
function candidateView(candidate, index) {
  if (!candidate) return h("li");
  const { line, twins } = candidate;
  return h(
    "li",
    null,
    h("b.outlook", null, outlookText(candidate)),
    lineView(`analysis ${index}`, line, playLine),
    twins.length > 0 && h("span.twins", { title: t("analysis.twins") }, `= ${twins.join(" ")}`),
  );
}

/** @param {Wire.Opinion} opinion */
function opinionView({ line, score }) {
  const outlook = score && h("b.outlook", { title: t("analysis.ownScale") }, score);
  return h("ul.lines", null, h("li", null, outlook, lineView("opinion", line, playLine)));
}

/**
 * @param {Wire.Board} board
 * @param {Wire.Candidate | undefined} best
 */
function chanceBar(board, best) {
  const chance = best?.chance ?? 0.5;
  const style = { "--share": board.to_move === "black" ? chance : 1 - chance };
  return h("div.chances", { style, "aria-hidden": true });
}

/**
 * A line's figure on its move and its twins. On a marked point it covers the mark, and shows that
 * again on its shoulder.
 * @param {Wire.Candidate} candidate
 * @param {number} rank
 * @param {Wire.StudyView["marks"]} marks
 */
function chanceMarks(candidate, rank, marks) {
  const { line, twins, forced } = candidate;
  const text =
    forced === null
      ? outlookText(candidate)
      : t(forced > 0 ? "winMark" : "lossMark", { n: Math.abs(forced) });
  return [line[0], ...twins]
    .filter((point) => point !== "pass")
    .map((point, index) => {
      const mark = marks.find((it) => it.point === point);
      const label = mark && h("text.shoulder", { x: 26, y: -42 }, mark.label || SIGNS[mark.shape]);
      const classes = index ? "chance.twin" : rank ? "chance" : "chance.first";
      const view = at(classes, point, h("circle", { r: 45 }), h("text", null, text), label);
      return { view, isMarked: !!mark };
    });
}
