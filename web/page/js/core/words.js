// The table's data, put into words.

import { phrase, t } from "./language.js";

/** @param {Wire.Side} side */
export const other = (side) => (side === "black" ? "white" : "black");

/**
 * @param {Wire.Side} side
 * @param {{ game: string }} board
 */
export function sideName(side, { game }) {
  if (game === "tictactoe") return side === "black" ? "O" : "X";
  return t(`side.${side}`);
}

/** @param {Wire.Move | null} move */
export const moveName = (move) => (move === "pass" ? t("pass") : (move ?? "…"));

/**
 * `engine:5` as a method and a level.
 * @param {Wire.Opponent} opponent
 */
export function parseOpponent(opponent) {
  const [name, level = "1"] = opponent.split(":");
  return { name: /** @type {Wire.Method | "human"} */ (name), level: Number(level) };
}

/** @param {Wire.Opponent} opponent */
export function opponentName(opponent) {
  if (!/^(human|wintable|(engine|minimax|experience):\d+)$/.test(opponent)) return opponent;
  const { name, level } = parseOpponent(opponent);
  return opponent.includes(":") ? `${t(`player.${name}`)} ${level}` : t(`player.${name}`);
}

/**
 * @param {string} game
 * @param {Wire.Variant} variant
 */
export function gameName(game, { width, height, connect }) {
  const name = phrase(`game.${game}`, game);
  if (game === "tictactoe") return name;
  return `${connect === 5 ? name : t("inARow", { n: connect })} ${width}×${height}`;
}

/**
 * @param {Wire.Board} board
 * @param {Wire.Outcome | null} [result] A result that the board may not show.
 */
export function resultText(board, result) {
  const winner = result ? result.winner : board.end?.winner;
  if (!winner) return t("result.draw");
  const values = { winner: sideName(winner, board), loser: sideName(other(winner), board) };
  const foul = board.end?.foul;
  if (foul) return t("result.foul", { ...values, foul: t(`foul.${foul}`) });
  return t(`result.${result?.by ?? "board"}`, values);
}

/** @param {Wire.Refusal} refusal */
export function refusalText({ cause, message, point, foul }) {
  return phrase(`refusal.${cause}`, message, { point, message, foul: foul && t(`foul.${foul}`) });
}

/**
 * What a stone makes and stops.
 * @param {Wire.Point} point
 * @param {Wire.Effect} effect
 */
export function effectText(point, { makes, stops }) {
  if (makes === "five") return t("effect.wins", { point });
  if (stops === "five") return t("effect.blocks", { point });
  const values = { point, makes: t(`threat.${makes}`), stops: t(`threat.${stops}`) };
  if (makes === "none") return t(stops === "none" ? "effect.quiet" : "effect.stops", values);
  return t(stops === "none" ? "effect.makes" : "effect.both", values);
}

/** @param {number} chance From 0 to 1. */
export const percent = (chance) => `${Math.round(100 * chance)}%`;

/**
 * An estimate never reads as a certainty.
 * @param {Wire.Candidate} candidate
 */
export function outlookText({ chance, forced }) {
  if (forced === null) return percent(Math.min(Math.max(chance, 0.01), 0.99));
  return t(forced > 0 ? "winsIn" : "losesIn", { n: Math.abs(forced) });
}
