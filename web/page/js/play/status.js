// The game's status: a headline, a line under it, and the buttons that answer it.

import { connection } from "../core/connection.js";
import { h } from "../core/dom.js";
import { sentences, t } from "../core/language.js";
import { announceText } from "../core/notice.js";
import { explained } from "../core/terms.js";
import {
  gameName,
  moveName,
  openingName,
  refusalText,
  resultText,
  sideName,
} from "../core/words.js";
import { lazy } from "../lazy.js";
import { button, spinner } from "../ui/controls.js";
import { act, awaitsPerson, game } from "./game.js";
import { queue } from "./queue.js";
import { actionName, askedText, commandName, seatName } from "./words.js";

/** @typedef {import("../core/subscription.js").Replies} Replies */

/** @param {Wire.TableView} table */
export function headline(table) {
  const { board, result, seats, asked } = table;
  const actor = seats.findIndex((seat) => seat.acts);
  const people = seats.filter((seat) => seat.sitter === "human");
  if (queue.length && connection.isLost) return t("play.waiting");
  if (result?.winner && people.length === 1) {
    return t(result.winner === people[0].side ? "play.won" : "play.lost");
  }
  if (result) return resultText(board, result);
  if (table.failure) return t("play.failed", { name: seatName(table, actor) });
  if (table.warning) return t("play.coachStops");
  if (table.paused) return t("play.paused");
  if (!table.awaits_person) return t("play.thinks", { name: seatName(table, actor) });
  if (people.length === 1) return t("play.yourMove");
  return t("toMove", { side: asked ? seatName(table, actor) : sideName(board.to_move, board) });
}

/**
 * @param {Wire.TableView} table
 * @param {Replies} hint
 */
export function detail(table, hint) {
  const { board, result, asked, setup } = table;
  if (queue.length && connection.isLost) {
    return t("play.queued", { list: queue.map((it) => commandName(it.command)).join(" · ") });
  }
  if (table.failure) return h("span.problem", { hook: announceText }, sentences(table.failure));
  if (hint.refused) return refusalText(hint.refused.refusal);
  if (hint.hint) return h("span", { hook: announceText }, explained(...hint.hint.reasons));
  if (game.wantsHint) return connection.isOpen ? spinner() : t("play.queued", { list: t("hint") });
  if (asked && table.awaits_person) return askedText(asked.question, board);
  if (result && headline(table) !== resultText(board, result)) return resultText(board, result);
  const rule = setup.opening !== "free" && t(`opening.${setup.opening}`);
  const facts = [gameName(board.game, board.place.variant), rule, openingName(board)];
  return facts.filter(Boolean).join(" · ");
}

/**
 * What the game does to the rating. Once it is over, that leads to the graph.
 * @param {Wire.TableView} table
 */
export function ratingNote({ rating, result }) {
  if (!rating) return null;
  const hasChanged = !!result && rating.key !== "rating.unrated";
  const onclick = () => lazy.ratings.use((it) => it.openRatings());
  return h(
    "p.rating-note",
    { classes: { faint: !hasChanged } },
    h(
      "span",
      { key: String(hasChanged), hook: hasChanged ? announceText : undefined },
      sentences(rating),
    ),
    hasChanged && [" ", h("button", { type: "button", onclick }, t("rating.see"))],
  );
}

/**
 * The answers that an opening rule offers the person.
 * @param {Wire.TableView} table
 */
export function choiceButtons({ asked, awaits_person }) {
  const actions = (awaits_person && asked?.actions) || [];
  return actions.map((action) =>
    // A number is shown bare, so that eight fit in a row on a phone.
    button(
      action.match(/^n=(\d+)$/)?.[1] ?? actionName(action),
      () => act({ do: "choose", action }),
      {
        "aria-label": actionName(action),
        disabled: !awaitsPerson(),
      },
    ),
  );
}

/** @param {Wire.TableView} table */
export function moveNowButton({ awaits_person, result, paused, failure, warning }) {
  if (awaits_person || result || paused || warning) return null;
  if (failure) return button(t("play.askAgain"), () => act({ do: "move-now" }), { primary: true });
  return button(t("play.moveNow"), () => act({ do: "move-now" }), {
    icon: "end",
    classes: { delayed: true },
  });
}

/**
 * Says that the board shows an earlier position, and what goes on in the game meanwhile.
 * @param {Wire.TableView} table
 * @param {number} count How many moves are shown.
 */
export function pastText({ board, seats, awaits_person }, count) {
  const move = moveName(board.place.moves[count]);
  const isTimed = seats.some((seat) => seat.ticking);
  return {
    title: t("play.before", { n: count + 1, move }),
    warning: awaits_person && t(isTimed ? "play.clockRuns" : "play.gameWaits"),
  };
}
