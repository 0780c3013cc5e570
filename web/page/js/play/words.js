// The texts of a game in progress.

import { t, tOr } from "../core/language.js";
import { moveName, opponentName, sideName } from "../core/words.js";

/**
 * @param {Wire.TableView} table
 * @param {number} index
 */
export function seatName({ seats }, index) {
  const { sitter, changed_weights } = seats[index];
  if (seats.every((seat) => seat.sitter === "human")) return t("play.person", { n: index + 1 });
  return sitter === "human" ? t("play.you") : opponentName(sitter, changed_weights, false);
}

/**
 * @param {Wire.Question} question
 * @param {Wire.Board} board
 */
export function askedText(question, board) {
  if (question.ask === "offer") return t("ask.offer", { n: question.number, of: question.of });
  if (question.ask !== "stone") return t(`ask.${question.ask}`);
  const { within, outside } = question;
  const values = { side: sideName(board.to_move, board), n: within ?? outside };
  if (within) return t(within === 1 ? "ask.centre" : "ask.within", values);
  return t(outside ? "ask.outside" : "ask.stone", values);
}

/**
 * The point in an action such as `h8` or `offer:h9`.
 * @param {Wire.Action} action
 */
export const pointIn = (action) => action.match(/(?:^|:)([a-z]\d+)$/)?.[1];

/** @param {Wire.Action} action */
export function actionName(action) {
  if (action.startsWith("n=")) return t("action.number", { n: Number(action.slice(2)) });
  return pointIn(action) ?? tOr(`action.${action}`, action);
}

/** @param {Wire.GameCommand} command */
export function commandName(command) {
  if (command.do === "play") return moveName(command.move);
  if (command.do === "choose") return actionName(command.action);
  if (command.do === "pause") return t(command.paused ? "play.pause" : "play.resume");
  return t(command.do === "move-now" ? "play.moveNow" : `play.${command.do}`);
}
