// The record being studied. The session holds it, and the tab keeps a backup for the next connection.

import { catalogue, emptyPlace } from "../core/catalogue.js";
import { goTo } from "../core/router.js";
import { t } from "../core/language.js";
import { connection, isCurrent, send } from "../core/connection.js";
import { readStored, store } from "../core/storage.js";
import {
  announceLastMove,
  notify,
  notifyRefusal,
  requireConnection,
  sound,
} from "../core/notice.js";

export const study = {
  /** @type {Wire.StudyView | null} */
  view: null,
  /** @type {"analysis" | "why" | "review" | "edit"} */
  tab: "analysis",
  /** @type {Wire.Point | null} A move that the session has yet to confirm. */
  pending: null,
  /** @type {string | null} A comment that it has yet to confirm. */
  draft: null,
  /** @type {Wire.Phrase[]} What the reader said of the record, until that is dismissed. */
  warnings: [],
  /** Counts the changes that make a review stale. */
  revision: 0,
  /** The revision that is to be reviewed. */
  reviewed: -1,
  /** Whether the session has the record. */
  isReady: () => isCurrent(readyIn),
};

/** The last session that was asked to open the record. */
let askedIn = 0;
/** The last session that has opened it. */
let readyIn = 0;
/** @type {{ record: string, path: number[] } | null} A new tab starts with the last one's. */
let backup = readStored("tab", "study") ?? readStored("browser", "study");
/** @type {Wire.Source | null} */
let lastSource = null;

/** Gives this connection the tab's record, and anything that the last one never confirmed. */
export function restore() {
  if (!connection.isOpen || askedIn === connection.session) return;
  askedIn = connection.session;
  const { pending, draft } = study;
  /** @type {Wire.Source} */
  const empty = { from: "place", place: emptyPlace(catalogue().games[0].variant) };
  const source = backup?.record ? { from: /** @type {const} */ ("backup"), ...backup } : lastSource;
  send({ type: "open", source: source ?? empty }, (event) => {
    if (event.type !== "study") return open(empty);
    onOpened(event);
    if (draft !== null) comment(draft);
    if (pending) playAt(pending);
  });
}

/**
 * @param {Wire.Source} source
 * @param {(event: Wire.Event) => void} [then] Gets the reply, and shows any refusal itself.
 */
export function open(source, then = notifyRefusal) {
  if (!requireConnection()) return;
  // The record that this one replaces must be there for undo to bring back.
  if (backup?.record) restore();
  const wasAsked = askedIn;
  askedIn = connection.session;
  send({ type: "open", source }, (event) => {
    if (event.type === "study") {
      lastSource = source;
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
  study.pending = null;
  study.draft = null;
  onReply(event);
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
 * @param {Wire.TableView} table
 * @param {boolean} reviews
 */
export function studyGame({ bookmark: { name }, board: { place }, unsaved }, reviews) {
  studySource(name && !unsaved ? { from: "saved", name } : { from: "place", place }, reviews);
}

/** @param {Wire.Event} event */
export function onReply(event) {
  notifyRefusal(event);
  if (event.type !== "study") return;
  const before = study.view;
  const view = event.study;
  study.view = view;
  if (view.backup === "" && backup?.record !== "") notify(t("study.tooLarge"));
  backup = { record: view.backup ?? backup?.record ?? "", path: view.path };
  store("tab", "study", backup);
  if (view.tree.length > 1 || view.board.stones.length) store("browser", "study", backup);
  if (before && before.node !== view.node) announceLastMove(view.board);
}

/** @param {Wire.Change} change */
export function change(change) {
  if (!requireConnection() || !study.isReady()) return;
  if (["delete", "promote", "rule", "undo"].includes(change.do)) study.revision += 1;
  send({ type: "study", change }, onReply);
}

/** @param {Wire.Move[]} moves */
export const playLine = (moves) => change({ do: "play", moves });

/** @param {Wire.Point} point */
export function playAt(point) {
  if (study.view?.board.stones.some((stone) => stone.point === point)) return;
  // One move is kept while the connection is down.
  if (study.pending && !requireConnection()) return;
  study.pending = point;
  sound("stone");
  if (!study.isReady()) return;
  send({ type: "study", change: { do: "play", moves: [point] } }, (event) => {
    if (study.pending === point) study.pending = null;
    onReply(event);
  });
}

/** @param {string} text */
export function comment(text) {
  study.draft = text;
  if (!study.isReady()) return;
  send({ type: "study", change: { do: "comment", text } }, (event) => {
    if (study.draft === text) study.draft = null;
    onReply(event);
  });
}
