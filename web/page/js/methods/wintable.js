// The win table beside a board on which stones are placed.

import { boardView } from "../board/board.js";
import { xy } from "../board/geometry.js";
import { pointing, resetPointing } from "../board/input.js";
import { stroke } from "../board/surface.js";
import { catalogue, emptyPlace } from "../core/catalogue.js";
import { h, redraw } from "../core/dom.js";
import { language, t } from "../core/language.js";
import { subscribe } from "../core/subscription.js";
import { explained } from "../core/terms.js";
import { refusalText, resultText, sideName } from "../core/words.js";
import { REPEATS, button, radios } from "../ui/controls.js";
import { sideIcon } from "../ui/icons.js";
import {
  boardFields,
  methodPanel,
  readAddress,
  withMove,
  withoutLastMove,
  writeAddress,
} from "./frame.js";

/** @typedef {Wire.TableLine & { number: number }} Line */

const SIDES = /** @type {const} */ (["black", "white"]);
const LISTS = /** @type {const} */ (["all", "through", "held"]);
/** A table of more lines opens at those through one point, and no more are drawn. */
const FEW_LINES = 24;

const table = {
  /** @type {Wire.Place | null} */
  place: null,
  query: "",
  /** @type {(typeof LISTS)[number] | null} */
  listed: null,
  /** The number of the line that is pointed at. */
  pointed: 0,
};

/**
 * @param {string} query
 * @returns {import("../core/router.js").Screen | undefined}
 */
export function wintableScreen(query) {
  const waiting = readAddress("wintable", table, query, (place) => (table.place = place));
  if (waiting) return waiting;
  const { games } = catalogue();
  const smallest = games.find((it) => it.name === "tictactoe") ?? games[0];
  const place = (table.place ??= emptyPlace(smallest.variant));
  const link = subscribe("link", { type: "show", place }).board?.link;
  if (link) writeAddress("wintable", table, link);
  const replies = subscribe("lines", { type: "win-table", place }, { scope: place.variant });
  const fields = h(
    "details.other-board",
    { key: "fields" },
    h("summary", null, t("methods.otherBoard")),
    h(
      "div",
      null,
      boardFields(place, (place) => Object.assign(table, { place, listed: null })),
    ),
  );
  const reply = replies["win-table"];
  if (!reply) {
    const problem = replies.refused && h("p.problem", null, refusalText(replies.refused.refusal));
    const panel = methodPanel("wintable", [fields, problem]);
    return { content: h("div.stage.method", null, h("div.no-board"), panel) };
  }

  const { board } = reply;
  resetPointing(board, "wintable");
  const { choice, heat } = subscribe(
    "wintable",
    board.end ? null : { type: "explain", place: board.place, player: "wintable" },
    { lane: "wintable" },
  );
  const best = choice?.choice.best;
  const point = pointing.hover ?? pointing.cursor ?? pointing.held ?? board.last ?? best;
  const lines = reply.lines.map((line, index) => ({ ...line, number: index + 1 }));
  const listed = table.listed ?? (lines.length > FEW_LINES ? "through" : "all");
  const shown = lines.filter(({ points, counts }) =>
    listed === "through" ? points.includes(point ?? "") : listed === "all" || counts.some(Boolean),
  );
  const cell = heat?.cells.find((it) => it.point === point);
  const scores = cell && { ...cell, grades: null, side: sideName(board.to_move, board) };

  /** @param {Wire.Move} move */
  const play = (move) => void (table.place = withMove(table.place ?? place, board, move));
  const takeBack = () => void (table.place = withoutLastMove(table.place ?? place));
  const content = [
    fields,
    h(
      "div.table-story",
      null,
      h("p", null, board.end ? resultText(board) : choice && explained(...choice.choice.reasons)),
      h("p.faint", null, scores ? t("methods.cellScores", scores) : t("methods.table.help")),
    ),
    radios(
      "segments",
      t("methods.lines"),
      LISTS.map((it) => [it, t(`methods.lines.${it}`, { n: lines.length, point })]),
      listed,
      (listed) => (table.listed = listed),
    ),
    tableView(board, shown),
  ];
  const foot = [
    button(t("play.undo"), takeBack, {
      ...REPEATS,
      icon: "undo",
      "aria-disabled": !place.moves.length,
    }),
    button(t("methods.clear"), () => (table.place = emptyPlace(place.variant))),
    h("span.gap"),
    button(t("methods.letMove"), () => best && play(best), {
      ...REPEATS,
      primary: true,
      "aria-disabled": !!board.end,
    }),
  ];
  const drawn = shown.length > FEW_LINES ? [] : shown;
  const picture = boardView(board, {
    onPoint: board.end ? undefined : play,
    mover: board.end ? undefined : board.to_move,
    under: drawn.map((line) => lineView(line, lines.length > FEW_LINES ? "many" : "few")),
    over: shown
      .filter((it) => it.number === table.pointed)
      .map((line) => lineView(line, "pointed")),
  });
  return {
    content: h("div.stage.method", null, picture, methodPanel("wintable", content, foot)),
    keys: { u: takeBack, w: () => best && play(best) },
  };
}

/**
 * A line on the board, with its number before its first cell.
 * @param {Line} line
 * @param {"few" | "many" | "pointed"} look Of many lines, the numbers would hide each other.
 */
function lineView({ number, points, weights }, look) {
  const [first, second] = points.map(xy);
  const x = first.x - 0.38 * (second.x - first.x);
  const y = first.y - 0.38 * (second.y - first.y);
  return h(
    `g.table-line.${look}`,
    { key: number, classes: { dead: weights.every((it) => it === null) } },
    stroke("run", points),
    h(
      "g",
      { transform: `translate(${x} ${y})` },
      h("g", null, h("circle", { r: 30 }), h("text", null, number)),
    ),
  );
}

/** The last table that was drawn. One of all lines is long, and the pointer redraws the page often. */
let kept = { key: "", view: h("table") };

/**
 * @param {Wire.Board} board
 * @param {Line[]} lines
 */
function tableView(board, lines) {
  const key = JSON.stringify([board.place, lines.map((it) => it.number), language]);
  if (kept.key === key) return kept.view;
  const stones = new Map(board.stones.map((it) => [it.point, it.side]));
  /** @param {number} number */
  const pointAt = (number) => () => {
    table.pointed = number;
    redraw();
  };
  const rows = lines.map(({ number, points, counts, weights }) => {
    const isChanged = points.includes(board.last ?? "");
    const cells = points.map((point) => {
      const side = stones.get(point);
      return side ? sideIcon(side, board) : h("i");
    });
    const sides = SIDES.map((side, index) => {
      const weight = weights[index];
      const classes = { dead: weight === null, changed: isChanged && side !== board.to_move };
      const worth =
        weight === null ? t("methods.dead") : weight ? `+${weight.toLocaleString(language)}` : "";
      return h(
        "td",
        { classes },
        h("b", { key: counts[index] }, counts[index]),
        h("small", null, worth),
      );
    });
    return h(
      "tr",
      { key: number, onpointerenter: pointAt(number), classes: { changed: isChanged } },
      h("th", { scope: "row" }, number),
      h("td", null, h("span", null, `${points[0]}–${points.at(-1)}`), h("span.pips", null, cells)),
      sides,
    );
  });
  const heads = [t("methods.line"), t("methods.cells"), ...SIDES.map((it) => sideName(it, board))];
  /** @param {PointerEvent} event A finger leaves the table as soon as it is lifted. */
  const onpointerleave = (event) => event.pointerType === "touch" || pointAt(0)();
  const view = h(
    "table.win-table",
    { onpointerleave },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        heads.map((it) => h("th", { scope: "col" }, it)),
      ),
    ),
    h("tbody", null, rows),
  );
  kept = { key, view };
  return view;
}
