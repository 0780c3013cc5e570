// Past games, from the browser and the terminal alike.

import { thumbnail } from "./board/surface.js";
import { goTo } from "./core/router.js";
import { h } from "./core/dom.js";
import { subscribe } from "./core/subscription.js";
import { language, t } from "./core/language.js";
import { gameName, opponentName, refusalText, resultText } from "./core/words.js";
import { resume } from "./play/game.js";
import { studySource } from "./study/record.js";
import { button } from "./ui/controls.js";
import { sideIcon } from "./ui/icons.js";

/** Where each page that has been shown begins. */
let starts = [0];

/** @returns {import("./core/router.js").Screen} */
export function gamesScreen() {
  const pages = starts.map((skip) => subscribe(`games ${skip}`, { type: "games", skip }));
  const { games: first, refused } = pages[0];
  if (refused) return { content: h("p.empty", null, refusalText(refused.refusal)) };
  if (!first) {
    starts = [0];
    return { content: null };
  }
  const { total, tallies, damaged } = first.games;
  const games = pages.flatMap((page) => page.games?.games.games ?? []);
  const rest = total - games.length;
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
      rest > 0 &&
        button(t("games.older"), () => starts.includes(games.length) || starts.push(games.length)),
      damaged > 0 && h("p.faint", null, t("games.damaged", { n: damaged })),
    ),
    tallies.length > 0 &&
      h("section", null, h("h2", null, t("games.record")), talliesView(tallies)),
  );
  return { content };
}

/** @param {Wire.PastGame} game */
function gameCard({ name, modified, board, host, guest, host_side, result }) {
  const isVersus = host === "human" && guest !== "human";
  const outcome =
    result?.winner && isVersus && t(result.winner === host_side ? "play.won" : "play.lost");
  const when = new Date(modified).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const playOn = () => {
    resume(name);
    goTo("play");
  };
  return h(
    "li",
    null,
    thumbnail(board),
    h(
      "div",
      null,
      h("h3", null, outcome || (result ? resultText(board, result) : t("games.unfinished"))),
      h(
        "p",
        null,
        sideIcon(host_side, board),
        `${isVersus ? t("play.you") : opponentName(host)} – ${opponentName(guest)}`,
      ),
      h(
        "p.faint",
        null,
        `${gameName(board.game, board.place.variant)} · ${t("moves", { n: board.place.moves.length })}`,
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
  );
}

/** @param {Wire.Standing[]} tallies */
function talliesView(tallies) {
  const heads = /** @type {const} */ ([
    "setup.opponent",
    "games.wins",
    "games.losses",
    "games.draws",
  ]);
  const rows = tallies.map(({ game, variant, opponent, tally }) =>
    h(
      "tr",
      null,
      h(
        "th",
        { scope: "row" },
        opponentName(opponent),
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
