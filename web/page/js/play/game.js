// The game that this tab has joined. The tab stores a bookmark, with which a new connection
// joins the same game.

import { defaultSetup, emptyPlace } from "../core/catalogue.js";
import { connection, expectReply, isCurrent, send } from "../core/connection.js";
import { sentences, t } from "../core/language.js";
import {
  announce,
  announceLastMove,
  notify,
  notifyRefusal,
  requireConnection,
  sound,
} from "../core/notice.js";
import { readStored, store } from "../core/storage.js";
import { resultText } from "../core/words.js";
import { selectPlayer } from "../why/state.js";
import { clearQueue, pendingStone, queue, stillApplies, storeQueue } from "./queue.js";
import { askedText } from "./words.js";

export const game = {
  /** @type {Wire.TableView | null} */
  table: null,
  /** When the table's clocks were read. */
  readAt: 0,
  /** @type {number | null} How many moves are shown, when looking back. */
  shown: null,
  /** Whether the person has asked for a hint at this step. */
  wantsHint: false,
};

/** The last session that was asked to join a game. */
let askedIn = 0;
/** The last session that has joined one. */
let joinedIn = 0;
/** The session that is answering the queue's first command. */
let sendingIn = 0;
/** @type {Wire.TableView | undefined} */
let preview;

/** Whether requests about the game can be answered. */
export const isJoined = () => isCurrent(joinedIn);

/** A new tab takes over a game that could not be saved, since the browser has its only copy. */
const storedBookmark = () => readStored("tab", "bookmark") ?? readStored("browser", "unsaved");

export const hasGame = () => !!(game.table ?? storedBookmark());

/**
 * Shows the board of a first visit before there is a session. A move on it waits in the queue.
 * @param {Wire.TableView} table
 */
export function showPreview(table) {
  game.table = preview = table;
}

/** Joins this connection to the tab's game, or else to a new one like the last. */
export function joinGame() {
  if (!connection.isOpen || askedIn === connection.session) return;
  /** @type {Wire.Bookmark | null} */
  const bookmark = game.table?.bookmark ?? storedBookmark();
  if (bookmark) join({ type: "resume", bookmark }, beginLikeLast);
  else beginLikeLast();
}

/**
 * @param {Wire.Request} request
 * @param {(event: Wire.Event) => void} onRefused
 */
function join(request, onRefused) {
  askedIn = connection.session;
  joinedIn = 0;
  send(request, (event) => {
    if (event.type !== "table") return onRefused(event);
    joinedIn = connection.session;
    onReply(event);
    sendNext();
  });
}

function beginLikeLast() {
  if (game.table !== preview) clearQueue();
  const chosen = readStored("browser", "setup");
  const setup = { ...defaultSetup(), auto: !chosen, ...chosen };
  join({ type: "new-game", setup }, () =>
    join({ type: "new-game", setup: defaultSetup() }, notifyRefusal),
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
  if (!requireConnection()) return;
  clearQueue();
  game.shown = null;
  join(request, (event) => {
    notifyRefusal(event);
    askedIn = 0;
    joinGame();
  });
}

/**
 * Queues a command, and sends it as soon as it can be sent.
 * @param {Wire.GameCommand} command
 */
export function act(command, isStone = false) {
  const { table } = game;
  if (!table) return;
  const repeats = queue.at(-1)?.command.do === command.do;
  if (repeats && !["undo", "redo", "pause"].includes(command.do)) return;
  game.shown = null;
  game.wantsHint = false;
  // Any notice was about the step before.
  notify("");
  queue.push({
    command,
    game: table.game,
    after: queue.length ? undefined : table.steps,
    resigner: table.resigner,
    isStone,
    interrupts: queue.length > 0 || !table.awaits_person,
  });
  storeQueue();
  sendNext();
}

/** Whether the table that is shown waits for a step of the person's. */
export const awaitsPerson = () => !!game.table?.awaits_person && queue.length === 0;

/**
 * The stone is drawn optimistically, before the session confirms it.
 * @param {Wire.Point} point
 */
export function playAt(point) {
  if (!game.table || !awaitsPerson()) return;
  const { asked, board } = game.table;
  const isLegal = asked
    ? asked.points.includes(point)
    : ![...board.stones, ...board.forbidden].some((it) => it.point === point);
  const isStone = isLegal && asked?.question.ask !== "offer";
  if (isStone) sound("stone");
  act({ do: "play", move: point }, isStone);
}

/** Sends the queue's first command. One is in flight at a time. */
function sendNext() {
  const [next] = queue;
  if (!next || !game.table || !isJoined() || isCurrent(sendingIn)) return;
  sendingIn = connection.session;
  next.after ??= game.table.steps;
  const sent = { ...next };
  next.mayHaveActed = true;
  storeQueue();
  send({ type: "act", deed: sent.command, game: sent.game, after: next.after }, (event) => {
    sendingIn = 0;
    onReply(event);
    if (queue[0] === next) queue.shift();
    if (event.type === "refused" && event.refusal.cause === "stale") onStale(sent);
    storeQueue();
    sendNext();
  });
  expectReply();
}

/** @param {import("./queue.js").Queued} sent */
function onStale(sent) {
  if (game.table && stillApplies(sent, game.table)) {
    queue.unshift({ ...sent, after: undefined });
  } else if (!sent.mayHaveActed && sent.command.do !== "move-now") {
    clearQueue();
    notify(t("play.stale"));
  }
}

export function askHint() {
  if (!awaitsPerson()) return;
  game.wantsHint = true;
  game.shown = null;
}

/** @param {Wire.Event} event */
export function onReply(event) {
  notifyRefusal(event);
  if (event.type !== "table") return;
  const before = game.table;
  const { table } = event;
  game.table = table;
  game.readAt = performance.now();
  store("tab", "bookmark", table.bookmark);
  if (table.unsaved || readStored("browser", "unsaved")?.game === (before ?? table).game) {
    store("browser", "unsaved", table.unsaved ? table.bookmark : null);
  }
  if (table.trouble_phrase) notify(sentences(table.trouble_phrase));

  const isOtherGame = !before || before.game !== table.game;
  if (isOtherGame) table.seats.forEach((seat) => selectPlayer(seat.sitter));
  if (isOtherGame || (game.shown ?? 0) >= table.board.place.moves.length) game.shown = null;
  if (isOtherGame || before.steps !== table.steps || table.result) game.wantsHint = false;
  if (!isOtherGame) announceChanges(table, before);
}

/**
 * @param {Wire.TableView} table
 * @param {Wire.TableView} before
 */
function announceChanges(table, before) {
  const { board, result, seats, asked } = table;
  const gain = board.stones.length - before.board.stones.length;
  if (gain || board.last !== before.board.last) announceLastMove(board);
  if (gain > 0 && !pendingStone()) sound("stone");
  if (asked && table.awaits_person && before.steps !== table.steps) {
    announce(askedText(asked.question, board));
  }
  if (result && !before.result) {
    announce(resultText(board, result));
    const winner = seats.find((seat) => seat.side === result.winner);
    sound(winner?.sitter === "human" ? "win" : "loss");
  }
}
