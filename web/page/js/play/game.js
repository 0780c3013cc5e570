// The game at the table. The tab keeps a bookmark and any unconfirmed move, so neither a reload
// nor a lost connection costs a move.

import { catalogue, emptyPlace } from "../core/catalogue.js";
import { t } from "../core/language.js";
import { expectReply, connection, send } from "../core/connection.js";
import { readStored, store } from "../core/storage.js";
import { announce, announceLastMove, notify, notifyRefusal, sound } from "../core/notice.js";
import { resultText } from "../core/words.js";
import { askedText, hintText } from "./words.js";

/** @typedef {{ point: Wire.Point, after: number, isStone: boolean }} Pending */

export const game = {
  /** @type {Wire.TableView | null} */
  table: null,
  /** When the table's clocks were read. */
  readAt: 0,
  /** @type {Pending | null} */
  pending: readStored("tab", "pending"),
  /** @type {number | null} How many moves are shown, when looking back. */
  shown: null,
  /** @type {Extract<Wire.Event, { type: "hint" }> | "asked" | null} */
  hint: null,
};

/** The connection that has our game. */
let session = 0;
let dropHint = () => {};

/** @returns {Wire.GameSetup} */
function usualSetup() {
  const { games, methods } = catalogue();
  const guest = `${methods[0].method}:${methods[0].usual}`;
  const start = emptyPlace(games[0].variant);
  return { start, host: "human", guest, host_side: "black", opening: "free", clock: null };
}

/** Seats this connection: at the tab's game, or else at a new one like the last. */
export function joinGame() {
  if (!connection.isOpen || session === connection.session) return;
  session = connection.session;
  game.hint = null;
  /** @type {Wire.Bookmark | null} */
  const bookmark = game.table?.bookmark ?? readStored("tab", "bookmark");
  if (!bookmark) return beginLikeLast();
  send({ type: "resume", bookmark }, (event) => {
    onReply(event);
    if (event.type !== "table") beginLikeLast();
    else if (game.pending) sendPending(game.pending);
  });
}

export const hasGame = () => !!(game.table ?? readStored("tab", "bookmark"));

function beginLikeLast() {
  setPending(null);
  send(
    { type: "new-game", setup: { ...usualSetup(), ...readStored("browser", "setup") } },
    (event) => {
      if (event.type === "table") onReply(event);
      else begin(usualSetup());
    },
  );
}

/** @param {Wire.GameSetup} setup */
export function begin(setup) {
  switchGame({ type: "new-game", setup });
  const start = emptyPlace(setup.start.variant);
  if (setup.host === "human") store("browser", "setup", { ...setup, start });
}

/** @param {string} name A saved game's. */
export function resume(name) {
  const earlier = { wins: 0, losses: 0, draws: 0 };
  switchGame({ type: "resume", bookmark: { name, record: null, earlier } });
}

/** @param {Wire.Request} request */
function switchGame(request) {
  if (!connection.isOpen) return;
  session = connection.session;
  setPending(null);
  game.shown = null;
  send(request, (event) => {
    onReply(event);
    if (!game.table) beginLikeLast();
  });
}

/** @param {Wire.Deed} deed */
export function act(deed) {
  if (!game.table || game.pending) return;
  game.shown = null;
  send({ type: "act", deed, after: game.table.steps }, onReply);
}

/**
 * The stone shows at once, and the table has the last word.
 * @param {Wire.Point} point
 */
export function playAt(point) {
  const { table } = game;
  if (!table?.awaits_person || game.pending) return;
  const { asked, board } = table;
  const isRefused = asked
    ? !asked.points.includes(point)
    : [...board.stones, ...board.forbidden].some((it) => it.point === point);
  const pending = {
    point,
    after: table.steps,
    isStone: !isRefused && asked?.question.ask !== "offer",
  };
  setPending(pending);
  if (pending.isStone) sound("stone");
  sendPending(pending);
}

/** @param {Pending} pending */
function sendPending({ point, after }) {
  send({ type: "act", deed: { do: "play", move: point }, after }, (event) => {
    onReply(event);
    setPending(null);
  });
  if (connection.isOpen) expectReply();
}

/** @param {Pending | null} pending */
function setPending(pending) {
  store("tab", "pending", (game.pending = pending));
}

export function askHint() {
  if (!game.table?.awaits_person || !connection.isOpen) return;
  game.hint = "asked";
  game.shown = null;
  dropHint = send({ type: "hint" }, (event) => {
    notifyRefusal(event);
    game.hint = event.type === "hint" ? event : null;
    if (game.hint) announce(hintText(game.hint));
  });
}

/** @param {Wire.Event} event */
export function onReply(event) {
  notifyRefusal(event);
  if (event.type !== "table") return;
  const [before, { table }] = [game.table, event];
  if (game.hint === "asked") send({ type: "stop", lane: "hint" });
  dropHint();
  Object.assign(game, { table, readAt: performance.now(), hint: null });
  store("tab", "bookmark", table.bookmark);
  if (table.trouble) notify(t("refusal.storage", { message: table.trouble }));
  if (before && before.steps !== table.steps) announceChanges(table, before);
}

/**
 * @param {Wire.TableView} table
 * @param {Wire.TableView} before
 */
function announceChanges(table, before) {
  const { board, result, seats } = table;
  const gain = board.stones.length - before.board.stones.length;
  if (gain || board.last !== before.board.last) announceLastMove(board);
  if (gain > 0 && !game.pending) sound("stone");
  if (table.asked && table.awaits_person) announce(askedText(table.asked.question, board));
  if (result && !before.result) {
    announce(resultText(board, result));
    const winner = seats.find((seat) => seat.side === result.winner);
    sound(winner?.sitter === "human" ? "win" : "loss");
  }
}
