// The Study view.

import { boardView } from "../board/board.js";
import { resetPointing } from "../board/input.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { exploreView } from "../explore/view.js";
import { openSetup } from "../play/setup.js";
import { button, stepper, tabs } from "../ui/controls.js";
import { takePreview } from "../ui/line.js";
import { whyView } from "../why/view.js";
import { analysisView, toggleEngine } from "./analysis.js";
import { drillView } from "./drill.js";
import { editorView, leaveEditor } from "./editor.js";
import { showOpenDialog } from "./files.js";
import { headingView, warningsView } from "./heading.js";
import { queuedMoves, withQueuedMoves } from "./queue.js";
import { closeProof } from "./proof.js";
import { TABS, change, playAt, redo, restore, study, undo } from "./record.js";
import { reviewView } from "./review.js";
import { subscribeToReview } from "./reviewing.js";
import { guessedRuleView } from "./rule.js";
import { showSaveDialog } from "./save.js";
import { dropTool, marksLayer, notesView, treeView } from "./tree.js";

export { subscribeToReview };

/** The tabs whose answers mislead under a wrong rule, and that so ask for it where it is a guess. */
const ASKS_RULE = ["analysis", "explore", "review", "drill"];

/** @returns {import("../core/router.js").Screen} */
export function studyScreen() {
  restore();
  const { view } = study;
  if (!view) return { content: null };
  const next = view.tree.find((node) => node.parent === view.node);
  const reviewing = subscribeToReview();
  if (study.tab !== "edit") leaveEditor();
  const drill = study.tab === "drill" ? drillView(view) : null;
  // A drill that is under way has a board of its own, as the editor does.
  const editor = study.tab === "edit" ? editorView(view.board) : drill?.shown && drill;
  const board = editor?.shown ?? view.board;
  resetPointing(board, study.tab);

  const parts =
    editor ??
    drill ??
    (study.tab === "explore" ? exploreView(board) : null) ??
    (study.tab === "why"
      ? whyView(board, { played: next?.move })
      : study.tab === "review"
        ? reviewView(view, reviewing)
        : analysisTab(view, reviewing.review?.review));
  const steps = stepper((to) => change({ do: "step", to }), !view.path.length, !next);
  const panel = h(
    "section.panel",
    { "aria-label": t("view.study") },
    headingView(view, !!editor),
    warningsView(view),
    tabs(
      TABS.map((tab) => [tab, t(`tab.${tab}`)]),
      study.tab,
      (tab) => (study.tab = tab),
      [!editor && ASKS_RULE.includes(study.tab) && guessedRuleView(view), parts.panel],
    ),
    parts.foot && h("div.panel-foot.actions", null, parts.foot),
    !editor &&
      h(
        "div.panel-foot",
        null,
        steps.view,
        button(t("study.playOn"), () => openSetup(board), { icon: "play", disabled: !!board.end }),
      ),
  );
  // Until the session confirms a move, all that is drawn for the position before it is left out.
  const isAhead = !editor && !board.end && queuedMoves().length > 0;
  const shown = isAhead ? withQueuedMoves(board) : board;
  const options = {
    onPoint: playAt,
    /** @param {Wire.Point} point */
    onOtherButton: (point) => change({ do: "mark", point, shape: "circle" }),
    mover: board.end ? undefined : shown.to_move,
    ...parts.board,
    preview: takePreview() ?? parts.board.preview,
    over: [!editor && marksLayer(view), parts.board.over],
    ...(isAhead && { under: null, over: null, preview: null }),
  };
  const keys = {
    ...steps.keys,
    ArrowUp: () => change({ do: "step", to: "previous-variation" }),
    ArrowDown: () => change({ do: "step", to: "next-variation" }),
    "ctrl+z": undo,
    "ctrl+y": redo,
    "ctrl+shift+z": redo,
    e: toggleEngine,
    o: showOpenDialog,
    s: showSaveDialog,
    w: () => void (study.tab = study.tab === "why" ? "analysis" : "why"),
    ...parts.keys,
  };
  const content = h("div.stage", null, boardView(shown, options), panel);
  const onEscape = () => [dropTool, closeProof].forEach((action) => action());
  return { content, keys: editor ? {} : keys, onEscape };
}

/**
 * @param {Wire.StudyView} view
 * @param {Wire.ReviewView | undefined} review
 * @returns {import("../board/options.js").Parts}
 */
function analysisTab(view, review) {
  const analysis = analysisView(view);
  const tree = treeView(view, review);
  const notes = notesView(view);
  return {
    panel: [analysis.panel, tree.panel, notes.panel],
    board: { ...analysis.board, under: [tree.layer, analysis.board.under], ...notes.board },
    keys: analysis.keys,
  };
}
