// The Play view.

import { boardView } from "../board/board.js";
import { resetPointing } from "../board/input.js";
import { at, stone } from "../board/surface.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { notify } from "../core/notice.js";
import { subscribe } from "../core/subscription.js";
import { explained } from "../core/terms.js";
import { moveName, other } from "../core/words.js";
import { lazy } from "../lazy.js";
import { button, revealCurrent, stepper, tabs } from "../ui/controls.js";
import { sideIcon } from "../ui/icons.js";
import { takePreview } from "../ui/line.js";
import { why } from "../why/state.js";
import { actionsView } from "./actions.js";
import { act, askHint, awaitsPerson, game, isJoined, joinGame, playAt } from "./game.js";
import { pendingStone } from "./queue.js";
import { seatsView } from "./seats.js";
import { choiceButtons, detail, headline, moveNowButton, pastText, ratingNote } from "./status.js";
import { actionName, pointIn, seatName } from "./words.js";

/** @typedef {import("../core/subscription.js").Replies} Replies */

/** No opening rule governs a move after the fifth. */
const OPENING_MOVES = 5;

/** @type {"game" | "why"} */
let tab = "game";
/** The game that `tab` was chosen in. Another opens on the Game tab. */
let tabGame = "";
/** A new warning of the coach's opens the Game tab too. */
let wasWarned = false;

/**
 * The Game tab always opens on the present position.
 * @param {"game" | "why"} wanted
 */
function setTab(wanted) {
  tab = wanted;
  if (wanted === "game") game.shown = null;
}

const openSetup = () => lazy.setup.use((it) => it.openSetup());

/**
 * @param {Wire.TableView} table
 * @param {boolean} reviews
 */
const studyGame = (table, reviews) => lazy.record.use((it) => it.studyGame(table, reviews));

/** @returns {import("../core/router.js").Screen} */
export function playScreen() {
  joinGame();
  const { table } = game;
  if (!table) return { content: null };
  if (tabGame !== table.game) tab = "game";
  tabGame = table.game;
  if (table.warning && !wasWarned) setTab("game");
  wasWarned = !!table.warning;
  // The coach's module is fetched before it is needed.
  const coachModule = table.setup.coach ? lazy.coach.get() : undefined;
  const warning = game.shown === null ? table.warning : null;
  const coach = warning ? coachModule?.coachParts(warning) : undefined;
  const count = game.shown ?? table.board.place.moves.length;
  const isLive = game.shown === null;
  const board = isLive ? table.board : boardAfter(table.board, count);
  resetPointing(board, tab);

  const hint = subscribe("hint", game.wantsHint && isJoined() ? { type: "hint" } : null, {
    lane: "hint",
    scope: [game.wantsHint, table.game, table.steps],
  });
  const reasons = tab === "why" ? whyParts(table, board) : null;
  const steps = stepper(step, count === 0, isLive);
  const panel = h(
    "section.panel.play",
    { "aria-label": t("view.play") },
    seatsView(table),
    h(
      "div.below-seats",
      null,
      tabs(
        [
          ["game", t("tab.game")],
          ["why", t("tab.why")],
        ],
        tab,
        setTab,
        tab === "why"
          ? [h("h2.unseen", null, t("tab.why")), whyBanner(table), reasons?.panel]
          : gameTab(table, count, hint, coach),
      ),
      h("div.panel-foot", null, steps.view, button(t("play.new"), openSetup, { icon: "plus" })),
    ),
  );

  const wantsButton = isLive && awaitsPerson() && table.asked?.points.length === 0;
  const canPlay = isLive && awaitsPerson() && !wantsButton;
  const options = {
    ...reasons?.board,
    preview: takePreview() ?? coach?.preview ?? reasons?.board.preview,
    onPoint: canPlay ? playAt : undefined,
    onIdlePoint: () => (wantsButton ? notify(t("ask.buttons")) : show(Infinity)),
    mover: canPlay ? board.to_move : undefined,
    isPast: !isLive,
    pending: isLive ? pendingStone() : null,
    over: [reasons?.board.over, isLive && guides(table, hint.hint?.actions ?? []), coach?.marks],
  };
  const keys = {
    ...steps.keys,
    u: () => act({ do: "undo" }),
    h() {
      setTab("game");
      askHint();
    },
    n: openSetup,
    w: () => setTab(tab === "why" ? "game" : "why"),
  };
  return { content: h("div.stage.play", null, boardView(board, options), panel), keys };
}

/** @param {"start" | "back" | "forward" | "end"} to */
function step(to) {
  const count = game.shown ?? game.table?.board.place.moves.length ?? 0;
  show({ start: 0, back: count - 1, forward: count + 1, end: Infinity }[to]);
}

/** @param {number} count */
function show(count) {
  const all = game.table?.board.place.moves.length ?? 0;
  const shown = Math.max(count, 0);
  game.shown = shown >= all ? null : shown;
}

/**
 * An earlier position. Its stones are known at once, and the session adds its forbidden points.
 * @param {Wire.Board} board
 * @param {number} count
 * @returns {Wire.Board}
 */
function boardAfter(board, count) {
  const { moves, first } = board.place;
  const place = { ...board.place, moves: moves.slice(0, count) };
  const later = new Set(moves.slice(count));
  return {
    ...board,
    place,
    stones: board.stones.filter((it) => !later.has(it.point)),
    last: moves[count - 1] ?? null,
    to_move: count % 2 ? other(first) : first,
    forbidden: subscribe("shown", { type: "show", place }).board?.board.forbidden ?? [],
    end: null,
  };
}

/**
 * @param {Wire.TableView} table
 * @param {Wire.Board} board
 */
function whyParts(table, board) {
  const ply = game.shown;
  const { moves } = table.board.place;
  const hasPerson = table.seats.some((seat) => seat.sitter === "human");
  const recall = subscribe("recall", ply !== null && isJoined() ? { type: "recall", ply } : null, {
    scope: [table.game, ply, ply !== null && moves.slice(0, ply + 1)],
  });
  const isOpening = table.setup.opening !== "free" && board.place.moves.length < OPENING_MOVES;
  return lazy.why.get()?.whyView(board, {
    played: ply === null ? null : moves[ply],
    recall: ply === null ? null : recall,
    isWaiting: ply === null && hasPerson && !table.awaits_person && !table.result,
    isOpening: ply === null ? !!table.asked : isOpening,
  });
}

/**
 * The opening's allowed and offered points, and the hint.
 * @param {Wire.TableView} table
 * @param {Wire.Action[]} hinted
 */
function guides({ asked, awaits_person, board }, hinted) {
  const question = asked?.question;
  const isZoned = question?.ask === "stone" && !!(question.within ?? question.outside);
  const allowed = awaits_person && isZoned ? asked?.points : [];
  const placed = hinted.filter((action) => action === pointIn(action));
  return [
    allowed?.map((point) => at("allowed", point, h("circle", { r: 13 }))),
    asked?.offered.map((point, index) =>
      at("offered", point, h("circle", { r: 40 }), h("text", null, index + 1)),
    ),
    hinted.map(pointIn).map((point) => point && at("hinted", point, h("circle", { r: 38 }))),
    placed.length > 1 &&
      placed.map((point, index) => {
        const side = index % 2 ? other(board.to_move) : board.to_move;
        return stone(board, point, side, { label: board.stones.length + index + 1, ghost: true });
      }),
  ];
}

/**
 * A button that shows the position before a computer's last move, with its reasons.
 * @param {Wire.TableView} table
 */
function whyButton({ board, last_computer_ply: ply }) {
  if (ply === null) return null;
  const explain = () => {
    why.showsMover = true;
    setTab("why");
    show(ply);
  };
  const text = t("play.why", { point: moveName(board.place.moves[ply]) });
  return button(text, explain, { key: "why", icon: "why" });
}

const returnButton = () => button(t("play.return"), () => show(Infinity), { primary: true });

/** @param {Wire.TableView} table */
function whyBanner(table) {
  if (game.shown === null) {
    return [
      h(
        "div.banner",
        null,
        h("span", null, headline(table)),
        moveNowButton(table) ?? whyButton(table),
      ),
      h("div.row.actions", null, choiceButtons(table)),
    ];
  }
  const { title, warning } = pastText(table, game.shown);
  const isTimed = table.seats.some((seat) => seat.ticking);
  return h(
    "div.banner",
    null,
    h("span", null, title, isTimed && warning && h("small.problem", null, warning)),
    returnButton(),
  );
}

/**
 * @param {Wire.TableView} table
 * @param {number} count
 * @param {Replies} hint
 * @param {ReturnType<typeof import("./coach.js").coachParts>} [coach]
 */
function gameTab(table, count, hint, coach) {
  const { result } = table;
  const hasMoves = table.board.place.moves.length > 0;
  const past = game.shown !== null && pastText(table, count);
  const answers = [
    ...choiceButtons(table),
    ...(coach?.answers ?? []),
    moveNowButton(table),
    result && button(t("play.rematch"), () => act({ do: "rematch" }), { primary: true }),
    result && hasMoves && button(t("play.review"), () => studyGame(table, true), { icon: "graph" }),
  ].filter(Boolean);
  const isWhyOnTop = !past && answers.length === 0;
  return [
    h(
      "div.status",
      { classes: { over: !!result || !!past || !!coach } },
      h("h2", null, past ? past.title : headline(table)),
      h("p", null, past ? past.warning : (coach?.detail ?? detail(table, hint))),
      h("div.row.answers", null, past ? returnButton() : isWhyOnTop ? whyButton(table) : answers),
    ),
    actionsView(table),
    ratingNote(table),
    table.unsaved && h("p.problem", { role: "alert" }, t("play.unsaved")),
    movesView(table, count),
    hasMoves &&
      h(
        "div.row.actions",
        null,
        !isWhyOnTop && whyButton(table),
        button(t("play.study"), () => studyGame(table, false)),
      ),
  ];
}

/**
 * @param {Wire.TableView} table
 * @param {number} count
 */
function movesView(table, count) {
  const { board } = table;
  const { moves, first } = board.place;
  const items = moves.map((move, index) =>
    h(
      "button.move",
      { "aria-current": index + 1 === count, "data-id": index, onclick: () => show(index + 1) },
      h("small", null, index + 1),
      sideIcon(index % 2 ? other(first) : first, board),
      moveName(move),
    ),
  );
  const choices = table.choices.map(({ seat, action }) =>
    h("p.faint", null, `${seatName(table, seat)}: ${actionName(action)}`),
  );
  const isAhead = !table.begun && table.awaits_person && table.asked?.points.length !== 0;
  return h(
    "div.moves",
    { hook: revealCurrent },
    choices,
    table.choice_reasons.length > 0 && h("div.faint", null, explained(...table.choice_reasons)),
    h("div.move-grid", null, items),
    isAhead && h("p.empty", null, t(table.setup.clock ? "play.beginTimed" : "play.begin")),
  );
}
