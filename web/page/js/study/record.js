// The record being studied. The session holds and saves it. The tab keeps a bookmark and its
// unconfirmed changes, for the next connection.

import { catalogue, emptyPlace } from "../core/catalogue.js";
import { goTo } from "../core/router.js";
import { t } from "../core/language.js";
import { connection, expectReply, isCurrent, listen, send } from "../core/connection.js";
import {
  announceLastMove,
  notify,
  notifyRefusal,
  requireConnection,
  sound,
} from "../core/notice.js";
import { readStored, store } from "../core/storage.js";
import { bookmark, forgetUnnamed, setBookmark, unnamedStudies } from "./bookmark.js";
import {
  describe,
  enqueue,
  isForeseen,
  queue,
  setQueue,
  shownComment,
  withQueuedMoves,
} from "./queue.js";

export const TABS = /** @type {const} */ ([
  "analysis",
  "explore",
  "why",
  "review",
  "drill",
  "edit",
]);

let tab = TABS.find((it) => it === readStored("tab", "study-tab")) ?? "analysis";

export const study = {
  /** @type {Wire.StudyView | null} */
  view: null,
  /** A reload comes back to it. */
  get tab() {
    return tab;
  },
  set tab(next) {
    store("tab", "study-tab", (tab = next));
  },
  /** @type {Wire.Phrase[]} What the reader said of the record, until that is dismissed. */
  warnings: [],
  /** The moves and comments that could not be made after all, until that is dismissed. */
  undone: "",
  /** Counts the records that are opened, and the reviews that are asked for. */
  revision: 0,
  /** The revision that is to be reviewed. */
  reviewed: -1,
  /** Whether the session has the record. */
  isReady: () => isCurrent(readyIn),
  /** Whether the position that is shown is the one that a change would go to. */
  isSettled: () => isForeseen() && !isCurrent(openingIn),
};

/** The last session that was asked to open the record. */
let askedIn = 0;
/** The last session that has opened it. */
let readyIn = 0;
/** The session that is opening another. */
let openingIn = 0;
/** @type {(() => void)[]} What waits until the session has the record. */
let waiting = [];
/** @type {Wire.Source | null} For a record that is neither a study nor small enough to copy. */
let lastSource = null;

listen({ onConnect: () => study.view && restore(), onPush: onReply });
addEventListener("beforeunload", (event) => {
  const isOnlyHere = study.view?.trouble && !bookmark?.copy;
  if (isOnlyHere || (!connection.isOpen && describe(queue))) event.preventDefault();
});

/** Gives this connection the tab's record, and anything that the last one never confirmed. */
export function restore() {
  if (!connection.isOpen || askedIn === connection.session) return;
  askedIn = connection.session;
  waiting = [];
  const unnamed = unnamedStudies();
  const own = bookmark ? undefined : unnamed.pop();
  for (const { lifetime, record, path } of unnamed) {
    if (record !== own?.record) {
      send({ type: "open", source: { from: "backup", record, path } }, (event) => {
        const isSaved = event.type === "study" && !event.study.trouble;
        if (isSaved && connection.keeping !== "refused") forgetUnnamed(lifetime);
      });
    }
  }

  /** @type {Wire.Source} */
  const empty = { from: "place", place: emptyPlace(catalogue().games[0].variant) };
  const pending = queue.filter((entry) => entry.wasSent).map((entry) => entry.ticket);
  /** @type {Wire.Source} */
  const source = bookmark
    ? { from: "study", ...bookmark, pending }
    : own
      ? { from: "backup", record: own.record, path: own.path }
      : (lastSource ?? empty);
  if (source.from !== "study") giveUp(0);
  send({ type: "open", source }, (event) => {
    if (event.type !== "study") {
      notifyRefusal(event);
      giveUp(0);
      // The copy of a study that cannot be read becomes a study of its own.
      const record = bookmark?.name && bookmark.copy;
      const next = record ? { from: /** @type {const} */ ("backup"), record, path: [] } : empty;
      return void send({ type: "open", source: next }, (event) => {
        if (event.type === "study") onRestored(event);
        else send({ type: "open", source: empty }, onRestored);
      });
    }
    for (const it of unnamedStudies()) if (it.record === own?.record) forgetUnnamed(it.lifetime);
    onRestored(event);
  });
}

/** @param {Wire.Event} event */
function onRestored(event) {
  if (event.type !== "study") return;
  setQueue(queue.slice(queue.findIndex((entry) => entry.ticket === event.study.done) + 1));
  // A node's number holds only in the session that gave it.
  const stale = queue.findIndex((entry) => entry.change.do === "go");
  if (stale >= 0) giveUp(stale);
  onOpened(event);
  setQueue(queue.map((entry) => ({ ...entry, wasSent: true })));
  queue.forEach((entry) => sendChange(entry, null));
  waiting.splice(0).forEach((action) => action());
}

/**
 * Drops the queue's changes from this one on, and shows what they were.
 * @param {number} first
 */
function giveUp(first) {
  study.undone = [study.undone, describe(queue.slice(first))].filter(Boolean).join(" · ");
  setQueue(queue.slice(0, first));
}

/**
 * @param {Wire.Source} source
 * @param {(event: Wire.Event) => void} [then] Gets the reply, and shows any refusal itself.
 */
export function open(source, then = notifyRefusal) {
  if (!requireConnection()) return;
  // Work that only the browser has must reach the session before another record takes its place.
  if (queue.length || (bookmark?.name && bookmark.copy) || unnamedStudies().length) restore();
  const isRestoring = isCurrent(askedIn) && !study.isReady() && !isCurrent(openingIn);
  if (isRestoring) return void waiting.push(() => open(source, then));
  const wasAsked = askedIn;
  askedIn = openingIn = connection.session;
  send({ type: "open", source }, (event) => {
    openingIn = 0;
    if (event.type === "study") {
      lastSource = event.study.is_kept || event.study.backup ? null : source;
      study.warnings = event.study.warnings;
      if (study.tab === "edit") study.tab = "analysis";
      onOpened(event);
    } else if (readyIn !== connection.session) {
      askedIn = wasAsked;
    }
    then(event);
  });
}

/** @param {Wire.Event} event */
function onOpened(event) {
  readyIn = connection.session;
  study.revision += 1;
  show(event);
}

/**
 * Opens a game in the study.
 * @param {Wire.Source} source
 * @param {boolean} reviews
 */
export function studySource(source, reviews) {
  open(source, (event) => {
    notifyRefusal(event);
    if (event.type !== "study") return;
    study.tab = reviews ? "review" : "analysis";
    if (reviews) study.reviewed = study.revision;
    goTo("study");
  });
}

/**
 * Opens a problem before its solution.
 * @param {Wire.Place} place
 */
export function studyProblem(place) {
  open({ from: "place", place }, (event) => {
    notifyRefusal(event);
    if (event.type !== "study") return;
    change({ do: "step", to: "start" });
    goTo("study");
  });
}

/**
 * @param {Wire.TableView} table
 * @param {boolean} reviews
 */
export function studyGame({ bookmark: { name }, board: { place }, unsaved }, reviews) {
  studySource(name && !unsaved ? { from: "saved", name } : { from: "place", place }, reviews);
}

/** @param {Wire.Event} event */
export function onReply(event) {
  notifyRefusal(event);
  if (event.type !== "study" || !study.isReady()) return;
  show(event);
}

/** @param {Wire.Event} event */
function show(event) {
  if (event.type !== "study") return;
  const before = study.view;
  study.view = event.study;
  setBookmark(event.study);
  if (before && before.node !== event.study.node) announceLastMove(event.study.board);
}

/**
 * @param {import("./queue.js").Entry} entry
 * @param {number | null} node Where it is meant to be made, unless it follows on from the last.
 */
function sendChange({ change, ticket }, node) {
  if (bookmark) expectReply();
  send({ type: "study", change, ticket: { number: ticket, node } }, (event) => {
    // Otherwise it was given up with an earlier one.
    if (queue[0]?.ticket !== ticket) return;
    const isExplained = event.type === "refused" && event.refusal.cause !== "stale";
    if (event.type !== "refused" || (isExplained && change.do !== "comment")) {
      setQueue(queue.slice(1));
    }
    if (event.type === "refused") giveUp(0);
    onReply(event);
  });
}

/**
 * Moves and comments wait for a session that is away. Undo takes back the last that waits.
 * @param {Wire.Change} change
 * @returns {boolean} Whether it was taken.
 */
function offer(change) {
  if (!study.view || isCurrent(openingIn)) return false;
  if (study.isReady()) {
    const node = queue.length ? null : study.view.node;
    sendChange(enqueue(change, true), node);
  } else if (change.do === "undo" && queue.at(-1)?.wasSent === false) {
    setQueue(queue.slice(0, -1));
  } else if ((change.do === "play" || change.do === "comment") && bookmark && isForeseen()) {
    enqueue(change, false);
  } else {
    notify(t("offline.notDone"));
    return false;
  }
  return true;
}

/** @param {Wire.Change} change */
export const change = (change) => void offer(change);

/** @param {Wire.Move[]} moves */
export const playLine = (moves) => change({ do: "play", moves });

/** @param {Wire.Point} point */
export function playAt(point) {
  const stones = study.view && isForeseen() ? withQueuedMoves(study.view.board).stones : [];
  if (stones.some((stone) => stone.point === point)) return;
  if (offer({ do: "play", moves: [point] })) sound("stone");
}

/** @param {string} text */
export function comment(text) {
  if (study.view) change({ do: "comment", text, seen: shownComment(study.view) });
}

export const canUndo = () => !!study.view?.undos || queue.length > 0;
export const undo = () => void (canUndo() && change({ do: "undo" }));
export const redo = () => void (study.view?.redos && change({ do: "redo" }));
