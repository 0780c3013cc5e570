// The commands that the session has yet to confirm. The queue is stored, so that neither a reload
// nor a lost connection drops one.

import { readStored, store } from "../core/storage.js";

/**
 * A command is stamped with the game and the step that it was meant for, and is refused as stale
 * at any other. That makes it idempotent, so it can be sent again.
 * @typedef {object} Queued
 * @property {Wire.GameCommand} command
 * @property {string} [game]
 * @property {number} [after] A command behind another gets this when its turn comes.
 * @property {number | null} [resigner] The seat that would have resigned.
 * @property {boolean} [isStone] Whether to draw it as a stone meanwhile.
 * @property {boolean} [interrupts] Whether it was given on a computer's turn.
 * @property {boolean} [mayHaveActed] Whether it was sent and not answered.
 */

/** @returns {Queued[]} */
function readQueue() {
  // Version 0.1 stored a single move.
  const { point, after, isStone } = readStored("tab", "pending") ?? {};
  if (point) return [{ command: { do: "play", move: point }, after, isStone, mayHaveActed: true }];
  const stored = readStored("tab", "commands");
  return Array.isArray(stored) ? stored.filter((it) => typeof it?.command?.do === "string") : [];
}

export const queue = readQueue();

export function storeQueue() {
  store("tab", "commands", queue);
  store("tab", "pending", null);
}

export function clearQueue() {
  queue.length = 0;
  storeQueue();
}

/** The point of a stone that is drawn before the session has confirmed it. */
export function pendingStone() {
  const [first] = queue;
  return first?.isStone && first.command.do === "play" ? first.command.move : null;
}

/**
 * Whether a command that was refused as stale still means what the person meant. It does if a
 * computer merely moved first.
 * @param {Queued} queued
 * @param {Wire.TableView} table
 */
export function stillApplies({ command, game, after, resigner, interrupts, mayHaveActed }, table) {
  if (game !== table.game || after === table.steps || table.result) return false;
  if (command.do === "resign") return resigner === table.resigner;
  if (command.do === "undo") return !!interrupts && !mayHaveActed;
  return command.do === "pause";
}
