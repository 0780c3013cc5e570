// The fields that choose among the database's games.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { subscribe } from "../core/subscription.js";
import { sideName } from "../core/words.js";
import { select } from "../ui/controls.js";
import { explorer, setFilter } from "./state.js";

const FIRST_YEAR = 1960;

/** What is in the player's field, which counts only once it is entered. */
let typed = explorer.player;

/** @param {{ target: HTMLInputElement }} event */
const enter = ({ target }) => setFilter({ player: (typed = target.value).trim() });

/** @param {Wire.Board} board */
export function filterView(board) {
  const isTyping = typed.trim() !== explorer.player;
  const { players } = subscribe("players", isTyping ? { type: "players", text: typed } : null, {
    lane: "players",
    scope: "",
  });
  const names = players?.names ?? [];
  const thisYear = new Date().getFullYear();
  const years = Array.from({ length: thisYear - FIRST_YEAR + 1 }, (_, ago) => thisYear - ago);
  /** @type {[Wire.Side | "", string][]} */
  const colors = [
    ["", t("explore.either")],
    ["black", sideName("black", board)],
    ["white", sideName("white", board)],
  ];
  /** @type {[number, string][]} */
  const dates = years.map((year) => [year, String(year)]);
  return h(
    "div.fields.filter",
    null,
    h(
      "label.field",
      null,
      h("span", null, t("explore.player")),
      h("input", {
        type: "search",
        list: "players",
        placeholder: t("explore.anyone"),
        autocomplete: "off",
        maxlength: 200,
        value: typed,
        onchange: enter,
        /** @param {InputEvent & { target: HTMLInputElement }} event */
        oninput(event) {
          typed = event.target.value;
          if (!typed.trim() || names.includes(typed)) enter(event);
        },
      }),
    ),
    h(
      "datalist",
      { id: "players" },
      names.map((value) => h("option", { key: value, value })),
    ),
    explorer.player &&
      select(t("explore.color"), colors, explorer.color, (color) => setFilter({ color })),
    select(t("explore.since"), [[0, t("explore.ever")], ...dates], explorer.since, (since) =>
      setFilter({ since }),
    ),
  );
}
