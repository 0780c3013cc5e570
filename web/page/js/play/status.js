// How the game stands, in a headline and a line under it.

import { t } from "../core/language.js";
import { gameName, resultText, sideName } from "../core/words.js";
import { spinner } from "../ui/controls.js";
import { game } from "./game.js";
import { askedText, hintText, seatName } from "./words.js";

/** @param {Wire.TableView} table */
export function statusText(table) {
  const { board, result, seats, asked } = table;
  const actor = seats.findIndex((seat) => seat.acts);
  const people = seats.filter((seat) => seat.sitter === "human");
  if (result?.winner && people.length === 1) {
    return t(result.winner === people[0].side ? "play.won" : "play.lost");
  }
  if (result) return resultText(board, result);
  if (table.paused) return t("play.paused");
  if (!table.awaits_person) return t("play.thinks", { name: seatName(table, actor) });
  if (people.length === 1) return t("play.yourMove");
  return t("toMove", { side: asked ? seatName(table, actor) : sideName(board.to_move, board) });
}

/** @param {Wire.TableView} table */
export function statusDetail(table) {
  const { board, result, asked, setup } = table;
  if (game.hint === "asked") return spinner();
  if (game.hint) return hintText(game.hint);
  if (asked && table.awaits_person) return askedText(asked.question, board);
  if (result && statusText(table) !== resultText(board, result)) return resultText(board, result);
  const opening = setup.opening === "free" ? "" : ` · ${t(`opening.${setup.opening}`)}`;
  return gameName(board.game, board.place.variant) + opening;
}
