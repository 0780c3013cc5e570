// The puzzle trainer.

import { boardView } from "./board/board.js";
import { resetPointing } from "./board/input.js";
import { at, stone } from "./board/surface.js";
import { connection, isCurrent, send } from "./core/connection.js";
import { h } from "./core/dom.js";
import { sentences, t } from "./core/language.js";
import { announce, notify, notifyRefusal, requireConnection, sound } from "./core/notice.js";
import { readStored, store } from "./core/storage.js";
import { other } from "./core/words.js";
import { studyProblem } from "./study/record.js";
import { bar, button, radios, spinner, toggle } from "./ui/controls.js";
import { sideIcon } from "./ui/icons.js";

const EVERY_PUZZLE = { rule: null, grade: null, own: false, failed: false };

/** @type {Wire.Filter} */
const filter = { ...EVERY_PUZZLE, ...readStored("browser", "puzzles") };
/** @type {Wire.Training | null} */
let training = null;
/** @type {{ request: Wire.Request, session: number } | null} The request that is being answered. */
let pending = null;
/** The last session that was given the open puzzle. */
let openedIn = 0;

const isBusy = () => !!pending && isCurrent(pending.session);

/**
 * One request is in flight at a time, so an impatient second press does nothing. Only a change of
 * puzzle interrupts the judging of a move.
 * @param {Wire.Request} request
 */
function ask(request) {
  const interrupts = request.type === "puzzle" && pending?.request.type === "puzzle-move";
  if ((isBusy() && !interrupts) || !requireConnection()) return;
  const sent = { request, session: connection.session };
  pending = sent;
  send(request, (event) => {
    if (pending !== sent) return;
    pending = null;
    onReply(event);
  });
}

/** @param {Wire.Event} event */
function onReply(event) {
  notifyRefusal(event);
  if (event.type !== "training") return;
  training = event.training;
  const { puzzle, trouble_phrase: trouble } = training;
  const open = puzzle?.finish ? null : (puzzle?.id ?? null);
  store("tab", "puzzle", open);
  store("browser", "puzzle", open);
  if (trouble) notify(sentences(trouble));
  if (puzzle) announce(sentences(puzzle.said ?? puzzle.task));
  if (puzzle?.finish && puzzle.finish !== "failed") sound("win");
}

/** @param {string | null} [puzzle] Its id, or else the next that is due. */
const openPuzzle = (puzzle = null) => ask({ type: "puzzle", filter, puzzle });

/** @param {Partial<Wire.Filter>} change */
function choose(change) {
  if (!requireConnection()) return;
  store("browser", "puzzles", Object.assign(filter, change));
  pending = null;
  openPuzzle();
}

/** @param {Wire.Point} point */
function playAt(point) {
  if (!isBusy() && connection.isOpen) sound("stone");
  ask({ type: "puzzle-move", point });
}

/** Goes on with the open puzzle, whose attempt the session has stored. */
function reopen() {
  if (!connection.isOpen || openedIn === connection.session) return;
  openedIn = connection.session;
  const puzzle = readStored("tab", "puzzle") ?? readStored("browser", "puzzle");
  // Another version of the page may have stored a filter that this one does not know.
  send({ type: "puzzle", filter, puzzle }, (event) =>
    event.type === "refused" ? choose(EVERY_PUZZLE) : onReply(event),
  );
}

/** @returns {import("./core/router.js").Screen} */
export function puzzlesScreen() {
  reopen();
  if (!training) return { content: null };
  const { puzzle, progress } = training;
  const tried = isBusy() && pending?.request.type === "puzzle-move" ? pending.request.point : null;
  const panel = h(
    "section.panel",
    { "aria-label": t("view.puzzles") },
    h(
      "div.panel-body",
      { tabindex: -1 },
      puzzle && taskView(puzzle, !!tried),
      filterView(progress),
      failedView(training, puzzle),
    ),
  );
  if (!puzzle) {
    const none = h(
      "p.empty.no-board",
      null,
      t(filter.failed ? "puzzle.noneFailed" : "puzzle.none"),
    );
    return { content: h("div.stage", null, none, panel) };
  }

  const { board, finish, feedback, solver } = puzzle;
  resetPointing(board, "puzzle");
  const over = !tried && [
    feedback?.was === "hint" && at("hinted", feedback.point, h("circle", { r: 38 })),
    feedback?.was === "wrong" && [
      at("wrong", feedback.tried, h("path", { d: "M-19-19 19 19M19-19-19 19" })),
      feedback.defence && stone(board, feedback.defence, other(solver), { ghost: true }),
    ],
  ];
  // A slow typist must not get a hint for the h of h8.
  const options = finish
    ? { numbered: true }
    : { onPoint: playAt, mover: solver, pending: tried, over, confirmsShortcuts: true };
  const keys = {
    n: () => openPuzzle(),
    h: () => void (finish || ask({ type: "puzzle-hint" })),
  };
  return { content: h("div.stage", null, boardView(board, options), panel), keys };
}

/**
 * @param {Wire.PuzzleView} puzzle
 * @param {boolean} isJudging
 */
function taskView(puzzle, isJudging) {
  const { board, finish, solver, grade, id, number, best, helped, task, said } = puzzle;
  const facts = [
    t(`game.${board.place.variant.rule}`),
    t(`grade.${grade}`),
    finish && t("puzzle.number", { n: number }),
    !finish && (helped ? t("puzzle.withHelp") : best && t(`puzzle.best.${best}`)),
  ];
  return [
    h(
      "div.status",
      { classes: { over: !!finish } },
      h("small.faint", null, facts.filter(Boolean).join(" · ")),
      h(
        "h2",
        null,
        sideIcon(solver, board),
        finish ? t(`puzzle.${finish}`) : t("puzzle.number", { n: number }),
      ),
      !finish && h("p.task", null, sentences(task)),
      h(
        "p.said",
        null,
        isJudging ? [spinner(), " ", t("puzzle.judging")] : said && sentences(said),
      ),
    ),
    h(
      "div.row.actions",
      null,
      finish
        ? [
            button(t("puzzle.again"), () => openPuzzle(id), { icon: "undo" }),
            button(t("play.study"), () => studyProblem(board.place)),
          ]
        : [
            button(t("hint"), () => ask({ type: "puzzle-hint" }), {
              icon: "hint",
              disabled: isJudging,
            }),
            button(t("puzzle.giveUp"), () => ask({ type: "give-up" }), {
              icon: "flag",
              disabled: isJudging,
            }),
          ],
      button(t(finish ? "puzzle.next" : "puzzle.skip"), () => openPuzzle(), {
        key: "next",
        primary: !!finish,
      }),
    ),
  ];
}

/**
 * The puzzles that were tried, and never solved without help.
 * @param {Wire.Training} training
 * @param {Wire.PuzzleView | null} current
 */
function failedView({ failed, progress }, current) {
  const count = progress.reduce((sum, it) => sum + it.failed, 0);
  if (!failed.length && !filter.failed) return null;
  const items = failed.map(({ id, number, grade, best }) =>
    button(t("puzzle.number", { n: number }), () => openPuzzle(id), {
      key: id,
      title: `${t(`grade.${grade}`)} · ${t(`puzzle.best.${best}`)}`,
      "aria-current": id === current?.id,
    }),
  );
  return [
    h(
      "div.row.spread",
      null,
      h("h3", null, t("puzzle.failedList", { n: count })),
      toggle(t("puzzle.onlyFailed"), !!filter.failed, (failed) => choose({ failed })),
    ),
    h("div.row.failed", null, items),
  ];
}

/** @param {Wire.Progress[]} progress */
function filterView(progress) {
  const all = {
    grade: /** @type {const} */ ("all"),
    solved: progress.reduce((sum, it) => sum + it.solved, 0),
    failed: progress.reduce((sum, it) => sum + it.failed, 0),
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
      [all, ...progress].map(({ grade, solved, failed, total }) => [
        grade,
        [
          h("span", null, t(grade === "all" ? grade : `grade.${grade}`)),
          bar(solved / total),
          h("small.problem", null, failed > 0 && t("puzzle.failedCount", { n: failed })),
          h("small.solved", null, `${solved} / ${total}`),
        ],
      ]),
      filter.grade ?? "all",
      (grade) => choose({ grade: grade === "all" ? null : grade }),
    ),
  ];
}
