// What the session last said of the training, and the requests that change it.

import { connection, isCurrent, send } from "../core/connection.js";
import { sentences } from "../core/language.js";
import { announce, notify, notifyRefusal, requireConnection, sound } from "../core/notice.js";
import { readStored, store } from "../core/storage.js";

/** @type {Wire.Filter} */
const EVERY_PUZZLE = {
  rule: null,
  grade: null,
  own: false,
  failed: false,
  goals: "both",
  theme: null,
};

/** @type {Wire.Filter} */
export const filter = { ...EVERY_PUZZLE, ...readStored("browser", "puzzles") };
/** @type {Wire.Training | null} */
export let training = null;
/** @type {{ request: Wire.Request, session: number } | null} The request that is being answered. */
let pending = null;
/** The last session that was given the open puzzle. */
let openedIn = 0;

const isBusy = () => !!pending && isCurrent(pending.session);

/** The move that is being judged, if one is. */
export const triedPoint = () =>
  isBusy() && pending?.request.type === "puzzle-move" ? pending.request.point : null;

/**
 * One request is in flight at a time, so an impatient second press does nothing. Only a change of
 * puzzle interrupts the judging of a move.
 * @param {Wire.Request} request
 */
export function ask(request) {
  const interrupts = request.type === "puzzle" && pending?.request.type === "puzzle-move";
  if ((isBusy() && !interrupts) || !requireConnection()) return;
  const sent = { request, session: connection.session };
  pending = sent;
  send(request, (event) => {
    if (pending !== sent) return;
    pending = null;
    onReply(event);
  });
}

/** @param {Wire.Event} event */
function onReply(event) {
  notifyRefusal(event);
  if (event.type !== "training") return;
  training = event.training;
  const { puzzle, trouble_phrase: trouble } = training;
  const open = puzzle?.finish ? null : (puzzle?.id ?? null);
  store("tab", "puzzle", open);
  store("browser", "puzzle", open);
  if (trouble) notify(sentences(trouble));
  if (puzzle) announce(sentences(puzzle.said ?? puzzle.task));
  if (puzzle?.finish && puzzle.finish !== "failed") sound("win");
}

/** @param {string | null} [puzzle] Its id, or else the next that is due. */
export const openPuzzle = (puzzle = null) => ask({ type: "puzzle", filter, puzzle });

/** @param {Partial<Wire.Filter>} change */
export function choose(change) {
  if (!requireConnection()) return;
  store("browser", "puzzles", Object.assign(filter, change));
  pending = null;
  openPuzzle();
}

/** @param {Wire.Point} point */
export function playAt(point) {
  if (!isBusy() && connection.isOpen) sound("stone");
  ask({ type: "puzzle-move", point });
}

/** Goes on with the open puzzle, whose attempt the session has stored. */
export function reopen() {
  if (!connection.isOpen || openedIn === connection.session) return;
  openedIn = connection.session;
  const puzzle = readStored("tab", "puzzle") ?? readStored("browser", "puzzle");
  // Another version of the page may have stored a filter that this one does not know.
  send({ type: "puzzle", filter, puzzle }, (event) =>
    event.type === "refused" ? choose(EVERY_PUZZLE) : onReply(event),
  );
}
