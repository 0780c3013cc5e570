// Many games reviewed at once. The work goes on, and its summary stays, while the dialog is closed.

import { connection, isCurrent, send } from "../core/connection.js";
import { h } from "../core/dom.js";
import { label, sentences, t } from "../core/language.js";
import { notifyRefusal, requireConnection } from "../core/notice.js";
import { goTo } from "../core/router.js";
import { withTerms } from "../core/terms.js";
import { moveName, openingName, opponentName, percent } from "../core/words.js";
import { bar, button, spinner } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { open, study } from "./record.js";
import { beginReview } from "./reviewing.js";

/**
 * @typedef {object} Batch
 * @property {"saved" | "collection"} of
 * @property {string} player Whose games of the collection count. Everyone's, if it is empty.
 * @property {Wire.SummaryView} [summary]
 * @property {Wire.Refusal} [refusal]
 * @property {number} runsIn The session that is at work on it.
 * @property {() => void} [ignore] Makes it deaf to further replies.
 */

const MOST_PLAYERS = 8;

/** @type {Batch} */
let batch = { of: "saved", player: "", runsIn: 0 };
/** The study's revision when a game was opened from the summary. */
let openedAt = -1;

export function reviewSaved() {
  if (batch.of !== "saved" || !batch.summary) start({ of: "saved", player: "", runsIn: 0 });
  showSummary();
}

/** @param {string | null} player With `null`, the last choice and its summary stay. */
export function reviewCollection(player) {
  if (batch.of !== "collection" || (player !== null && player !== batch.player)) {
    stop();
    batch = { of: "collection", player: player ?? "", runsIn: 0 };
  }
  showSummary();
}

/** Another file has been opened. */
export function forgetCollection() {
  if (batch.of !== "collection") return;
  stop();
  batch = { of: "saved", player: "", runsIn: 0 };
}

/** The way back, from a game that the summary led to. */
export const summaryButton = () =>
  openedAt === study.revision && !!batch.summary && button(t("summary.back"), showSummary);

/** @param {Batch} next */
function start(next) {
  if (!requireConnection()) return;
  stop();
  batch = next;
  next.runsIn = connection.session;
  /** @type {Wire.Request} */
  const request =
    next.of === "saved"
      ? { type: "review-saved" }
      : { type: "review-collection", player: next.player };
  next.ignore = send(request, (event, isLast) => {
    if (event.type === "summary") next.summary = event.summary;
    if (event.type === "refused") next.refusal = event.refusal;
    if (isLast) next.runsIn = 0;
  });
}

function stop() {
  if (isCurrent(batch.runsIn)) send({ type: "stop", lane: "summary" });
  batch.ignore?.();
  batch.runsIn = 0;
}

function showSummary() {
  openDialog("summary.title", () => {
    const { summary, refusal } = batch;
    return h(
      "div.summary",
      null,
      isCurrent(batch.runsIn) ? progressView(summary) : startView(),
      !summary &&
        !refusal &&
        !isCurrent(batch.runsIn) &&
        batch.of === "collection" &&
        h("p.faint", null, t("summary.about")),
      refusal && h("p.problem", { role: "alert" }, sentences(refusal.phrase)),
      summary?.is_cut &&
        h("p.faint", null, t("summary.cut", { n: summary.games.length + summary.pending })),
      !!summary?.games.length && figuresView(summary),
    );
  });
}

function startView() {
  const { of, summary } = batch;
  const name = h(
    "label.field",
    null,
    h("span", null, t("summary.player")),
    h("input", {
      type: "text",
      value: batch.player,
      autofocus: !summary,
      placeholder: t("summary.everyone"),
      /** @param {{ target: HTMLInputElement }} event */
      oninput: ({ target }) => void (batch.player = target.value),
    }),
  );
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    start({ of, player: batch.player, runsIn: 0 });
  };
  return h(
    "form.fields",
    { onsubmit },
    of === "collection" ? name : h("p.faint", null, t("summary.saved")),
    button(t(summary ? "summary.again" : "summary.start"), () => {}, { type: "submit" }),
  );
}

/** @param {Wire.SummaryView | undefined} summary */
function progressView(summary) {
  const n = summary?.games.length ?? 0;
  const total = n + (summary?.pending ?? 0);
  return h(
    "div.row.progress",
    null,
    spinner(),
    summary && h("span.faint", null, t("summary.progress", { n, total })),
    bar(n / total),
    button(t("stop"), stop),
  );
}

/** @param {number | null} accuracy From 0 to 100. */
const accuracyText = (accuracy) => (accuracy === null ? "–" : percent(accuracy / 100));

/** @param {Wire.SummaryView} summary */
function figuresView(summary) {
  const { games, accuracy, sides, players, openings, faults, repeated } = summary;
  const name = players.length === 1 && players[0].player;
  const who = batch.of === "saved" ? t("play.you") : name && opponentName(name);
  return [
    h(
      "p.headline",
      null,
      h("b", null, accuracyText(accuracy)),
      h("span.faint", null, t("review.accuracy")),
      h("span", null, [who, t("summary.games", { n: games.length })].filter(Boolean).join(" · ")),
    ),
    tableView(t("setup.colour"), sides),
    players.length > 1 && tableView(t("summary.player"), players.slice(0, MOST_PLAYERS)),
    openings.length > 0 && tableView(t("summary.opening"), openings),
    h("h3", null, t("summary.faults")),
    faults.length ? groupsView(faults, games) : h("p.faint", null, t("summary.clean")),
    repeated.length > 0 && [h("h3", null, t("summary.repeated")), groupsView(repeated, games)],
    h("h3", null, t("view.games")),
    h("ul.entries", null, games.map(gameView)),
  ];
}

/**
 * @param {string} title
 * @param {Wire.SummaryRow[]} rows
 */
function tableView(title, rows) {
  const heads = [
    title,
    t("games.wins"),
    t("games.losses"),
    t("games.draws"),
    t("summary.accuracy"),
  ];
  /** @param {Wire.SummaryRow} row */
  const rowView = (row) => {
    const { side, player, wins, losses, draws, accuracy } = row;
    const names = [openingName(row), player && opponentName(player), side && t(`side.${side}`)];
    const [name, colour] = names.filter(Boolean);
    return h(
      "tr",
      null,
      h("th", { scope: "row" }, name, colour && h("small.faint", null, colour)),
      [wins, losses, draws, accuracyText(accuracy)].map((it) => h("td", null, it)),
    );
  };
  const head = heads.map((text) => h("th", { scope: "col" }, text));
  return h(
    "table.record",
    null,
    h("thead", null, h("tr", null, head)),
    h("tbody", null, rows.map(rowView)),
  );
}

/**
 * @param {Wire.FaultGroup[]} groups
 * @param {Wire.ReviewedGame[]} games
 */
function groupsView(groups, games) {
  /** @param {Wire.FaultExample} example */
  const exampleView = ({ game, number, played }) =>
    h(
      "button.move",
      { type: "button", onclick: () => openGame(games[game], number) },
      h("small", null, t("open.game", { n: game + 1 })),
      played ? `${number}. ${moveName(played)}` : t("review.choice"),
    );
  const items = groups.map(({ theme, count, games: n, examples }) =>
    h(
      "li",
      null,
      theme &&
        h(
          "p",
          null,
          h("b", null, `${count} ×`),
          h("span", null, withTerms(label(theme), [theme])),
          h("span.faint", null, t("summary.games", { n })),
        ),
      h("div", null, !theme && h("b", null, `${count} ×`), examples.map(exampleView)),
    ),
  );
  return h("ul.themes", null, items);
}

/**
 * @param {Wire.ReviewedGame} game
 * @param {number} index
 */
function gameView(game, index) {
  const names = game.players.map((name) => opponentName(name ?? "?")).join(" – ");
  const details = [t("open.game", { n: index + 1 }), openingName(game)].filter(Boolean);
  return h(
    "li",
    { key: index },
    h(
      "button",
      { type: "button", onclick: () => openGame(game) },
      h("b", null, names),
      h("span", null, game.accuracy.map(accuracyText).join(" – ")),
      h("small.faint", null, details.join(" · ")),
    ),
  );
}

/**
 * @param {Wire.ReviewedGame} game
 * @param {number} [number] The move to go to.
 */
function openGame({ source }, number) {
  open(source, (event) => {
    closeDialog();
    notifyRefusal(event);
    if (event.type !== "study") return;
    study.tab = "review";
    beginReview(number);
    openedAt = study.revision;
    goTo("study");
  });
}
