// The explorer: what the database knows of the position on the board.

import { at } from "../board/surface.js";
import { emptyPlace } from "../core/catalogue.js";
import { send } from "../core/connection.js";
import { h, redraw } from "../core/dom.js";
import { compact, language, t } from "../core/language.js";
import { notifyRefusal, requireConnection } from "../core/notice.js";
import { subscribe } from "../core/subscription.js";
import { gameName, moveName, opponentName, percent, refusalText, sideName } from "../core/words.js";
import { open, playLine } from "../study/record.js";
import { button, spinner } from "../ui/controls.js";
import { showDatabaseDialog } from "./dialog.js";
import { filterView } from "./filter.js";
import { isImporting } from "./importing.js";
import { explorer, gamesFilter, isFiltered, subscribeToImports } from "./state.js";

const FEW_GAMES = 8;
const MOST_GAMES = 100;
const FEW_MOVES = 7;
const SCORES = { black: "1–0", white: "0–1", draw: "½–½" };

/** The position whose lists are shown at full length. */
let unfolded = { subject: "", moves: false, games: false };
/** @type {Wire.Move | null} The move whose row is pointed at. */
let pointed = null;
/** @type {{ subject: string, found: Wire.Exploration } | null} It stays, dimmed, until the next comes. */
let last = null;

/**
 * @param {Wire.Board} board
 * @returns {import("../board/options.js").Parts}
 */
export function exploreView(board) {
  const { place } = board;
  const filter = gamesFilter();
  const subject = JSON.stringify([place, filter]);
  if (unfolded.subject !== subject) {
    unfolded = { subject, moves: false, games: false };
    pointed = null;
  }
  const listed = unfolded.games ? MOST_GAMES : FEW_GAMES;
  const { exploration, refused } = subscribe(
    "explore",
    { type: "explore", place, filter, listed },
    { lane: "explore", scope: subject, version: explorer.version },
  );
  if (exploration) last = { subject, found: exploration.exploration };
  const found = refused ? undefined : last?.found;
  const isStale = last?.subject !== subject;

  const panel = [
    filterView(board),
    h(
      "div.row.spread",
      null,
      h("p.found", { role: "status" }, found ? totalText(found) : !refused && spinner()),
      button(t("database.title"), () => showDatabaseDialog(place), { icon: "database" }),
    ),
    isImporting() && h("p.faint", null, spinner(), " ", t("database.importing")),
    refused && h("p.problem", { role: "alert" }, refusalText(refused.refusal)),
    found && h("div.explored", { inert: isStale }, foundView(found, board)),
  ];
  return { panel, board: { under: found && !isStale && discs(found) } };
}

/** @param {Wire.Move | null} move */
function point(move) {
  pointed = move;
  redraw();
}

/** @param {number} count */
const gamesText = (count) =>
  t("explore.games", { n: count, count: count.toLocaleString(language) });

/** @param {Wire.Exploration} found */
function totalText({ results, player }) {
  if (!explorer.player) return gamesText(results.games);
  if (player === null) return t("explore.noPlayer", { name: explorer.player });
  return `${gamesText(results.games)} · ${player}`;
}

/**
 * @param {Wire.Exploration} found
 * @param {Wire.Board} board
 */
function foundView({ results, moves, comment, recent }, board) {
  if (!results.games && !moves.length && !comment) return nothingView(board);
  const shown = unfolded.moves || moves.length <= FEW_MOVES + 1 ? moves : moves.slice(0, FEW_MOVES);
  return [
    moves.length > 0 && movesView(shown, board),
    shown.length < moves.length &&
      button(t("explore.allMoves", { n: moves.length }), () => (unfolded.moves = true)),
    comment && h("p.remark", { tabindex: 0 }, comment),
    recent.length > 0 && [
      h("h3", null, t("explore.recent")),
      h(
        "ul.entries",
        null,
        recent.map((game) => gameView(game, board.place)),
      ),
    ],
    !unfolded.games &&
      results.games > recent.length &&
      button(t("explore.moreGames"), () => (unfolded.games = true)),
  ];
}

/** @param {Wire.Board} board */
function nothingView({ place }) {
  const variants = subscribeToImports().imports?.variants;
  if (!variants || isImporting()) return null;
  /** @param {Wire.Variant} it */
  const board = (it) => [it.width, it.height, it.connect].join();
  const isOwn = (/** @type {Wire.Variant} */ it) =>
    it.rule === place.variant.rule && board(it) === board(place.variant);
  if (variants.some((it) => isOwn(it.variant))) {
    return h("p.empty", null, t(isFiltered() ? "explore.noneFiltered" : "explore.none"));
  }
  /** @param {Wire.HeldVariant} held */
  const switchButton = ({ game, variant }) =>
    button(gameName(game, variant), () => {
      const fits = board(variant) === board(place.variant);
      open({ from: "place", place: fits ? { ...place, variant } : emptyPlace(variant) });
    });
  return h(
    "div.empty",
    null,
    h("p", null, t(variants.length ? "explore.otherGames" : "explore.empty")),
    variants.length
      ? h("div.row", null, variants.map(switchButton))
      : button(t("database.import"), () => showDatabaseDialog(place), { primary: true }),
  );
}

/**
 * @param {Wire.ExploredMove[]} moves
 * @param {Wire.Board} board
 */
function movesView(moves, board) {
  const hasGames = moves.some((it) => it.results.games);
  const hasChances = moves.some((it) => it.chance !== null);
  const sides = `${sideName("black", board)} / ${t("explore.draw")} / ${sideName("white", board)}`;
  /** @param {Wire.ExploredMove} move */
  const row = ({ play, label, results, chance }) =>
    h(
      "tr",
      {
        key: play,
        onclick: () => playLine([play]),
        onpointerenter: () => point(play),
        onpointerleave: () => point(null),
      },
      h(
        "th",
        { scope: "row" },
        h("button", { type: "button" }, h("b", null, moveName(play)), label && ` ${label}`),
      ),
      hasGames && [
        h("td", null, results.games ? results.games.toLocaleString(language) : ""),
        h("td.shares", null, sharesView(results, board)),
      ],
      hasChances && h("td", null, chance !== null && chanceText(chance)),
    );
  const head = h(
    "tr",
    null,
    h("th", { scope: "col" }, t("explore.move")),
    hasGames && [
      h("th", { scope: "col" }, t("explore.count")),
      h("th.shares", { scope: "col" }, sides),
    ],
    hasChances && h("th", { scope: "col", title: t("explore.chance.about") }, t("explore.chance")),
  );
  return h("table", null, h("thead", null, head), h("tbody", null, moves.map(row)));
}

/**
 * An estimate is kept between 1% and 99%, so that it never reads as a proof.
 * @param {number} chance
 */
const chanceText = (chance) =>
  percent(Number.isInteger(chance) ? chance : Math.min(Math.max(chance, 0.01), 0.99));

/**
 * @param {Wire.Results} results
 * @param {Wire.Board} board
 */
function sharesView({ black, draws, white }, board) {
  const ended = black + draws + white;
  if (!ended) return null;
  const names = [sideName("black", board), t("explore.draw"), sideName("white", board)];
  const title = [black, draws, white].map((count, at) => `${names[at]} ${count}`).join(", ");
  const parts = Object.entries({ black, draws, white }).map(
    ([name, count]) =>
      count > 0 &&
      h(
        `span.by-${name}`,
        { style: { "--share": count / ended } },
        count / ended >= 0.22 && percent(count / ended),
      ),
  );
  return h("span.results", { role: "img", title, "aria-label": title }, parts);
}

/**
 * @param {Wire.FoundGame} game
 * @param {Wire.Place} place
 */
function gameView({ id, black, white, event, date, result, moves, next }, place) {
  const title =
    (black ?? white)
      ? [black, white].map((name) => opponentName(name ?? "?")).join(" – ")
      : t("open.game", { n: id });
  const details = [next && moveName(next), t("moves", { n: moves }), event, date];
  const content = [
    h("b", null, title),
    h("span", null, result && SCORES[result]),
    h("small.faint", null, details.filter(Boolean).join(" · ")),
  ];
  const onclick = () => requireConnection() && openGame(id, place);
  return h("li", { key: id }, h("button", { type: "button", onclick }, content));
}

/**
 * Opens a game where it reaches this position.
 * @param {number} game
 * @param {Wire.Place} place
 */
function openGame(game, place) {
  send({ type: "database-game", game, place }, (event) => {
    notifyRefusal(event);
    if (event.type !== "database-game") explorer.version += 1;
    else open({ from: "game", record: event.record, moves: event.moves });
  });
}

/** @param {Wire.Exploration} found */
function discs({ moves, labels }) {
  /** @param {string} text */
  const short = (text) => [...text].slice(0, 4).join("");
  const marks = moves.map(({ play, twins, label, results: { games }, chance }, rank) => {
    const text = games ? compact(games) : (label ?? (chance === null ? "" : chanceText(chance)));
    const kind = play === pointed || (!pointed && games && !rank) ? "chance.first" : "chance";
    const shape = [h("circle", { r: text ? 45 : 20 }), h("text", null, short(text))];
    return [
      play !== "pass" && at(`${kind}.known`, play, shape),
      twins.map((twin) => at(`${kind}.alike`, twin, h("circle", { r: 12 }))),
    ];
  });
  const texts = labels.map(([point, text]) =>
    at("mark.on-wood", point, h("text", null, short(text))),
  );
  return [marks, texts];
}
