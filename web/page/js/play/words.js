// A game at the table, put into words.

import { phrase, t } from "../core/language.js";
import { effectText, opponentName, sideName } from "../core/words.js";

/**
 * @param {Wire.TableView} table
 * @param {number} index
 */
export function seatName({ seats }, index) {
  if (seats.every((seat) => seat.sitter === "human")) return t("play.person", { n: index + 1 });
  return seats[index].sitter === "human" ? t("play.you") : opponentName(seats[index].sitter);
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
  return pointIn(action) ?? phrase(`action.${action}`, action);
}

/** @param {Extract<Wire.Event, { type: "hint" }>} hint */
export function hintText({ actions, effect }) {
  if (effect) return effectText(actions[0], effect);
  return t("play.hinted", { moves: actions.map(actionName).join(", ") || t("pass") });
}
