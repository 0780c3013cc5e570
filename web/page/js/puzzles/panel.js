// The task, the player's progress, and the choice of puzzles.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { explained, withTerms } from "../core/terms.js";
import { studyProblem } from "../study/record.js";
import { bar, button, radios, select, spinner, toggle } from "../ui/controls.js";
import { sideIcon } from "../ui/icons.js";
import { ask, choose, filter, openPuzzle } from "./training.js";

/** @type {Wire.Theme[]} */
const THEMES = [
  "open-four",
  "double-four",
  "four-three",
  "double-three",
  "fours",
  "threats",
  "quiet",
  "forbidden",
  "five",
  "block-four",
  "block-three",
  "which-end",
  "counter-threat",
];
/** What the next press of the hint's button gives. */
const HINTS = /** @type {const} */ (["hint", "puzzle.hintRegion", "puzzle.hintMove"]);

/**
 * @param {Wire.PuzzleView} puzzle
 * @param {boolean} isJudging
 */
export function taskView(puzzle, isJudging) {
  const { board, finish, solver, grade, id, number, best, helped, task, said, themes, hints } =
    puzzle;
  const facts = [
    t(`game.${board.place.variant.rule}`),
    t(`grade.${grade}`),
    finish && t("puzzle.number", { n: number }),
    finish && t("puzzle.rated", { n: puzzle.rating }),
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
      !finish && h("p.task", null, explained(task)),
      h(
        "p.said",
        null,
        isJudging ? [spinner(), " ", t("puzzle.judging")] : said && explained(said),
      ),
      finish &&
        h(
          "p.puzzle-themes",
          null,
          themes.map((it) => h("span", null, withTerms(t(`puzzle.theme.${it}`)))),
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
            button(t(HINTS[Math.min(hints, 2)]), () => ask({ type: "puzzle-clue" }), {
              key: "hint",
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
export function failedView({ failed, progress }, current) {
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

/** @param {Wire.Training} training */
export function filterView({ progress, rating, rating_change: change }) {
  const all = {
    grade: /** @type {const} */ ("all"),
    solved: progress.reduce((sum, it) => sum + it.solved, 0),
    failed: progress.reduce((sum, it) => sum + it.failed, 0),
    total: progress.reduce((sum, it) => sum + it.total, 0),
  };
  return [
    h(
      "div.row.spread.standing",
      null,
      h("h3", null, t("puzzle.progress")),
      h(
        "p.puzzle-rating",
        null,
        t("puzzle.rating"),
        " ",
        h("b", null, rating),
        change !== null &&
          h(
            "small",
            { classes: { problem: change < 0 } },
            ` ${change < 0 ? "−" : "+"}${Math.abs(change)}`,
          ),
      ),
    ),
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
    h(
      "div.kinds",
      null,
      select(
        t("puzzle.goal"),
        [
          ["both", t("all")],
          ["wins", t("puzzle.wins")],
          ["defences", t("puzzle.defences")],
        ],
        filter.goals ?? "both",
        (goals) => choose({ goals }),
      ),
      select(
        t("puzzle.theme"),
        [
          ["all", t("all")],
          ...THEMES.map((it) => /** @type {const} */ ([it, t(`puzzle.theme.${it}`)])),
        ],
        filter.theme ?? "all",
        (theme) => choose({ theme: theme === "all" ? null : theme }),
      ),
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
