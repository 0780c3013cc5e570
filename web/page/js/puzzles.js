// The puzzle trainer.

import { boardView } from "./board/board.js";
import { STEP, xy } from "./board/geometry.js";
import { resetPointing } from "./board/input.js";
import { at, stone } from "./board/surface.js";
import { h } from "./core/dom.js";
import { t } from "./core/language.js";
import { other } from "./core/words.js";
import { failedView, filterView, taskView } from "./puzzles/panel.js";
import {
  ask,
  filter,
  openPuzzle,
  playAt,
  reopen,
  training,
  triedPoint,
} from "./puzzles/training.js";

/** @returns {import("./core/router.js").Screen} */
export function puzzlesScreen() {
  reopen();
  if (!training) return { content: null };
  const { puzzle } = training;
  const tried = triedPoint();
  const panel = h(
    "section.panel",
    { "aria-label": t("view.puzzles") },
    h(
      "div.panel-body",
      { tabindex: -1 },
      puzzle && taskView(puzzle, !!tried),
      filterView(training),
      failedView(training, puzzle),
    ),
  );
  if (!puzzle) {
    const none = h(
      "p.empty.no-board",
      null,
      t(filter.failed ? "puzzle.noneFailed" : filter.own ? "puzzle.none" : "puzzle.noneFits"),
    );
    return { content: h("div.stage", null, none, panel) };
  }

  const { board, finish, region, solver } = puzzle;
  resetPointing(board, "puzzle");
  const over = !tried && marks(puzzle);
  const under = region && regionView(region);
  // A slow typist must not get a hint for the h of h8.
  const options = finish
    ? { numbered: true }
    : { onPoint: playAt, mover: solver, pending: tried, over, under, confirmsShortcuts: true };
  const keys = {
    n: () => openPuzzle(),
    h: () => void (finish || ask({ type: "puzzle-clue" })),
  };
  return { content: h("div.stage", null, boardView(board, options), panel), keys };
}

/**
 * A hinted move, or a move that was not played and the answer to it.
 * @param {Wire.PuzzleView} puzzle
 */
function marks({ board, feedback, solver }) {
  /** @param {Wire.Point} point The ring tells it from renju's forbidden points. */
  const cross = (point) =>
    at("wrong", point, h("circle", { r: 40 }), h("path", { d: "M-19-19 19 19M19-19-19 19" }));
  /** @type {(point: Wire.Point, side: Wire.Side, label?: number) => import("./core/dom.js").View} */
  const ghost = (point, side, label) => stone(board, point, side, { ghost: true, label });
  switch (feedback?.was) {
    case "hint":
      return at("hinted", feedback.point, h("circle", { r: 38 }));
    case "wrong":
      return [cross(feedback.tried), feedback.defence && ghost(feedback.defence, other(solver))];
    case "delayed":
      return [ghost(feedback.tried, solver), ghost(feedback.block, other(solver))];
    case "punished":
      return [
        cross(feedback.tried),
        feedback.line.map((point, ply) => ghost(point, ply % 2 ? solver : other(solver), ply + 1)),
      ];
  }
  return null;
}

/** @param {[Wire.Point, Wire.Point]} corners The bottom left, and the top right. */
function regionView(corners) {
  const [from, to] = corners.map(xy);
  return h("rect.region", {
    x: from.x - STEP / 2,
    y: to.y - STEP / 2,
    width: to.x - from.x + STEP,
    height: from.y - to.y + STEP,
    rx: 24,
  });
}
