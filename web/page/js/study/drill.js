// The Drill tab: the computer plays the study's lines against the person.

import { at } from "../board/surface.js";
import { connection, isCurrent, send } from "../core/connection.js";
import { h } from "../core/dom.js";
import { label, sentences, t } from "../core/language.js";
import { announceLastMove, notifyRefusal, requireConnection, sound } from "../core/notice.js";
import { openingName, refusalText, sideName } from "../core/words.js";
import { bar, button, radios } from "../ui/controls.js";
import { sideIcon } from "../ui/icons.js";
import { change, study } from "./record.js";

/** @typedef {import("../board/options.js").Parts & { shown?: Wire.Board }} Parts */

/** @type {Wire.Side} */
let side = "black";
/**
 * The drill of one revision of the study, or why it could not begin.
 * @type {{ revision: number, view?: Wire.DrillView, refusal?: Wire.Refusal, trouble?: Wire.Phrase }}
 */
let drill = { revision: -1 };
/** The session that has yet to answer a step. */
let busyIn = 0;

/**
 * @param {Wire.StudyView} view
 * @returns {Parts} With the board to show, while a drill is under way.
 */
export function drillView(view) {
  if (drill.revision !== study.revision) drill = { revision: study.revision };
  return drill.view ? lineParts(drill.view) : { panel: startView(view), board: {} };
}

/** @param {Wire.Request} request */
function ask(request) {
  if (!requireConnection() || !study.isReady() || isCurrent(busyIn)) return;
  busyIn = connection.session;
  const asked = drill;
  send(request, (event) => {
    busyIn = 0;
    if (event.type === "refused" && !asked.view) asked.refusal = event.refusal;
    else notifyRefusal(event);
    if (event.type !== "drill") return;
    asked.view = event.drill;
    asked.trouble ??= event.drill.trouble[0];
    if (event.drill.state === "missed" || !event.drill.board.last) return;
    sound("stone");
    announceLastMove(event.drill.board);
  });
}

/** @param {Wire.DrillStep} step */
const take = (step) => ask({ type: "drill-step", step });

/** @param {Wire.StudyView} view */
function startView({ board, tree, node, path }) {
  const hasMoves = tree.some((it) => it.move);
  const goesOn = tree.some((it) => it.parent === node);
  const isAtStart = !path.length;
  const begin = () => ask({ type: "drill", side });
  const beginAtStart = () => {
    change({ do: "step", to: "start" });
    begin();
  };
  const sides = /** @type {const} */ (["black", "white"]).map(
    (it) => /** @type {const} */ ([it, sideName(it, board)]),
  );
  return h(
    "div.empty.drill",
    null,
    h("p", null, t(hasMoves ? "drill.about" : "drill.empty")),
    hasMoves && [
      radios("segments", t("setup.colour"), sides, side, (it) => (side = it)),
      drill.refusal && h("p.problem", { role: "alert" }, refusalText(drill.refusal)),
      h(
        "div.row",
        null,
        goesOn && button(t(isAtStart ? "drill.start" : "drill.here"), begin, { primary: true }),
        !isAtStart && button(t("drill.fromStart"), beginAtStart, { primary: !goesOn }),
      ),
    ],
  );
}

/**
 * @param {Wire.DrillView} view
 * @returns {Parts}
 */
function lineParts(view) {
  const { board, state, tried, shown, due, learned, right, missed } = view;
  const isEnded = state === "ended";
  const panel = [
    statusView(view),
    drill.trouble && h("p.problem", { role: "alert" }, sentences(drill.trouble)),
    h(
      "div.drill-standing",
      null,
      bar(learned / (due + view.new + learned)),
      h("p", null, label(view.standing)),
      h("p.faint", null, t("drill.score", { right, missed })),
    ),
    h(
      "div.row.actions",
      null,
      !isEnded && button(t("drill.skip"), () => take({ do: "next-line" })),
      button(t("drill.end"), () => (drill = { revision: study.revision })),
    ),
    newsView(view),
  ];
  const over = [
    shown.map((point) => at("hinted", point, h("circle", { r: 38 }))),
    tried && at("wrong", tried, h("path", { d: "M-19-19 19 19M19-19-19 19" })),
  ];
  /** @param {Wire.Point} point */
  const onPoint = (point) => {
    if (!board.stones.some((it) => it.point === point)) take({ do: "play", point });
  };
  return {
    panel,
    shown: board,
    board: {
      over,
      onPoint: isEnded ? undefined : onPoint,
      onOtherButton: undefined,
      mover: isEnded ? undefined : view.side,
    },
  };
}

/** @param {Wire.DrillView} view */
function statusView({ board, side, state, correction, due, new: unseen }) {
  const isDone = due + unseen === 0;
  const title = {
    asked: t("toMove", { side: sideName(side, board) }),
    missed: t("drill.missed"),
    ended: t(isDone ? "drill.done" : "drill.ended"),
  };
  const next = () => take({ do: "next-line" });
  return h(
    "div.status",
    { classes: { over: state === "ended" } },
    h("h2", null, title[state]),
    h(
      "p",
      { role: "status", classes: { said: !!correction } },
      correction ? sentences(correction) : openingName(board),
    ),
    h(
      "div.row.answers",
      null,
      state === "asked" && button(t("retry.answer"), () => take({ do: "show" })),
      state === "ended" &&
        button(t(isDone ? "drill.practise" : "drill.next"), next, { primary: !isDone }),
    ),
  );
}

/**
 * The last moves, with the study's comments on them. The latest is first, since a comment can be long.
 * @param {Wire.DrillView} view
 */
function newsView({ board, news }) {
  const told = news.filter((it, index) => it.comment || (it.point && index >= news.length - 2));
  const items = told
    .reverse()
    .map(({ side, point, comment }) =>
      h(
        "li",
        null,
        side && h("b", null, sideIcon(side, board), point),
        comment && h("p", null, comment),
      ),
    );
  return items.length > 0 && h("ul.drill-news", null, items);
}
