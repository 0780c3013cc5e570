// Opening records.

import { catalogue } from "../core/catalogue.js";
import { goTo } from "../core/router.js";
import { h, redraw } from "../core/dom.js";
import { subscribe } from "../core/subscription.js";
import { sentences, t } from "../core/language.js";
import { connection, isCurrent } from "../core/connection.js";
import { openingName, refusalText } from "../core/words.js";
import { base64Of } from "../ui/download.js";
import { button, spinner } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { open, study } from "./record.js";
import { forgetCollection, reviewCollection } from "./summary.js";

/** `busyIn` is the session that is reading a file. */
const openForm = { text: "", problem: "", busyIn: 0 };

export function showOpenDialog() {
  Object.assign(openForm, { problem: "", busyIn: 0 });
  openDialog("study.open", openDialogView);
}

function openDialogView() {
  const collection = study.view?.collection ?? 0;
  return [
    h(
      "label.drop",
      null,
      h("input", {
        type: "file",
        /** @param {{ target: HTMLInputElement }} event */
        onchange({ target }) {
          if (target.files?.[0]) void openFile(target.files[0]);
          target.value = "";
        },
      }),
      h("b", null, isCurrent(openForm.busyIn) ? spinner() : t("open.choose")),
      h("span.faint", null, t("open.formats")),
    ),
    h("textarea", {
      rows: 4,
      placeholder: t("open.paste"),
      "aria-label": t("open.paste"),
      value: openForm.text,
      /** @param {{ target: HTMLTextAreaElement }} event */
      oninput: ({ target }) => (openForm.text = target.value),
    }),
    openForm.problem && h("p.problem", { role: "alert" }, openForm.problem),
    h(
      "div.row.actions",
      null,
      collection > 1 && button(t("open.collection"), openCollection),
      button(t("open.text"), () => openText(openForm.text), {
        primary: true,
        disabled: !openForm.text.trim(),
      }),
    ),
  ];
}

/**
 * Anything but this page's own link goes to the session's reader as a file without a name.
 * @param {string} text A record, a list of moves, or a link.
 */
export function openText(text) {
  const linked = text.trim().match(/^\S*#study\?(\S+)$/)?.[1];
  if (linked) openLink(linked);
  else void openFile(new File([text], ""));
}

/** @param {string} query */
export function openLink(query) {
  const pairs = [...new URLSearchParams(query)].map((pair) => pair.join("="));
  open({ from: "link", link: pairs.join("&") }, onOpened);
}

/** @param {File} file */
export async function openFile(file) {
  const { largest_file } = catalogue();
  if (file.size > largest_file) return fail(t("open.tooLarge", { n: largest_file >> 20 }));
  if (!connection.isOpen) return fail(t("offline.notDone"));
  Object.assign(openForm, { problem: "", busyIn: connection.session });
  redraw();
  const base64 = await base64Of(file);
  if (base64 === null) return fail(t("open.unreadable"));
  open({ from: "file", name: file.name, base64 }, onOpened);
}

/** @param {string} problem */
function fail(problem) {
  showOpenDialog();
  openForm.problem = problem;
}

/** @param {Wire.Event} event */
function onOpened(event) {
  if (event.type === "refused") return fail(refusalText(event.refusal));
  openForm.text = "";
  if (event.type === "contents") {
    forgetCollection();
    return openCollection();
  }
  closeDialog();
  goTo("study");
}

function openCollection() {
  const search = { text: "", skip: 0 };
  openDialog("open.pick", () => {
    const { contents, refused } = subscribe("search", { type: "search", ...search }, { scope: "" });
    const { entries = [], found = 0, total = 0 } = contents?.contents ?? {};
    const player = soughtPlayer(search.text, entries);
    const rest = found - search.skip - entries.length;
    return [
      h("input", {
        type: "search",
        autofocus: true,
        placeholder: t("open.search"),
        "aria-label": t("open.search"),
        /** @param {{ target: HTMLInputElement }} event */
        oninput: ({ target }) => void Object.assign(search, { text: target.value, skip: 0 }),
      }),
      h(
        "p.faint",
        { role: "status" },
        refused ? refusalText(refused.refusal) : t("open.found", { found, total }),
      ),
      h("ul.entries", { key: search.skip }, entries.map(entryView)),
      h(
        "div.row",
        null,
        search.skip > 0 && button(t("open.first"), () => (search.skip = 0)),
        rest > 0 && button(t("open.next"), () => (search.skip += entries.length)),
        button(t(player === "" ? "summary.all" : "summary.these"), () => reviewCollection(player), {
          icon: "graph",
        }),
      ),
    ];
  });
}

/**
 * The player that a search is for: "" if it is for an event or a date, and `null` if there is no search.
 * @param {string} text
 * @param {Wire.Entry[]} entries What it has found.
 */
function soughtPlayer(text, entries) {
  if (!text.trim()) return null;
  const words = text.trim().toLowerCase().split(/\s+/);
  const names = new Set(entries.flatMap(({ facts }) => [facts.black ?? "", facts.white ?? ""]));
  const fitting = [...names].filter((it) => words.every((word) => it.toLowerCase().includes(word)));
  return fitting.length > 1 ? text.trim() : (fitting[0] ?? "");
}

/** @param {Wire.Entry} entry */
function entryView({ index, facts, moves, opening, broken_phrase: broken }) {
  const hasNames = !!(facts.black ?? facts.white);
  const title = hasNames
    ? `${facts.black ?? "?"} – ${facts.white ?? "?"}`
    : t("open.game", { n: index + 1 });
  const winner = facts.result?.winner;
  const score = facts.result && (winner ? (winner === "black" ? "1–0" : "0–1") : "½–½");
  const details = broken
    ? sentences(broken)
    : [t("moves", { n: moves }), openingName({ opening }), facts.event, facts.date]
        .filter(Boolean)
        .join(" · ");
  const onclick = () => open({ from: "collection", index }, onOpened);
  const content = [h("b", null, title), h("span", null, score), h("small.faint", null, details)];
  return h("li", { key: index }, h("button", { disabled: !!broken, onclick }, content));
}
