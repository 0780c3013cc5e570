// A lesson on the board. The address names it and its position, so a reload comes back to both.

import { boardView } from "../board/board.js";
import { pointing, resetPointing } from "../board/input.js";
import { at } from "../board/surface.js";
import { connection, isCurrent, send } from "../core/connection.js";
import { h, redraw } from "../core/dom.js";
import { label, sentences, t, translate } from "../core/language.js";
import { announce, notify, notifyRefusal, requireConnection, sound } from "../core/notice.js";
import { explained } from "../core/terms.js";
import { sideName } from "../core/words.js";
import { button } from "../ui/controls.js";
import { icon, sideIcon } from "../ui/icons.js";
import { rowsLayer } from "./terms.js";

/** The time between the stones of a line. A long line is played within `LONGEST_LINE_MS`. */
const STONE_MS = 600;
const LONGEST_LINE_MS = 6000;

/** @type {Wire.LessonView | null} */
let lesson = null;
/** The address and the session that the position was opened for. */
let opened = { address: "", session: 0 };
/** @type {{ session: number, point?: Wire.Point } | null} The request that is being answered. */
let pending = null;
/** How many of the last answer's moves have yet to appear. */
let hidden = 0;
let timer = 0;

/**
 * @param {string} name
 * @param {number} [position]
 */
export const addressOf = (name, position) =>
  `#learn/lessons/${name}${position ? `/${position}` : ""}`;

const isBusy = () => !!pending && isCurrent(pending.session);

// A lesson that was left begins its position again.
addEventListener("hashchange", () => {
  clearTimeout(timer);
  opened = { address: "", session: 0 };
  pending = null;
  if (!lesson || !location.hash.startsWith(`${addressOf(lesson.listed.name)}/`)) lesson = null;
});

/**
 * @param {Wire.Request} request
 * @param {(refusal: Wire.Event) => void} onRefused
 * @param {Wire.Point} [point]
 */
function ask(request, onRefused, point) {
  const sent = (pending = { session: connection.session, point });
  send(request, (event) => {
    if (pending !== sent) return;
    pending = null;
    if (event.type === "lesson") show(event.lesson);
    else onRefused(event);
  });
}

/** @param {string[]} path */
function open([name = "", position]) {
  const { session, isOpen } = connection;
  if (!isOpen || (opened.address === location.hash && opened.session === session)) return;
  opened = { address: location.hash, session };
  ask(
    { type: "lesson", name, position: /^\d{1,3}$/.test(position) ? +position : null },
    (event) => {
      if (name) notifyRefusal(event);
      location.replace("#learn");
    },
  );
}

/**
 * @param {string | null} answer A point, a choice's number, or none for a hint.
 * @param {Wire.Point} [point]
 */
function give(answer, point) {
  if (!isBusy() && requireConnection())
    ask({ type: "lesson-answer", answer }, notifyRefusal, point);
}

/** @param {Wire.LessonView} view */
function show(view) {
  lesson = view;
  opened.address = addressOf(view.listed.name, view.position);
  history.replaceState(null, "", opened.address);
  if (view.trouble) notify(sentences(view.trouble));
  announce(
    view.verdict
      ? `${headline(view)} ${sentences(...view.said)}`
      : hintText(view) || sentences(view.task),
  );
  playOut(view);
}

/**
 * Lets the last answer's moves appear one by one.
 * @param {Wire.LessonView} view
 */
function playOut({ new_moves: count, verdict }) {
  clearTimeout(timer);
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const step = () => {
    hidden = isStill ? 0 : hidden - 1;
    sound("stone");
    if (hidden) timer = setTimeout(step, Math.min(STONE_MS, LONGEST_LINE_MS / count));
    else if (verdict === "done") sound("win");
    redraw();
  };
  hidden = count;
  if (count) step();
}

/** Takes a refutation off the board. */
function retry() {
  clearTimeout(timer);
  hidden = 0;
  if (lesson) lesson = { ...lesson, verdict: null, refutation: null, said: [], rows: [] };
}

/** @param {Wire.LessonView} view */
function nextAddress({ listed, next_position: position, next_lesson: name }) {
  if (position) return addressOf(listed.name, position);
  return name ? addressOf(name) : "#learn";
}

/**
 * The browser's Back leads out of the lessons, and not through each position.
 * @param {Wire.LessonView} view
 */
const goOn = (view) => location.replace(nextAddress(view));

/** @param {Wire.LessonView} view */
const hintText = ({ hint }) => (hint ? t("learn.hinted", { point: hint }) : "");

/** @param {Wire.LessonView} view */
function headline({ verdict, next_position: next }) {
  if (verdict === "done") return t(next ? "learn.right" : "learn.complete");
  return verdict === "wrong" || verdict === "aside" ? t(`learn.${verdict}`) : "";
}

/** @param {number} stars */
export function starsView(stars) {
  const attributes = { role: "img", "aria-label": t("learn.stars", { n: stars }) };
  return h("span.stars", attributes, "★".repeat(stars) + "☆".repeat(3 - stars));
}

/**
 * @param {string[]} path
 * @returns {import("../core/router.js").Screen | undefined}
 */
export function lessonScreen(path) {
  open(path);
  const view = lesson;
  if (!view) return undefined;
  const { listed } = view;
  const panel = h(
    "section.panel.lesson",
    { "aria-label": t("view.learn") },
    h(
      "div.panel-body",
      { tabindex: -1 },
      h(
        "div.row.spread",
        null,
        h("a.back", { href: "#learn" }, icon("back"), t("learn.all")),
        h("small.faint", null, t("learn.number", { n: listed.number, total: view.total })),
      ),
      h("div.row.spread", null, h("h2", null, translate(listed.title)), positionsView(view)),
      h("p.teaching", null, explained(view.text)),
      taskView(view),
    ),
    h("div.panel-foot.actions", null, actionsView(view)),
  );
  const keys = {
    n: () => goOn(view),
    h: () => void (view.has_hint && give(null)),
    r: () => void (view.refutation && retry()),
  };
  return { content: h("div.stage", null, lessonBoard(view), panel), keys };
}

/** @param {Wire.LessonView} view */
function lessonBoard(view) {
  const { verdict, refutation, choices, marked, hint } = view;
  const whole = refutation ?? view.board;
  const moves = whole.place.moves.slice(0, whole.place.moves.length - hidden);
  const board = {
    ...whole,
    stones: whole.stones.filter((it) => (it.number ?? 0) <= moves.length),
    last: moves.at(-1) ?? null,
    end: null,
    forbidden: view.hides_fouls || hidden ? [] : whole.forbidden,
  };
  resetPointing(board, "lesson");
  const isAsking = !refutation && verdict !== "done";
  const takesPoint = isAsking && !choices.length && !hidden;
  return boardView(board, {
    onPoint: takesPoint ? (point) => give(point, point) : undefined,
    onIdlePoint: () => (refutation ? retry() : verdict === "done" && pointing.cursor && goOn(view)),
    mover: takesPoint ? whole.to_move : undefined,
    pending: isBusy() ? pending?.point : null,
    numbered: !isAsking && view.new_moves > 2,
    confirmsShortcuts: true,
    under: rowsLayer(view.rows, hidden ? null : whole.end),
    over: [
      takesPoint && hint && at("hinted", hint, h("circle", { r: 38 })),
      isAsking && marked && at("asked", marked, h("circle", { r: 40 }), h("text", null, "?")),
    ],
  });
}

/** @param {Wire.LessonView} view */
function positionsView({ listed, position }) {
  const pips = listed.solved.map((solved, index) => {
    const href = addressOf(listed.name, index + 1);
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      event.preventDefault();
      opened.address = "";
      location.replace(href);
    };
    const name = t(solved ? "learn.solved" : "learn.position", { n: index + 1 });
    const state = { "aria-label": name, "aria-current": index + 1 === position && "step" };
    return h("a", { href, onclick, classes: { solved }, ...state }, solved ? "✓" : index + 1);
  });
  return h("div.lesson-positions", null, pips);
}

/** @param {Wire.LessonView} view */
function taskView(view) {
  const { verdict, side, board, said, listed } = view;
  const title = headline(view);
  const isComplete = verdict === "done" && !view.next_position;
  return h(
    `div.lesson-task.${verdict ?? "asking"}`,
    null,
    title
      ? h("h3", null, title, isComplete && starsView(listed.stars))
      : [
          side &&
            h(
              "small.faint",
              null,
              sideIcon(side, board),
              " ",
              t("learn.you", { side: sideName(side, board) }),
            ),
          h("h3", null, h("span", null, explained(view.task))),
        ],
    h("p", null, said.length ? explained(...said) : hintText(view)),
  );
}

/** @param {Wire.LessonView} view */
function actionsView(view) {
  const { verdict, refutation, choices, has_hint: hasHint } = view;
  const replay =
    view.new_moves > 2 && button(t("learn.replay"), () => playOut(view), { icon: "play" });
  const hint = hasHint && button(t("hint"), () => give(null), { icon: "hint" });
  /**
   * It takes the focus as it appears, so that Enter goes on. The board keeps it for the next move.
   * @param {HTMLElement} element
   * @param {boolean} isNew
   */
  const hook = (element, isNew) => {
    if (isNew && !document.activeElement?.matches(".board")) element.focus({ preventScroll: true });
  };
  if (refutation) {
    return [replay, hint, button(t("learn.retry"), retry, { icon: "undo", primary: true, hook })];
  }
  if (verdict === "done") {
    const next = view.next_position ? "next" : view.next_lesson ? "nextLesson" : "all";
    return [replay, button(t(`learn.${next}`), () => goOn(view), { primary: true, hook })];
  }
  return [hint, choices.map((choice, at) => button(label(choice), () => give(String(at + 1))))];
}
