// The row of Undo, Hint and Resign.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { other, sideName } from "../core/words.js";
import { REPEATS, button, iconButton } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { act, askHint, awaitsPerson, game } from "./game.js";
import { pendingStone } from "./queue.js";
import { seatName } from "./words.js";

/** @param {Wire.TableView} table */
export function actionsView(table) {
  const { result, paused } = table;
  const isWatched = table.seats.every((seat) => seat.sitter !== "human");
  return h(
    "div.row.actions",
    null,
    button(t("play.undo"), () => act({ do: "undo" }), {
      ...REPEATS,
      icon: "undo",
      disabled: !table.can_undo && !pendingStone(),
    }),
    iconButton("redo", t("play.redo"), () => act({ do: "redo" }), {
      ...REPEATS,
      disabled: !table.can_redo,
    }),
    isWatched
      ? button(
          t(paused ? "play.resume" : "play.pause"),
          () => act({ do: "pause", paused: !paused }),
          { key: "pause", icon: paused ? "play" : "pause", disabled: !!result },
        )
      : [
          button(t("hint"), askHint, { icon: "hint", disabled: !awaitsPerson() }),
          button(t("play.resign"), () => openDialog("play.resignAsk", resignView(table.game)), {
            icon: "flag",
            disabled: table.resigner === null || !table.begun,
          }),
        ],
    table.can_pass &&
      button(t("play.pass"), () => act({ do: "play", move: "pass" }), {
        disabled: !awaitsPerson(),
      }),
  );
}

/**
 * The dialog follows the game, which another tab or the clock may change while it is open.
 * @param {string} id The game that it was opened for.
 */
const resignView = (id) => () => {
  const { table } = game;
  if (table?.game !== id || table.resigner === null) return void closeDialog();
  const { board, resigner, seats } = table;
  const { side } = seats[resigner];
  const isShared = seats.every((seat) => seat.sitter === "human");
  const values = {
    loser: seatName(table, resigner),
    side: sideName(side, board),
    winner: seatName(table, 1 - resigner),
    other: sideName(other(side), board),
  };
  const resign = () => {
    act({ do: "resign" });
    closeDialog();
  };
  return [
    h("p", null, t(isShared ? "play.resigns" : "play.youResign", values)),
    h(
      "div.row.actions",
      null,
      button(t("play.playOn"), closeDialog, { autofocus: true }),
      button(t("play.resign"), resign, { primary: true }),
    ),
  ];
};
