// The Study view.

import { boardView } from "../board/board.js";
import { resetPointing } from "../board/input.js";
import { emptyPlace } from "../core/catalogue.js";
import { h } from "../core/dom.js";
import { sentences, t } from "../core/language.js";
import { announceText } from "../core/notice.js";
import { gameName, openingName, opponentName, resultText, sideName } from "../core/words.js";
import { openSetup } from "../play/setup.js";
import { button, iconButton, stepper, tabs } from "../ui/controls.js";
import { takePreview } from "../ui/line.js";
import { whyView } from "../why/view.js";
import { analysisView, toggleEngine } from "./analysis.js";
import { editorView, leaveEditor } from "./editor.js";
import { showOpenDialog, showSaveDialog } from "./files.js";
import { change, open, playAt, restore, study } from "./record.js";
import { reviewView } from "./review.js";
import { subscribeToReview } from "./reviewing.js";
import { guessedRuleView } from "./rule.js";
import { marksLayer, notesView, treeView } from "./tree.js";

export { subscribeToReview };

const TABS = /** @type {const} */ (["analysis", "why", "review", "edit"]);

/** @returns {import("../core/router.js").Screen} */
export function studyScreen() {
  restore();
  const { view } = study;
  if (!view) return { content: null };
  const next = view.tree.find((node) => node.parent === view.node);
  const reviewing = subscribeToReview();
  if (study.tab !== "edit") leaveEditor();
  const editor = study.tab === "edit" ? editorView(view.board) : null;
  const board = editor?.shown ?? view.board;
  resetPointing(board, study.tab);

  const parts =
    editor ??
    (study.tab === "why"
      ? whyView(board, { played: next?.move })
      : study.tab === "review"
        ? reviewView(view, reviewing)
        : analysisTab(view, reviewing.review?.review));
  const steps = stepper((to) => change({ do: "step", to }), !view.path.length, !next);
  const panel = h(
    "section.panel",
    { "aria-label": t("view.study") },
    heading(view),
    warningsView(),
    tabs(
      TABS.map((tab) => [tab, t(`tab.${tab}`)]),
      study.tab,
      (tab) => (study.tab = tab),
      parts.panel,
    ),
    !editor &&
      h(
        "div.panel-foot",
        null,
        steps.view,
        button(t("study.playOn"), () => openSetup(board), { icon: "play", disabled: !!board.end }),
      ),
  );
  const options = {
    onPoint: playAt,
    /** @param {Wire.Point} point */
    onOtherButton: (point) => change({ do: "mark", point, shape: "circle" }),
    mover: board.end ? undefined : board.to_move,
    pending: board.end ? null : study.pending,
    ...parts.board,
    preview: takePreview() ?? parts.board.preview,
    over: [!editor && marksLayer(view), parts.board.over],
  };
  const keys = {
    ...steps.keys,
    ArrowUp: () => change({ do: "step", to: "previous-variation" }),
    ArrowDown: () => change({ do: "step", to: "next-variation" }),
    e: toggleEngine,
    o: showOpenDialog,
    s: showSaveDialog,
    w: () => void (study.tab = study.tab === "why" ? "analysis" : "why"),
  };
  const content = h("div.stage", null, boardView(board, options), panel);
  return { content, keys: editor ? {} : keys };
}

/**
 * @param {Wire.StudyView} view
 * @param {Wire.ReviewView | undefined} review
 * @returns {import("../board/options.js").Parts}
 */
function analysisTab(view, review) {
  const analysis = analysisView(view.board);
  const tree = treeView(view, review);
  const notes = notesView(view);
  return {
    panel: [guessedRuleView(view), analysis.panel, tree.panel, notes.panel],
    board: { ...analysis.board, under: [tree.layer, analysis.board.under], ...notes.board },
  };
}

function warningsView() {
  if (!study.warnings.length) return null;
  const items = study.warnings.map((warning) => h("li", null, sentences(warning)));
  return h(
    "div.warnings",
    null,
    h("ul", { tabindex: 0, hook: announceText }, items),
    iconButton("close", t("close"), () => (study.warnings = [])),
  );
}

/** @param {Wire.StudyView} view */
function heading({ facts, board, can_undo }) {
  const { variant } = board.place;
  const names = /** @type {const} */ (["black", "white"]).map((side) =>
    opponentName(facts[side] ?? sideName(side, board)),
  );
  const game = gameName(board.game, variant);
  const hasNames = !!(facts.black ?? facts.white);
  const turn = board.end
    ? resultText(board)
    : t("toMove", { side: sideName(board.to_move, board) });
  const details = [turn, openingName(board), hasNames && game, facts.event, facts.date]
    .filter(Boolean)
    .join(" · ");
  return h(
    "div.heading",
    null,
    h(
      "div",
      null,
      h("h2", null, hasNames ? names.join(" – ") : game),
      h("p.faint", { title: details }, details),
    ),
    can_undo && iconButton("undo", t("study.restore"), () => change({ do: "undo" })),
    iconButton("plus", t("study.new"), () => open({ from: "place", place: emptyPlace(variant) })),
    iconButton("open", t("study.open"), showOpenDialog),
    iconButton("save", t("study.save"), showSaveDialog),
  );
}
