// The changes that the session has yet to confirm, and what the page can show of them meanwhile.

import { t } from "../core/language.js";
import { readStored, store } from "../core/storage.js";
import { moveName, other } from "../core/words.js";

/** @typedef {{ change: Wire.Change, ticket: number, wasSent: boolean }} Entry */

/** The changes after which the page still knows the position. */
const FORESEEN = ["play", "comment", "mark"];

const stored = readStored("tab", "study-changes");
/** @type {Entry[]} In order. */
export let queue = Array.isArray(stored) ? stored.filter(isEntry) : [];

/** @param {any} entry */
function isEntry(entry) {
  const change = entry?.change;
  const hasMoves = change?.do !== "play" || Array.isArray(change.moves);
  return !!change && hasMoves && Number.isSafeInteger(entry.ticket);
}

/** @param {Entry[]} entries */
export function setQueue(entries) {
  queue = entries;
  store("tab", "study-changes", queue);
}

/**
 * Adds a change. A comment that was never sent gives way to its later text.
 * @param {Wire.Change} change
 * @param {boolean} wasSent
 */
export function enqueue(change, wasSent) {
  const last = queue.at(-1);
  const entry = { change, ticket: 1 + Math.floor(Math.random() * 2 ** 52), wasSent };
  if (change.do === "comment" && last?.change.do === "comment" && !last.wasSent) {
    entry.change = { ...change, seen: last.change.seen };
    queue.pop();
  }
  setQueue([...queue, entry]);
  return entry;
}

export const isForeseen = () => queue.every(({ change }) => FORESEEN.includes(change.do));

export const queuedMoves = () =>
  isForeseen() ? queue.flatMap(({ change }) => (change.do === "play" ? change.moves : [])) : [];

/**
 * The board with the queued moves on it.
 * @param {Wire.Board} board
 * @returns {Wire.Board}
 */
export function withQueuedMoves(board) {
  let after = board;
  for (const [index, move] of queuedMoves().entries()) {
    const side = after.to_move;
    const stone = { point: move, side, number: board.place.moves.length + index + 1 };
    const stones = move === "pass" ? after.stones : [...after.stones, stone];
    after = { ...after, stones, last: move, to_move: other(side), forbidden: [] };
  }
  return after;
}

/**
 * The comment of the position after the queue. That of a queued move is not known yet.
 * @param {Wire.StudyView} view
 */
export function shownComment(view) {
  const last = queue.findLast(({ change }) => change.do === "comment" || change.do === "play");
  return !last ? view.comment : last.change.do === "comment" ? last.change.text : "";
}

/**
 * The moves and comments among some changes, in words.
 * @param {Entry[]} entries
 */
export function describe(entries) {
  const words = entries.flatMap(({ change }, index) => {
    if (change.do === "play") return change.moves.map(moveName);
    const isLastText = change.do === "comment" && entries[index + 1]?.change.do !== "comment";
    return isLastText ? [t("study.quoted", { text: change.text })] : [];
  });
  return words.join(" · ");
}
