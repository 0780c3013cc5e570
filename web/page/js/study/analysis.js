// The engine's lines, and the solver's proof.

import { at } from "../board/surface.js";
import { catalogue } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { subscribe } from "../core/subscription.js";
import { compact, t } from "../core/language.js";
import { outlookText, refusalText, sideName } from "../core/words.js";
import { REPEATS, button, iconButton, numbers, select, spinner, toggle } from "../ui/controls.js";
import { lineView } from "../ui/line.js";
import { playLine } from "./record.js";

const engine = { isOn: false, lines: 3 };
/** @type {{ subject: string, by: Wire.By, step: number | null } | null} */
let proofRequest = null;

const closeProof = () => void (proofRequest = null);

export const toggleEngine = () => void (engine.isOn = !engine.isOn);

/**
 * @param {Wire.Board} board
 * @returns {import("../board/options.js").Parts}
 */
export function analysisView(board) {
  const { place } = board;
  const isOn = engine.isOn && !board.end;
  const { analysis, refused, isDone } = subscribe(
    "analyse",
    isOn ? { type: "analyse", place, lines: engine.lines } : null,
    { lane: "analyse", scope: place },
  );
  const found = analysis?.analysis;
  const candidates = found?.candidates ?? [];
  const rows = Array.from({ length: isOn ? engine.lines : candidates.length }, (_, index) => {
    const candidate = candidates[index];
    if (!candidate) return h("li");
    const outlook = h("b.outlook", null, outlookText(candidate));
    return h("li", null, outlook, lineView(`analysis ${index}`, candidate.line, playLine));
  });
  const proof = proofView(board);

  const panel = h(
    "div.analysis",
    null,
    h(
      "div.row.spread",
      null,
      toggle(t("player.engine"), engine.isOn, toggleEngine),
      h(
        "span.faint.depth",
        null,
        !isDone && spinner(),
        found && t("analysis.depth", { depth: found.depth, nodes: compact(found.nodes) }),
      ),
      select(
        t("analysis.lines"),
        numbers(1, catalogue().most_lines),
        engine.lines,
        (n) => (engine.lines = n),
      ),
    ),
    refused && h("p.problem", null, refusalText(refused.refusal)),
    rows.length > 0 && [chanceBar(board, candidates[0]), h("ul.lines", null, rows)],
    proof.panel,
  );
  return {
    panel,
    board: {
      preview: proof.preview,
      onPreviewPoint: closeProof,
      under: candidates.map(chanceMark),
    },
  };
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
 * @param {Wire.Candidate} candidate
 * @param {number} rank
 */
function chanceMark(candidate, rank) {
  const { line, forced } = candidate;
  const text =
    forced === null
      ? outlookText(candidate)
      : t(forced > 0 ? "winMark" : "lossMark", { n: Math.abs(forced) });
  const shape = [h("circle", { r: 45 }), h("text", null, text)];
  return line[0] !== "pass" && at(rank ? "chance" : "chance.first", line[0], shape);
}

/** @param {Wire.Board} board */
function proofView(board) {
  const { place } = board;
  const subject = JSON.stringify(place);
  if (proofRequest?.subject !== subject) proofRequest = null;
  const asked = proofRequest;
  if (!asked) {
    /** @type {Wire.By[]} */
    const kinds = place.variant.connect === 5 ? ["fours", "threats", "exact"] : ["exact"];
    const buttons = kinds.map((by) =>
      button(t(`solve.${by}`), () => (proofRequest = { subject, by, step: null }), {
        disabled: !!board.end,
        title: t(`solve.${by}.about`),
      }),
    );
    return { panel: h("div.row.solve", null, h("span.faint", null, t("solve")), buttons) };
  }

  const replies = subscribe("solve", { type: "solve", place, by: asked.by }, { lane: "solve" });
  const proof = replies.proof?.proof;
  const line = proof?.line ?? [];
  const step = asked.step ?? line.length;
  const values = {
    side: sideName(board.to_move, board),
    n: Math.ceil(line.length / 2),
    by: t(`by.${asked.by}`),
  };
  const text = proof
    ? t(`proof.${proof.result}`, values)
    : replies.refused && refusalText(replies.refused.refusal);
  const panel = h(
    "div.proof",
    null,
    h(
      "div.row.spread",
      null,
      h("p", { role: "status" }, text ?? [spinner(), t("proof.working")]),
      iconButton(text ? "close" : "stop", t(text ? "close" : "stop"), closeProof),
    ),
    line.length > 0 &&
      h(
        "div.row",
        null,
        iconButton("back", t("proof.back"), () => (asked.step = Math.max(step - 1, 0)), REPEATS),
        h(
          "span.count",
          { role: "status" },
          `${step} / ${line.length}`,
          step > 0 && ` · ${line[step - 1]}`,
        ),
        iconButton(
          "forward",
          t("proof.forward"),
          () => (asked.step = (step % line.length) + 1),
          REPEATS,
        ),
        h("span.gap"),
        button(t("proof.keep"), () => playLine(line)),
      ),
  );
  return { panel, preview: line.length ? line.slice(0, step) : null };
}
