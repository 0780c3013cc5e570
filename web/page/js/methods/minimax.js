// Minimax step by step. The session runs the search; this asks it for one step at a time.

import { boardView } from "../board/board.js";
import { resetPointing } from "../board/input.js";
import { at } from "../board/surface.js";
import { emptyPlace } from "../core/catalogue.js";
import { h, redraw } from "../core/dom.js";
import { label, language, sentences, t } from "../core/language.js";
import { announceText } from "../core/notice.js";
import { subscribe } from "../core/subscription.js";
import { moveName, other, refusalText, sideName } from "../core/words.js";
import { REPEATS, button, iconButton, numbers, radios, select, spinner } from "../ui/controls.js";
import { sideIcon } from "../ui/icons.js";
import {
  boardFields,
  exhibits,
  methodPanel,
  readAddress,
  withMove,
  withoutLastMove,
  writeAddress,
} from "./frame.js";
import { outlineView } from "./outline.js";
import { stackView } from "./stack.js";

/** @typedef {(frame: Wire.Frame) => number | null} Jump */

const PRUNINGS = /** @type {const} */ (["none", "alpha-beta", "full"]);
/** Past the last step of any search. */
const END = 2 ** 31;
const PLAY_MS = 700;

const search = {
  /** @type {Wire.Place | null} */
  place: null,
  query: "",
  /** @type {number | null} */
  iq: null,
  /** @type {(typeof PRUNINGS)[number]} */
  pruning: "none",
  /** @type {Wire.Point[]} */
  only: [],
  step: 0,
  /** @type {"stones" | "cells" | null} What a click on the board sets up. */
  tool: null,
};

/** @type {Jump[]} Each waits for the frame that it starts from. */
let jumps = [];
let player = 0;

/** @satisfies {Record<string, Jump>} */
const JUMPS = {
  start: () => 0,
  back: ({ step }) => (step > 0 ? step - 1 : null),
  forward: ({ step, last_step }) => (step < last_step ? step + 1 : null),
  end: ({ last_step }) => last_step,
  over: (frame) => frame.over,
  backOver: (frame) => frame.back_over,
  out: (frame) => frame.out,
  nextCut: (frame) => frame.next_cut,
  previousCut: (frame) => frame.previous_cut,
};

/**
 * @param {Wire.Place} place
 * @param {Wire.Point[]} only
 */
function startAt(place, only) {
  Object.assign(search, { place, only, iq: null, tool: null });
  goTo(0);
}

/** @param {number} step */
function goTo(step) {
  pause();
  jumps = [];
  search.step = step;
}

/** @param {keyof typeof JUMPS} name */
function jump(name) {
  pause();
  // A held key must not run on after it is let go.
  if (jumps.length < 8) jumps.push(JUMPS[name]);
}

function pause() {
  clearInterval(player);
  player = 0;
}

function playOrPause() {
  if (player) return pause();
  player = setInterval(() => {
    if (document.querySelector(".search-stack")) jumps = [JUMPS.forward];
    else pause();
    redraw();
  }, PLAY_MS);
}

/**
 * @param {Wire.Place} place
 * @param {URLSearchParams} fields
 */
function readSearch(place, fields) {
  startAt(place, fields.get("only")?.split(",").filter(Boolean) ?? []);
  const iq = fields.get("iq") ?? "";
  search.iq = /^\d{1,9}$/.test(iq) ? Number(iq) : null;
  search.pruning = PRUNINGS.find((it) => it === fields.get("pruning")) ?? "none";
  search.step = Math.min(Math.max(Math.trunc(Number(fields.get("step"))) || 0, 0), END);
}

/** @param {string} link */
function addressOf(link) {
  const { iq, pruning, only, step } = search;
  const fields = Object.entries({ iq, pruning, only: only.join(), step }).filter((it) => it[1]);
  return [link, ...fields.map((field) => field.join("="))].join("&");
}

/**
 * @param {string} query
 * @returns {import("../core/router.js").Screen | undefined}
 */
export function minimaxScreen(query) {
  const examples = exhibits()?.examples;
  const waiting = readAddress("minimax", search, query, readSearch);
  if (waiting || !examples) return waiting;
  const place = (search.place ??= examples[0].place);
  const shown = subscribe("root", { type: "show", place }, { scope: place.variant });
  const root = shown.board?.board;
  if (shown.board && shown.isDone && !shown.refused) {
    writeAddress("minimax", search, addressOf(shown.board.link));
  }
  if (search.tool || shown.refused) return setUpScreen(place, root, shown.refused?.refusal);
  if (!root) return undefined;

  const { iq, pruning, only, step } = search;
  const replies = subscribe(
    "step",
    { type: "step", place, iq, pruning, only, step },
    { lane: "step", scope: [place, iq, pruning, only] },
  );
  const frame = replies.frame?.frame;
  if (frame && replies.isDone && jumps.length) {
    search.step = jumps.shift()?.(frame) ?? frame.step;
    if (search.step >= frame.last_step) pause();
    redraw();
  }
  const board = frame?.board ?? root;
  resetPointing(board, "minimax");
  const problem = replies.refused && h("p.problem", null, refusalText(replies.refused.refusal));
  const content = [
    settingsView(examples, place, frame),
    problem ?? (frame ? stepView(frame, root) : h("p.empty.delayed", null, spinner())),
  ];
  const aside = [
    boardView(board, { numbered: !!frame, under: cellsLayer(board) }),
    frame && h("div.search-outline", null, outlineView(frame, goTo), countsView(frame)),
  ];
  return {
    content: h(
      "div.stage.method.stepping",
      null,
      h("div.aside", null, aside),
      methodPanel("minimax", content, frame && controlsView(frame)),
    ),
    keys: {
      Home: () => jump("start"),
      End: () => jump("end"),
      ArrowLeft: () => jump("back"),
      ArrowRight: () => jump("forward"),
      ArrowDown: () => jump("over"),
      ArrowUp: () => jump("backOver"),
      o: () => jump("out"),
      c: () => jump("nextCut"),
      x: () => jump("previousCut"),
      p: playOrPause,
      a: () => change({ pruning: PRUNINGS[(PRUNINGS.indexOf(pruning) + 1) % 3] }, frame),
    },
  };
}

/**
 * At the end of a search it stays at the end, so that one search can be compared with the next.
 * @param {Partial<typeof search>} settings
 * @param {Wire.Frame | undefined} frame
 */
function change(settings, frame) {
  Object.assign(search, settings);
  goTo(search.step >= (frame?.last_step ?? END) ? END : 0);
}

/** @param {Wire.Board} board */
function cellsLayer(board) {
  const free = search.only.filter((point) => !board.stones.some((it) => it.point === point));
  return free.map((point) => at("picked", point, h("circle", { r: 30 })));
}

/**
 * @param {Wire.Example[]} examples
 * @param {Wire.Place} place
 * @param {Wire.Frame | undefined} frame
 */
function settingsView(examples, place, frame) {
  const subject = JSON.stringify([place, search.only]);
  const chosen = examples.findIndex((it) => JSON.stringify([it.place, it.only]) === subject);
  /** @type {[number, string][]} */
  const titles = examples.map((it, index) => [index, label(it.title)]);
  if (chosen < 0) titles.push([-1, t("methods.own")]);
  /** @param {number} index */
  const choose = (index) => index >= 0 && startAt(examples[index].place, examples[index].only);
  const iq = frame?.iq ?? search.iq ?? 9;
  return h(
    "div.search-settings",
    null,
    h(
      "div.fields",
      null,
      select(t("methods.position"), titles, chosen, choose),
      select(t("methods.iq"), numbers(1, 9), iq, (iq) => change({ iq }, frame)),
      button(t("methods.setUp"), () => (search.tool = "stones"), { icon: "pen" }),
    ),
    radios(
      "segments",
      t("methods.pruning"),
      PRUNINGS.map((it) => [it, t(`methods.pruning.${it}`)]),
      search.pruning,
      (pruning) => change({ pruning }, frame),
    ),
  );
}

/**
 * @param {Wire.Frame} frame
 * @param {Wire.Board} root
 */
function stepView(frame, root) {
  const sides = /** @type {const} */ ([root.to_move, other(root.to_move)]);
  const [max, min] = sides.map((side) => sideName(side, root));
  const moves = frame.stack
    .slice(1)
    .map(({ move }, ply) => h("li", null, sideIcon(sides[ply % 2], root), moveName(move)));
  return [
    h(
      "div.search-story",
      null,
      h("p", { hook: announceText }, sentences(...frame.words)),
      h(
        "ol",
        { "aria-label": t("methods.stack") },
        h("li.faint", null, t("methods.stack")),
        moves.length ? moves : h("li.faint", null, t("methods.sides", { max, min })),
      ),
    ),
    stackView(frame, search.pruning !== "none", goTo),
    h(
      "p.faint.search-help",
      null,
      t(`methods.about.${search.pruning}`),
      " ",
      h("span.keyed", null, t("methods.keys")),
    ),
  ];
}

/** @param {Wire.Frame} frame */
function countsView({ visited, nodes, saved, plain_nodes }) {
  /**
   * @param {string} name
   * @param {number} count
   * @param {number} all
   */
  const figure = (name, count, all) => {
    const [n, of] = [count, all].map((it) => it.toLocaleString(language));
    return h("p", null, h("span.faint", null, name), h("b", null, n), h("small", null, `/ ${of}`));
  };
  return h(
    "div.search-counts",
    null,
    figure(t("methods.visited"), visited, nodes),
    search.pruning !== "none" &&
      (saved === null || plain_nodes === null
        ? h("p.faint", null, t("methods.plainTooLarge"))
        : figure(t("methods.saved"), saved, plain_nodes)),
  );
}

/** @param {Wire.Frame} frame */
function controlsView(frame) {
  /** @param {keyof typeof JUMPS} name */
  const state = (name) => {
    const isIdle = [null, frame.step].includes(JUMPS[name](frame));
    return { ...REPEATS, "aria-disabled": isIdle };
  };
  const steps = /** @type {const} */ (["start", "back", "forward", "end"]).map((name) =>
    iconButton(name, t(`methods.go.${name}`), () => jump(name), state(name)),
  );
  const play = player ? "pause" : "play";
  steps.splice(2, 0, iconButton(play, t(`methods.go.${play}`), playOrPause));
  const leaps = /** @type {const} */ (["over", "out", "nextCut"]).map((name) =>
    button(t(`methods.go.${name}`), () => jump(name), state(name)),
  );
  const slider = h("input", {
    type: "range",
    "aria-label": t("methods.step"),
    max: frame.last_step,
    value: Math.min(search.step, frame.last_step),
    key: frame.last_step,
    /** @param {{ target: HTMLInputElement }} event */
    oninput: ({ target }) => goTo(Number(target.value)),
  });
  return [h("div.stepper", null, steps), slider, h("div.row.leaps", null, leaps)];
}

/**
 * @param {Wire.Place} place
 * @param {Wire.Board | undefined} board
 * @param {Wire.Refusal | undefined} refusal
 * @returns {import("../core/router.js").Screen}
 */
function setUpScreen(place, board, refusal) {
  const tool = search.tool ?? "stones";
  /** @param {Wire.Place} place */
  const restart = (place, only = search.only) => {
    startAt(
      place,
      only.filter((point) => !place.moves.includes(point)),
    );
    search.tool = tool;
  };
  /** @param {Wire.Point} point */
  const onPoint = (point) => {
    const { only } = search;
    const now = search.place ?? place;
    if (!board || board.stones.some((it) => it.point === point)) return;
    if (tool === "stones") restart(withMove(now, board, point));
    else restart(now, only.includes(point) ? only.filter((it) => it !== point) : [...only, point]);
  };
  const tools = /** @type {const} */ (["stones", "cells"]);
  const content = [
    radios(
      "segments",
      t("methods.setUp"),
      tools.map((it) => [it, t(`methods.tool.${it}`)]),
      tool,
      (tool) => (search.tool = tool),
    ),
    h("p.faint", null, t(`methods.tool.${tool}.about`)),
    refusal && h("p.problem", null, refusalText(refusal)),
    boardFields(place, (place) => restart(place, [])),
  ];
  const foot = [
    button(t("play.undo"), () => restart(withoutLastMove(search.place ?? place)), {
      ...REPEATS,
      icon: "undo",
      "aria-disabled": !place.moves.length,
    }),
    button(t("methods.clear"), () => restart(emptyPlace(place.variant), [])),
    h("span.gap"),
    button(t("methods.search"), () => (search.tool = null), { primary: true, disabled: !!refusal }),
  ];
  if (board) resetPointing(board, "set-up");
  const mover = tool === "stones" && !board?.end ? board?.to_move : undefined;
  const picture = board
    ? boardView(board, { onPoint, mover, under: cellsLayer(board) })
    : h("div.no-board");
  return {
    content: h(
      "div.stage.method",
      { key: "set-up" },
      picture,
      methodPanel("minimax", content, foot),
    ),
    onEscape: () => (search.tool = null),
  };
}
