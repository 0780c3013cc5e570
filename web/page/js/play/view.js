// Playing a game.

import { boardView } from "../board/board.js";
import { resetPointing } from "../board/input.js";
import { at } from "../board/surface.js";
import { lazy } from "../lazy.js";
import { h } from "../core/dom.js";
import { subscribe } from "../core/subscription.js";
import { t } from "../core/language.js";
import { moveName, other } from "../core/words.js";
import { button, iconButton, revealCurrent, stepper, tabs } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { sideIcon } from "../ui/icons.js";
import { takePreview } from "../ui/line.js";
import { selectPlayer } from "../why/state.js";
import { act, askHint, game, playAt, joinGame } from "./game.js";
import { seatsView } from "./seats.js";
import { statusDetail, statusText } from "./status.js";
import { actionName, pointIn, seatName } from "./words.js";

/** @type {"game" | "why"} */
let tab = "game";

const openSetup = () => lazy.setup.use((it) => it.openSetup());

/**
 * @param {Wire.TableView} table
 * @param {boolean} reviews
 */
const studyGame = (table, reviews) => lazy.record.use((it) => it.studyGame(table, reviews));

/** @returns {import("../core/router.js").Screen} */
export function playScreen() {
  joinGame();
  const { table, pending } = game;
  if (!table) return { content: null };
  const { place } = table.board;
  const count = Math.min(game.shown ?? Infinity, place.moves.length);
  const isLive = count === place.moves.length;
  const earlier = { ...place, moves: place.moves.slice(0, count) };
  const shown = isLive ? null : subscribe("shown", { type: "show", place: earlier }, { scope: "" });
  const board = shown?.board?.board ?? table.board;
  resetPointing(board, tab);

  const canPlay = isLive && table.awaits_person;
  const isWaiting = isLive && !table.awaits_person && !table.result && table.setup.host === "human";
  const played = place.moves[board.place.moves.length];
  const why = tab === "why" ? lazy.why.get()?.whyView(board, { played, isWaiting }) : null;
  const steps = stepper(
    (to) => show({ start: 0, back: count - 1, forward: count + 1, end: Infinity }[to]),
    count === 0,
    isLive,
  );
  const panel = h(
    "section.panel",
    { "aria-label": t("view.play") },
    seatsView(table),
    tabs(
      [
        ["game", t("tab.game")],
        ["why", t("tab.why")],
      ],
      tab,
      (wanted) => (tab = wanted),
      why
        ? [h("h2.unseen", null, t("tab.why")), whyBanner(table, count), why.panel]
        : gameTab(table, count),
    ),
    h("div.panel-foot", null, steps.view, button(t("play.new"), openSetup, { icon: "plus" })),
  );
  const options = {
    ...why?.board,
    preview: takePreview() ?? why?.board.preview,
    onPoint: canPlay ? playAt : undefined,
    mover: canPlay ? board.to_move : undefined,
    pending: isLive && pending?.isStone ? pending.point : null,
    over: [why?.board.over, isLive && guides(table)],
  };
  const keys = {
    ...steps.keys,
    u: () => act({ do: "undo" }),
    h: askHint,
    n: openSetup,
    w: () => void (tab = tab === "why" ? "game" : "why"),
  };
  return { content: h("div.stage", null, boardView(board, options), panel), keys };
}

/** @param {number} count */
function show(count) {
  const all = game.table?.board.place.moves.length ?? 0;
  game.shown = count >= all ? null : Math.max(count, 0);
}

/**
 * The opening's allowed and offered points, and the hint.
 * @param {Wire.TableView} table
 */
function guides({ asked, awaits_person }) {
  const question = asked?.question;
  const isZoned = question?.ask === "stone" && !!(question.within ?? question.outside);
  const allowed = awaits_person && isZoned ? asked?.points : [];
  const hinted = game.hint && game.hint !== "asked" ? game.hint.actions.map(pointIn) : [];
  return [
    allowed?.map((point) => at("allowed", point, h("circle", { r: 13 }))),
    asked?.offered.map((point, index) =>
      at("offered", point, h("circle", { r: 40 }), h("text", null, index + 1)),
    ),
    hinted.map((point) => point && at("hinted", point, h("circle", { r: 38 }))),
  ];
}

/**
 * A button that shows the position before a computer's last move, with its reasons.
 * @param {Wire.TableView} table
 */
function whyButton({ board, seats }) {
  const { moves } = board.place;
  const movers = [other(board.to_move), board.to_move].map(
    (side) => seats.find((seat) => seat.side === side)?.sitter ?? "human",
  );
  const ago = movers.findIndex((sitter) => sitter !== "human");
  const index = moves.length - 1 - ago;
  if (ago < 0 || index < 0 || moves[index] === "pass") return null;
  const explain = () => {
    selectPlayer(movers[ago]);
    show(index);
    tab = "why";
  };
  return button(t("play.why", { point: moves[index] }), explain, { icon: "why" });
}

/**
 * @param {Wire.TableView} table
 * @param {number} count
 */
function whyBanner(table, count) {
  const played = table.board.place.moves[count];
  return h(
    "div.banner",
    null,
    played
      ? [
          h("span", null, t("play.before", { n: count + 1, move: moveName(played) })),
          button(t("play.return"), () => show(Infinity)),
        ]
      : [h("span", null, statusText(table)), whyButton(table)],
  );
}

/**
 * @param {Wire.TableView} table
 * @param {number} count
 */
function gameTab(table, count) {
  const { result, asked, awaits_person, paused } = table;
  const isWatched = table.seats.every((seat) => seat.sitter !== "human");
  const hasMoves = table.board.place.moves.length > 0;
  const choices = (awaits_person && asked?.actions) || [];
  return [
    h(
      "div.status",
      { classes: { over: !!result } },
      h("h2", null, statusText(table)),
      h("p", null, statusDetail(table)),
      h(
        "div.row",
        null,
        choices.map((action) => button(actionName(action), () => act({ do: "choose", action }))),
        result && [
          button(t("play.rematch"), () => act({ do: "rematch" }), { primary: true }),
          hasMoves && button(t("play.review"), () => studyGame(table, true), { icon: "graph" }),
        ],
      ),
    ),
    h(
      "div.row.actions",
      null,
      button(t("play.undo"), () => act({ do: "undo" }), {
        icon: "undo",
        disabled: !table.can_undo,
      }),
      table.can_redo && iconButton("redo", t("play.redo"), () => act({ do: "redo" })),
      isWatched
        ? button(
            t(paused ? "play.resume" : "play.pause"),
            () => act({ do: "pause", paused: !paused }),
            {
              icon: paused ? "play" : "pause",
              disabled: !!result,
            },
          )
        : [
            button(t("hint"), askHint, { icon: "hint", disabled: !awaits_person }),
            button(t("play.resign"), confirmResign, {
              icon: "flag",
              disabled: !!result || !table.steps,
            }),
          ],
      table.can_pass && button(t("play.pass"), () => act({ do: "play", move: "pass" })),
    ),
    movesView(table, count),
    hasMoves &&
      h(
        "div.row.actions",
        null,
        whyButton(table),
        button(t("play.study"), () => studyGame(table, false)),
      ),
  ];
}

function confirmResign() {
  const resign = () => {
    act({ do: "resign" });
    closeDialog();
  };
  openDialog("play.resignAsk", () =>
    h(
      "div.row.actions",
      null,
      button(t("play.playOn"), closeDialog, { autofocus: true }),
      button(t("play.resign"), resign, { primary: true }),
    ),
  );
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
  const emptyState = !moves.length && table.awaits_person && h("p.empty", null, t("play.begin"));
  return h(
    "div.moves",
    { hook: revealCurrent },
    choices,
    h("div.move-grid", null, items),
    emptyState,
  );
}
