// The two players, their clocks and the tally.

import { h, redraw } from "../core/dom.js";
import { t } from "../core/language.js";
import { connection } from "../core/connection.js";
import { levelNames, parseOpponent, sideName } from "../core/words.js";
import { sideIcon } from "../ui/icons.js";
import { game } from "./game.js";
import { seatName } from "./words.js";

let clockTimer = 0;

/** @param {Wire.TableView} table */
export function seatsView(table) {
  return h("div.seats", null, seatView(table, 0), tallyView(table), seatView(table, 1));
}

/**
 * @param {Wire.TableView} table
 * @param {number} index
 */
function seatView(table, index) {
  const { sitter, side, acts, left, ticking } = table.seats[index];
  const { name, level } = parseOpponent(sitter);
  const words = levelNames(name)[level - 1];
  const runs = ticking && connection.isOpen;
  const time =
    left === null ? null : Math.max(0, left - (runs ? performance.now() - game.readAt : 0));
  if (runs && time !== null) {
    clearTimeout(clockTimer);
    clockTimer = setTimeout(redraw, time < 11_000 ? 100 : (time % 1000) + 1);
  }
  return h(
    "div.seat",
    { classes: { acts: acts && !table.warning } },
    sideIcon(side, table.board),
    h(
      "span.name",
      null,
      seatName(table, index),
      words && h("small", null, ` ${words}`),
      h("span.unseen", null, ` ${sideName(side, table.board)}`),
    ),
    time !== null &&
      h("span.clock", { role: "timer", classes: { low: time < 10_000 } }, clockText(time)),
  );
}

/** @param {number} millis */
function clockText(millis) {
  const seconds = Math.floor(millis / 1000);
  const whole = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return seconds < 10 ? `${whole}.${Math.floor(millis / 100) % 10}` : whole;
}

/** @param {Wire.TableView} table */
function tallyView({ tally }) {
  const label = t("tally", tally);
  return h(
    "div.tally",
    { role: "img", title: label, "aria-label": label },
    `${tally.wins} – ${tally.losses}`,
    tally.draws > 0 && h("small", null, t("draws", { n: tally.draws })),
  );
}
