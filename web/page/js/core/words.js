// The names of sides, players, games and results.

import { catalogue } from "./catalogue.js";
import { sentences, t, tOr, translate } from "./language.js";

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
  return { name: /** @type {Wire.Method | "human" | "outside"} */ (name), level: Number(level) };
}

/**
 * A few words for each level of a method.
 * @param {string} method
 */
export const levelNames = (method) =>
  catalogue()
    .methods.find((it) => it.method === method)
    ?.level_names.map(translate) ?? [];

/**
 * The same with their numbers, for a list to choose from.
 * @param {string} method
 * @returns {[number, string][]}
 */
export const levelOptions = (method) =>
  levelNames(method).map((words, index) => [index + 1, `${index + 1} · ${words}`]);

/**
 * A player's name with the words for its level, or any other name in a record as it stands.
 * @param {Wire.Opponent} opponent
 */
export function opponentName(opponent, hasChangedWeights = false, hasWords = true) {
  const known = /^(human|wintable|(?:engine|minimax|experience):\d+)( \(changed weights\))?$/;
  const [, player, mark] = opponent.match(known) ?? [];
  const { name, level } = parseOpponent(opponent.split(" ")[0]);
  if (!player || name === "outside") return opponent.replace(/^outside:/, "");
  const method = t(`player.${name}`);
  const words = hasWords && levelNames(name)[level - 1];
  const bare = player.includes(":") ? `${method} ${level}` : method;
  const text = words && bare !== method ? t("player.atLevel", { name: bare, words }) : bare;
  return mark || hasChangedWeights ? t("player.reweighted", { name: text }) : text;
}

/**
 * @param {string} game
 * @param {Wire.Variant} variant
 */
export function gameName(game, { width, height, connect }) {
  const name = tOr(`game.${game}`, game);
  if (game === "tictactoe") return name;
  const sized = `${name} ${width}×${height}`;
  return connect === 5 ? sized : t("inARow", { game: sized, n: connect });
}

/**
 * `D4 Kagetsu`, if the game began with one of the 26 openings.
 * @param {{ opening: Wire.OpeningName | null }} game
 */
export const openingName = ({ opening }) => opening && `${opening.code} ${translate(opening.name)}`;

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
export const refusalText = (refusal) => sentences(refusal.phrase);

/** @param {number} chance From 0 to 1. */
export const percent = (chance) => `${Math.round(100 * chance)}%`;

/**
 * An estimate is kept between 1% and 99%, so that it never reads as a proof.
 * @param {Pick<Wire.Candidate, "chance" | "forced">} candidate
 */
export function outlookText({ chance, forced }) {
  if (forced === null) return percent(Math.min(Math.max(chance, 0.01), 0.99));
  return t(forced > 0 ? "winsIn" : "losesIn", { n: Math.abs(forced) });
}
