// Experience's three defects, each at level 1 beside level 2.

import { boardView } from "../board/board.js";
import { pointing, resetPointing } from "../board/input.js";
import { at, stone } from "../board/surface.js";
import { h } from "../core/dom.js";
import { label, language, t } from "../core/language.js";
import { subscribe } from "../core/subscription.js";
import { explained, withTerms } from "../core/terms.js";
import { other, sideName } from "../core/words.js";
import { radios } from "../ui/controls.js";
import { exhibits, goToMethod, methodPanel } from "./frame.js";

const LEVELS = [1, 2];

/** The defect that was last shown, whether before its edit, and the cell that was chosen. */
let shown = { number: 0, isBefore: false, point: "" };

/**
 * @param {string} query The defect's number.
 * @returns {import("../core/router.js").Screen | undefined}
 */
export function experienceScreen(query) {
  const defects = exhibits()?.defects;
  if (!defects) return undefined;
  const number = defects[Number(query) - 1] ? Number(query) : 1;
  const defect = defects[number - 1];
  if (shown.number !== number) shown = { number, isBefore: false, point: defect.point };
  const scene = shown.isBefore ? 0 : defect.boards.length - 1;
  const board = defect.boards[scene];
  resetPointing(board, "defect");
  /** @param {Wire.Point | null} point */
  const isEmpty = (point) => !!point && !board.stones.some((it) => it.point === point);
  const point = [pointing.cursor, shown.point].find(isEmpty) ?? defect.point;

  const boards = LEVELS.map((level, index) => {
    const move = defect.moves[scene][index];
    const over = [
      stone(board, move, board.to_move, { ghost: true, label: level }),
      at("inspected", point, h("circle", { r: 52 })),
    ];
    /** @param {Wire.Point} point */
    const onPoint = (point) => void (isEmpty(point) && (shown.point = point));
    const caption = h("figcaption", null, t("methods.plays", { level, move }));
    return h("figure", null, boardView(board, { onPoint, over }), caption);
  });
  const content = [
    radios(
      "chips",
      t("methods.defect"),
      defects.map((it, index) => [index + 1, `${index + 1}. ${label(it.title)}`]),
      number,
      (number) => goToMethod(`experience/${number}`),
    ),
    h("p.defect-story", null, explained(defect.story)),
    defect.boards.length > 1 &&
      radios(
        "segments",
        t("methods.edit"),
        /** @type {const} */ (["before", "after"]).map((it) => [it, t(`methods.edit.${it}`)]),
        shown.isBefore ? "before" : "after",
        (when) => (shown.isBefore = when === "before"),
      ),
    h(
      "div.readings",
      null,
      LEVELS.map((level) => readingView(board, level, point)),
    ),
    h("p.faint", null, t("methods.defect.help")),
  ];
  return {
    content: h(
      "div.stage.method.defects",
      null,
      h("div.aside", null, boards),
      methodPanel("experience", content),
    ),
  };
}

/**
 * The rules that fire on a cell at one level, with its usual weights.
 * @param {Wire.Board} board
 * @param {number} level
 * @param {Wire.Point} point
 */
function readingView(board, level, point) {
  const { place, to_move } = board;
  const player = `experience:${level}`;
  const { inspection } = subscribe(
    `level ${level}`,
    { type: "inspect", place, player, point, weights: {} },
    { scope: player },
  );
  const { detail, totals } = inspection?.inspection ?? {};
  if (detail?.by !== "rules" || !totals) return h("div");
  /**
   * @param {Wire.Fired[]} terms
   * @param {Wire.Side} side
   */
  const list = (terms, side) =>
    terms.length > 0 && [
      h("p.faint", null, t("why.worthTo", { side: sideName(side, board) })),
      h(
        "ul",
        null,
        terms.map(({ phrase, points }) => {
          const signed = points.toLocaleString(language, { signDisplay: "exceptZero" });
          return h(
            "li",
            null,
            h("span", null, withTerms(label(phrase), [phrase])),
            h("b", null, signed),
          );
        }),
      ),
    ];
  const heading = t("methods.scores", { level, point: inspection?.inspection.point });
  return h(
    "div",
    null,
    h("h2", null, h("span", null, heading), h("b", null, totals.both.toLocaleString(language))),
    list(detail.attack, to_move),
    list(detail.defence, other(to_move)),
  );
}
