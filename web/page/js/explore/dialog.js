// The database's dialog: importing, the list of imports, and exporting.

import { catalogue } from "../core/catalogue.js";
import { connection, isCurrent, send } from "../core/connection.js";
import { h } from "../core/dom.js";
import { language, t, tOr, translate } from "../core/language.js";
import { refusalText } from "../core/words.js";
import { bar, button, iconButton, select, spinner, toggle } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { download } from "../ui/download.js";
import { importFiles, isImporting, lastImport, stopImport } from "./importing.js";
import { explorer, gamesFilter, isFiltered, subscribeToImports } from "./state.js";

const FORMATS = /** @type {const} */ (["sgf", "tree", "lib", "db"]);
/** How many imports are listed, the newest first. */
const LISTED = 200;

const form = {
  /** @type {Wire.Rule} For the records that name none. */
  rule: "gomoku",
  /** The import whose removal is to be confirmed. */
  doomed: 0,
  onlyHere: false,
  /** What is being removed or exported, and in which session. */
  busy: { with: "", session: 0 },
  /** What came of that. */
  said: { text: "", isProblem: false },
};

/** @param {Wire.Place} place */
export function showDatabaseDialog(place) {
  Object.assign(form, { rule: place.variant.rule, doomed: 0, onlyHere: false });
  form.said = { text: "", isProblem: false };
  openDialog("database.title", () => {
    const { imports, refused } = subscribeToImports();
    const hasAny = !!imports?.variants.length;
    return h(
      "div.database",
      null,
      isImporting() ? progressView() : importView(),
      lastImport && reportView(lastImport),
      refused && h("p.problem", { role: "alert" }, refusalText(refused.refusal)),
      imports ? holdingsView(imports.holdings) : !refused && spinner(),
      hasAny && exportView(place),
      h(
        form.said.isProblem ? "p.problem" : "p.faint",
        { role: "status", hook: revealNews },
        form.said.text,
      ),
    );
  });
}

/**
 * A hook that scrolls to a new text, since this one stands at the foot of a long dialog.
 * @param {HTMLElement} element
 */
function revealNews(element) {
  const text = element.textContent ?? "";
  if (text && text !== element.dataset.shown) element.scrollIntoView();
  element.dataset.shown = text;
}

const isBusy = () => !connection.isOpen || isImporting() || isCurrent(form.busy.session);

/** @param {Record<string, number>} counts By the ends of their texts' keys. Zeros are left out. */
const countsText = (counts) =>
  Object.entries(counts)
    .filter(([, n], at) => n || (!at && !counts.libraries))
    .map(([name, n]) => tOr(`database.${name}`, "", { n, count: n.toLocaleString(language) }))
    .join(" · ");

/** @param {FileList | null | undefined} files */
const take = (files) => void (isBusy() || importFiles([...(files ?? [])], form.rule));

/** @param {import("../core/dom.js").Attributes} kind */
const fileInput = (kind) =>
  h("input", {
    type: "file",
    disabled: isBusy(),
    ...kind,
    /** @param {{ target: HTMLInputElement }} event */
    onchange({ target }) {
      take(target.files);
      target.value = "";
    },
  });

function importView() {
  const games = catalogue().games.filter((game) => game.name !== "tictactoe");
  /** @param {DragEvent} event It must not reach the page, which would open the file. */
  const ondrop = (event) => {
    event.preventDefault();
    event.stopPropagation();
    take(event.dataTransfer?.files);
  };
  return [
    select(
      t("database.rule"),
      games.map(({ name, variant }) => [variant.rule, tOr(`game.${name}`, name)]),
      form.rule,
      (rule) => (form.rule = rule),
    ),
    h(
      "label.drop",
      { ondrop },
      fileInput({ multiple: true }),
      h("b", null, t("database.choose")),
      h("span.faint", null, t("open.formats")),
    ),
    h("label.button", null, fileInput({ webkitdirectory: true }), t("database.folder")),
  ];
}

function progressView() {
  const share = lastImport ? lastImport.counts.bytes / lastImport.bytes : 0;
  const state = { "aria-label": t("database.importing"), "aria-valuenow": Math.round(100 * share) };
  return h(
    "div.row.progress",
    null,
    spinner(),
    h("div.gap", { role: "progressbar", ...state }, bar(share)),
    button(t("stop"), stopImport),
  );
}

/** @param {import("./importing.js").Import} state */
function reportView({ counts, skipped, reasons, isWhole, isKept, problem }) {
  const { games: added, duplicates, libraries } = counts;
  const items = reasons.map((reason) => h("li", null, reason));
  const role = !isImporting() && "status";
  return [
    problem
      ? h("p.problem", { role: "alert" }, problem)
      : h("p.imported", { role }, countsText({ added, duplicates, libraries, skipped })),
    !isImporting() && !isWhole && h("p.problem", null, t("database.stopped")),
    !isKept && h("p.problem", null, t("database.notKept")),
    items.length > 0 && h("ul.skipped.faint", { tabindex: 0 }, items),
  ];
}

/** @param {Wire.Holdings} holdings */
function holdingsView({ games, saved, imports }) {
  if (!saved && !imports.length) return null;
  /**
   * @param {string} name
   * @param {string} details
   */
  const title = (name, details) =>
    h("div.gap", null, h("b", { title: name }, name), h("small.faint", null, details));
  /** @param {Wire.ImportEntry} entry */
  const row = ({ id, name, games, libraries, finished }) =>
    h(
      "li",
      { key: id },
      title(
        name.split(/[/\\]/).at(-1) || name,
        countsText({ games, libraries }) + (finished ? "" : ` · ${t("database.interrupted")}`),
      ),
      isCurrent(form.busy.session) && form.busy.with === String(id)
        ? spinner()
        : form.doomed === id
          ? [
              button(t("database.remove"), () => remove(id), { primary: true, disabled: isBusy() }),
              button(t("database.keep"), () => (form.doomed = 0)),
            ]
          : iconButton("trash", t("database.removeOne", { name }), () => (form.doomed = id), {
              disabled: isBusy(),
            }),
    );
  return [
    h("h3", null, t("database.holds"), " ", h("span.faint", null, countsText({ games }))),
    h(
      "ul.imports",
      null,
      imports.slice(-LISTED).reverse().map(row),
      saved > 0 && h("li", null, title(t("database.saved"), countsText({ games: saved }))),
    ),
  ];
}

/**
 * @param {string} subject
 * @param {Wire.Request} request
 * @param {(event: Wire.Event) => void} then
 */
function ask(subject, request, then) {
  if (isBusy()) return;
  form.busy = { with: subject, session: connection.session };
  form.said = { text: "", isProblem: false };
  send(request, (event) => {
    form.busy.session = 0;
    if (event.type === "refused") form.said = { text: refusalText(event.refusal), isProblem: true };
    then(event);
  });
}

/** @param {number} id */
const remove = (id) =>
  ask(String(id), { type: "remove-import", import: id }, () => (explorer.version += 1));

/** @param {Wire.Place} place */
function exportView(place) {
  const hasStones = place.moves.length + place.black.length + place.white.length > 0;
  const filter = gamesFilter();
  /** @param {Wire.GamesFormat} format */
  const save = (format) =>
    ask(format, { type: "export-games", format, filter, place, here: form.onlyHere }, (event) => {
      if (event.type !== "download") return;
      const { base64, dropped_phrases: dropped } = event.download;
      const name = [
        filter.player ?? "database",
        filter.color,
        filter.since,
        format === "tree" && "tree",
      ].filter(Boolean);
      download(
        `${name.join("-")}.${format === "tree" ? "sgf" : format}`,
        Uint8Array.from(atob(base64), (it) => it.charCodeAt(0)),
      );
      const list = new Intl.ListFormat(language).format(dropped.map(translate));
      if (list) form.said.text = t("save.dropped", { list });
    });
  /** @param {Wire.GamesFormat} format */
  const formatView = (format) => {
    const isMaking = isCurrent(form.busy.session) && form.busy.with === format;
    const name = isMaking ? spinner() : (format === "tree" ? "sgf" : format).toUpperCase();
    const content = [h("b", null, name), h("span.faint", null, t(`database.as.${format}`))];
    const state = { "aria-disabled": isBusy(), onclick: () => save(format) };
    return h("li", null, h("button", state, content));
  };
  const { player, color, since } = filter;
  const terms = [player, color && t(`side.${color}`), since && `${since}–`].filter(Boolean);
  return [
    h(
      "h3",
      null,
      t(isFiltered() ? "database.exportFiltered" : "database.export"),
      " ",
      h("span.faint", null, terms.join(" · ")),
    ),
    hasStones && toggle(t("database.onlyHere"), form.onlyHere, (it) => (form.onlyHere = it)),
    h("ul.formats", null, FORMATS.map(formatView)),
  ];
}
