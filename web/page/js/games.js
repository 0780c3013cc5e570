// Past games, from the browser and the terminal alike.

import { backupView } from "./backup.js";
import { thumbnail } from "./board/surface.js";
import { send } from "./core/connection.js";
import { h, redraw } from "./core/dom.js";
import { language, t } from "./core/language.js";
import { notifyRefusal, requireConnection } from "./core/notice.js";
import { currentView, goTo } from "./core/router.js";
import { subscribe } from "./core/subscription.js";
import {
  gameName,
  openingName,
  opponentName,
  other,
  refusalText,
  resultText,
} from "./core/words.js";
import { resume } from "./play/game.js";
import { ratingsView } from "./ratings.js";
import { latestStudiesView } from "./study/list.js";
import { studySource } from "./study/record.js";
import { reviewSaved } from "./study/summary.js";
import { button, iconButton } from "./ui/controls.js";
import { closeDialog, openDialog } from "./ui/dialog.js";
import { sideIcon } from "./ui/icons.js";

const POLL_MS = 3000;

/** Where each page that is shown begins. */
let starts = [0];
/** Counts the times that the list was asked for again. */
let version = 0;
let isLoading = false;

function refresh() {
  version += 1;
  redraw();
}

/** Other tabs and the terminal save games too, and the session pushes no news of them. */
function poll() {
  if (currentView() === "games" && !document.hidden && !isLoading) refresh();
}
setInterval(poll, POLL_MS);
addEventListener("focus", poll);
document.addEventListener("visibilitychange", poll);

/** @returns {import("./core/router.js").Screen} */
export function gamesScreen() {
  const pages = starts.map((skip) =>
    subscribe(`games ${skip}`, { type: "games", skip }, { version }),
  );
  isLoading = pages.some((page) => !page.isDone);
  const { games: first, refused } = pages[0];
  if (refused) return { content: h("p.empty", null, refusalText(refused.refusal)) };
  if (!first) {
    starts = [0];
    return { content: null };
  }
  const { total, tallies, damaged } = first.games;
  const listed = pages.flatMap((page) => page.games?.games.games ?? []);
  // A game can be on two pages for a moment, when a new one has shifted the list.
  const games = [...new Map(listed.map((game) => [game.name, game])).values()];
  const next = starts.length * first.games.games.length;
  const content = h(
    "div.archive",
    null,
    h(
      "section",
      null,
      h("h2", null, t("games.past")),
      total === 0 &&
        h(
          "div.empty",
          null,
          h("p", null, t("games.none")),
          button(t("view.play"), () => goTo("play"), { primary: true }),
        ),
      h("ul.cards", null, games.map(gameCard)),
      next > 0 &&
        next < total &&
        button(t("games.older"), () => (starts = [...new Set([...starts, next])])),
      damaged > 0 && h("p.faint", null, t("games.damaged", { n: damaged })),
    ),
    h(
      "section",
      null,
      ratingsView(first.games),
      tallies.length > 0 && [
        h("h2", null, t("games.record")),
        talliesView(tallies),
        button(t("summary.mine"), reviewSaved, { icon: "graph" }),
      ],
      latestStudiesView(version),
      backupView(refresh),
    ),
  );
  return { content };
}

/**
 * The players with the person first, whichever seat that was, and the result from that side.
 * @param {Wire.PastGame} game
 */
function describe({ board, host, guest, host_side, result, changed_weights }) {
  const isVersus = (host === "human") !== (guest === "human");
  const isGuest = isVersus && guest === "human";
  const side = isGuest ? other(host_side) : host_side;
  const names = (isGuest ? [guest, host] : [host, guest]).map((player) =>
    isVersus && player === "human"
      ? t("play.you")
      : opponentName(player, changed_weights && player.startsWith("experience")),
  );
  const outcome = result ? resultText(board, result) : t("games.unfinished");
  const isPersonal = isVersus && !!result?.winner;
  const isPlain = result?.by === "board" && !board.end?.foul;
  return {
    side,
    players: names.join(" – "),
    title: isPersonal ? t(result.winner === side ? "play.won" : "play.lost") : outcome,
    cause: isPersonal && !isPlain && outcome,
    kind: gameName(board.game, board.place.variant),
  };
}

/** @param {Wire.PastGame} game */
function gameCard(game) {
  const { name, modified, board, result, moves } = game;
  const { side, players, title, cause, kind } = describe(game);
  const when = new Date(modified).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const playOn = () => {
    if (!requireConnection()) return;
    resume(name);
    goTo("play");
  };
  return h(
    "li",
    { key: name },
    thumbnail(board),
    h(
      "div",
      null,
      h("h3", null, title, cause && h("span.faint", null, ` ${cause}`)),
      h("p", null, sideIcon(side, board), players),
      h(
        "p.faint",
        null,
        [kind, openingName(board), t("moves", { n: moves })].filter(Boolean).join(" · "),
      ),
      h("p.faint", null, when),
      h(
        "div.row",
        null,
        result
          ? button(t("play.review"), () => studySource({ from: "saved", name }, true))
          : button(t("play.resume"), playOn),
        button(t("play.study"), () => studySource({ from: "saved", name }, false)),
      ),
    ),
    iconButton("trash", t("games.delete"), () => confirmDelete(name, [players, kind, when])),
  );
}

/**
 * @param {string} name
 * @param {string[]} details
 */
function confirmDelete(name, details) {
  const remove = () => {
    closeDialog();
    if (!requireConnection()) return;
    send({ type: "delete-game", name }, notifyRefusal);
    refresh();
  };
  openDialog("games.deleteAsk", () => [
    h("p", null, details.join(" · ")),
    h("p.faint", null, t("games.deleteAbout")),
    h(
      "div.row.actions",
      null,
      button(t("cancel"), closeDialog, { autofocus: true }),
      button(t("games.delete"), remove, { primary: true }),
    ),
  ]);
}

/** @param {Wire.Standing[]} tallies */
function talliesView(tallies) {
  const heads = /** @type {const} */ ([
    "setup.opponent",
    "games.wins",
    "games.losses",
    "games.draws",
  ]);
  const rows = tallies.map(({ game, variant, opponent, changed_weights, tally }) =>
    h(
      "tr",
      null,
      h(
        "th",
        { scope: "row" },
        opponentName(opponent, changed_weights),
        h("small.faint", null, gameName(game, variant)),
      ),
      [tally.wins, tally.losses, tally.draws].map((count) => h("td", null, count)),
    ),
  );
  const head = h(
    "tr",
    null,
    heads.map((key) => h("th", { scope: "col" }, t(key))),
  );
  return h("table.record", null, h("thead", null, head), h("tbody", null, rows));
}
