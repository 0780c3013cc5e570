// The puzzle trainer.

import { boardView } from "./board/board.js";
import { resetPointing } from "./board/input.js";
import { at, stone } from "./board/surface.js";
import { h } from "./core/dom.js";
import { t } from "./core/language.js";
import { connection, send } from "./core/connection.js";
import { readStored, store } from "./core/storage.js";
import { announce, notify, notifyRefusal, sound } from "./core/notice.js";
import { other, sideName } from "./core/words.js";
import { studySource } from "./study/record.js";
import { bar, button, radios, spinner } from "./ui/controls.js";
import { sideIcon } from "./ui/icons.js";

const EVERY_PUZZLE = { rule: null, grade: null, own: false };

/** @type {Wire.Filter} */
const filter = { ...EVERY_PUZZLE, ...readStored("browser", "puzzles") };
/** @type {Wire.Training | null} */
let training = null;
/** @type {Wire.Point | null} */
let pending = null;
let session = 0;

/** @param {Wire.Event} event */
function onReply(event) {
  pending = null;
  notifyRefusal(event);
  if (event.type !== "training") return;
  training = event.training;
  const { puzzle, trouble } = training;
  store("tab", "puzzle", puzzle?.finish ? null : puzzle?.id);
  if (trouble) notify(t("refusal.storage", { message: trouble }));
  if (puzzle) announce(`${title(puzzle)}. ${detail(puzzle)}`);
  if (puzzle?.finish && puzzle.finish !== "failed") sound("win");
}

/** @param {string | null} [puzzle] Its id, or else the next that is due. */
const openPuzzle = (puzzle = null) => void send({ type: "puzzle", filter, puzzle }, onReply);

/** @param {Partial<Wire.Filter>} change */
function choose(change) {
  store("browser", "puzzles", Object.assign(filter, change));
  openPuzzle();
}

/** @param {Wire.Point} point */
function playAt(point) {
  if (pending || !connection.isOpen) return;
  pending = point;
  sound("stone");
  send({ type: "puzzle-move", point }, onReply);
}

/** @returns {import("./core/router.js").Screen} */
export function puzzlesScreen() {
  if (connection.isOpen && session !== connection.session) {
    session = connection.session;
    // Another release may have stored a filter that this one does not know.
    send({ type: "puzzle", filter, puzzle: readStored("tab", "puzzle") }, (event) =>
      event.type === "refused" ? choose(EVERY_PUZZLE) : onReply(event),
    );
  }
  if (!training) return { content: null };
  const { puzzle, progress } = training;
  const panel = h(
    "section.panel",
    { "aria-label": t("view.puzzles") },
    h("div.panel-body", null, puzzle && taskView(puzzle), filterView(progress)),
  );
  if (!puzzle)
    return { content: h("div.stage", null, h("p.empty.no-board", null, t("puzzle.none")), panel) };

  const { board, finish, feedback, solver } = puzzle;
  resetPointing(board, "puzzle");
  const over = !pending && [
    feedback?.was === "hint" && at("hinted", feedback.point, h("circle", { r: 38 })),
    feedback?.was === "wrong" && [
      at("wrong", feedback.tried, h("path", { d: "M-19-19 19 19M19-19-19 19" })),
      feedback.defence && stone(board, feedback.defence, other(solver), { ghost: true }),
    ],
  ];
  const options = finish ? { numbered: true } : { onPoint: playAt, mover: solver, pending, over };
  const keys = {
    n: () => openPuzzle(),
    h: () => void (finish || send({ type: "puzzle-hint" }, onReply)),
  };
  return { content: h("div.stage", null, boardView(board, options), panel), keys };
}

/** @param {Wire.PuzzleView} puzzle */
function title({ finish, feedback, solver, board }) {
  if (finish) return t(`puzzle.${finish}`);
  if (feedback && feedback.was !== "hint") return t(`puzzle.${feedback.was}`);
  return t("puzzle.task", { side: sideName(solver, board) });
}

/** @param {Wire.PuzzleView} puzzle */
function detail({ finish, feedback, by, moves_left: n, board }) {
  if (finish) return board.place.moves.join(" ");
  if (feedback?.was === "hint") return t("play.hinted", { moves: feedback.point });
  if (feedback?.was === "right") return t("puzzle.defended", { point: feedback.defence, n });
  if (feedback?.defence)
    return t("puzzle.refuted", { tried: feedback.tried, point: feedback.defence });
  return t(by === "fours" ? "puzzle.byFours" : "puzzle.byThreats", { n });
}

/** @param {Wire.PuzzleView} puzzle */
function taskView(puzzle) {
  const { board, finish, solver, grade, id } = puzzle;
  const rule = board.place.variant.rule;
  return [
    h(
      "div.status",
      { classes: { over: !!finish } },
      h("small.faint", null, `${t(`game.${rule}`)} · ${t(`grade.${grade}`)}`),
      h("h2", null, sideIcon(solver, board), title(puzzle)),
      h("p", null, pending ? spinner() : detail(puzzle)),
    ),
    h(
      "div.row.actions",
      null,
      finish
        ? [
            button(t("puzzle.again"), () => openPuzzle(id), { icon: "undo" }),
            button(t("play.study"), () =>
              studySource({ from: "place", place: board.place }, false),
            ),
          ]
        : [
            button(t("hint"), () => send({ type: "puzzle-hint" }, onReply), { icon: "hint" }),
            button(t("puzzle.giveUp"), () => send({ type: "give-up" }, onReply), { icon: "flag" }),
          ],
      button(t(finish ? "puzzle.next" : "puzzle.skip"), () => openPuzzle(), { primary: !!finish }),
    ),
  ];
}

/** @param {Wire.Progress[]} progress */
function filterView(progress) {
  const all = {
    grade: /** @type {const} */ ("all"),
    solved: progress.reduce((sum, it) => sum + it.solved, 0),
    total: progress.reduce((sum, it) => sum + it.total, 0),
  };
  return [
    h("h3", null, t("puzzle.progress")),
    radios(
      "segments",
      t("puzzle.set"),
      [
        ["all", t("all")],
        ["gomoku", t("game.gomoku")],
        ["renju", t("game.renju")],
        ["own", t("puzzle.own")],
      ],
      filter.own ? "own" : (filter.rule ?? "all"),
      (set) => choose({ own: set === "own", rule: set === "own" || set === "all" ? null : set }),
    ),
    radios(
      "grades",
      t("puzzle.grade"),
      [all, ...progress].map(({ grade, solved, total }) => [
        grade,
        [
          h("span", null, t(grade === "all" ? grade : `grade.${grade}`)),
          bar(solved / total),
          h("small", null, `${solved} / ${total}`),
        ],
      ]),
      filter.grade ?? "all",
      (grade) => choose({ grade: grade === "all" ? null : grade }),
    ),
  ];
}
