// What stands above the study's tabs: its name and buttons, and what the person should know of it.

import { emptyPlace } from "../core/catalogue.js";
import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { sentences, t } from "../core/language.js";
import { announceText } from "../core/notice.js";
import { gameName, openingName, opponentName, resultText, sideName } from "../core/words.js";
import { REPEATS, iconButton } from "../ui/controls.js";
import { icon } from "../ui/icons.js";
import { showOpenDialog } from "./files.js";
import { showRenameDialog, showStudies } from "./list.js";
import { describe, queue, withQueuedMoves } from "./queue.js";
import { canUndo, open, redo, study, undo } from "./record.js";
import { showRules } from "./rule.js";
import { showSaveDialog } from "./save.js";

/**
 * The result that a record states, whichever position is shown.
 * @param {Wire.StudyView} view
 */
export const statedResult = ({ facts, board }) =>
  facts.result && resultText({ ...board, end: null }, facts.result);

/**
 * @param {Wire.StudyView} view
 * @param {boolean} isElsewhere Whether the board shows another position than the study's.
 */
export function headingView(view, isElsewhere) {
  const { facts, name, is_kept } = view;
  const board = withQueuedMoves(view.board);
  const { variant } = board.place;
  const sides = /** @type {const} */ (["black", "white"]);
  const players =
    (facts.black ?? facts.white) &&
    sides.map((side) => opponentName(facts[side] ?? sideName(side, board))).join(" – ");
  const title = is_kept ? name : players || t("study.untitled");
  const turn = board.end
    ? resultText(board)
    : t("toMove", { side: sideName(board.to_move, board) });
  const isOver = !!facts.result && view.node === view.end;
  const isNamedAfterPlayers = !is_kept || name.startsWith(facts.black ?? "?");
  const stated = statedResult(view);
  const tellsTurn = board.end ? turn !== stated : !isOver;
  const [ofPosition, ofRecord] = [
    isElsewhere ? [] : [tellsTurn && turn, openingName(board)],
    [stated, !isNamedAfterPlayers && players, facts.event, facts.date],
  ].map((details) => details.filter(Boolean).join(" · "));
  const rename = () => showRenameDialog(name, true);
  return h(
    "div.heading",
    null,
    h(
      "h2",
      null,
      h(
        "button",
        { type: "button", title: `${t("studies.rename")}: ${title}`, onclick: rename },
        h("span", null, title),
        icon("pen"),
      ),
    ),
    iconButton("undo", t("study.undo"), undo, { ...REPEATS, "aria-disabled": !canUndo() }),
    iconButton("redo", t("study.redo"), redo, { ...REPEATS, "aria-disabled": !view.redos }),
    iconButton("plus", t("study.new"), () => open({ from: "place", place: emptyPlace(variant) })),
    iconButton("list", t("studies.title"), showStudies),
    iconButton("open", t("study.open"), showOpenDialog),
    iconButton("save", t("study.save"), showSaveDialog),
    h(
      "p.faint",
      null,
      h(
        "button",
        { type: "button", title: t("study.rule"), onclick: () => showRules(variant) },
        gameName(board.game, variant),
      ),
      ofPosition && h("span", { title: ofPosition }, ofPosition),
    ),
    ofRecord && h("p.faint", null, h("span", { title: ofRecord }, ofRecord)),
  );
}

/** @param {Wire.StudyView} view */
export function warningsView({ trouble }) {
  const waiting = connection.isLost && describe(queue);
  const lasting = [
    trouble && t("study.unsaved", { cause: sentences(trouble) }),
    waiting && t("study.waiting", { list: waiting }),
  ];
  const passing = [
    ...study.warnings.map((warning) => sentences(warning)),
    study.undone && t("study.undone", { list: study.undone }),
  ];
  const items = [...lasting, ...passing].filter(Boolean).map((text) => h("li", null, text));
  const dismiss = () => void Object.assign(study, { warnings: [], undone: "" });
  return (
    items.length > 0 &&
    h(
      "div.warnings",
      null,
      h("ul", { tabindex: 0, hook: announceText }, items),
      passing.some(Boolean) && iconButton("close", t("close"), dismiss),
    )
  );
}
