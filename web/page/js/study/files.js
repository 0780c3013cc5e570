// Opening and saving records.

import { catalogue, goTo } from "../core/app.js";
import { h, redraw } from "../core/dom.js";
import { follow } from "../core/follow.js";
import { t } from "../core/language.js";
import { link, send } from "../core/link.js";
import { notify, notifyRefusal } from "../core/notice.js";
import { refusalText } from "../core/words.js";
import { button, spinner } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { open, study } from "./record.js";

const FORMATS = /** @type {const} */ (["sgf", "png", "gif", "svg", "psq", "lib", "txt"]);

const opener = { text: "", problem: "", isBusy: false };

export function openOpener() {
  Object.assign(opener, { problem: "", isBusy: false });
  openDialog("study.open", openerView);
}

function openerView() {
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
      h("b", null, opener.isBusy ? spinner() : t("open.choose")),
      h("span.faint", null, t("open.formats")),
    ),
    h("textarea", {
      rows: 4,
      placeholder: t("open.paste"),
      "aria-label": t("open.paste"),
      value: opener.text,
      /** @param {{ target: HTMLTextAreaElement }} event */
      oninput: ({ target }) => (opener.text = target.value),
    }),
    opener.problem && h("p.problem", { role: "alert" }, opener.problem),
    h(
      "div.row.actions",
      null,
      collection > 1 && button(t("open.collection"), openCollection),
      button(t("open.text"), () => openText(opener.text), {
        primary: true,
        disabled: !opener.text.trim(),
      }),
    ),
  ];
}

/** @param {string} text A record, a list of moves, or a position's link. */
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
  if (!link.isOpen) return fail(t("offline"));
  Object.assign(opener, { problem: "", isBusy: true });
  redraw();
  const reader = new FileReader();
  await new Promise((done) => {
    reader.onloadend = done;
    reader.readAsDataURL(file);
  });
  if (reader.error) return fail(t("refusal.unreadable", { message: reader.error.message }));
  const base64 = String(reader.result).split("base64,")[1] ?? "";
  open({ from: "file", name: file.name, base64 }, onOpened);
}

/** @param {string} problem */
function fail(problem) {
  openOpener();
  opener.problem = problem;
}

/** @param {Wire.Event} event */
function onOpened(event) {
  if (event.type === "refused") return fail(refusalText(event.refusal));
  opener.text = "";
  if (event.type === "contents") return openCollection();
  closeDialog();
  goTo("study");
}

function openCollection() {
  const search = { text: "", skip: 0 };
  openDialog("open.pick", () => {
    const { contents, refused } = follow("search", { type: "search", ...search }, { scope: "" });
    const { entries = [], found = 0, total = 0 } = contents?.contents ?? {};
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
      ),
    ];
  });
}

/** @param {Wire.Entry} entry */
function entryView({ index, facts, moves, broken }) {
  const hasNames = !!(facts.black ?? facts.white);
  const title = hasNames
    ? `${facts.black ?? "?"} – ${facts.white ?? "?"}`
    : t("open.game", { n: index + 1 });
  const winner = facts.result?.winner;
  const score = facts.result && (winner ? (winner === "black" ? "1–0" : "0–1") : "½–½");
  const details =
    broken ?? [t("moves", { n: moves }), facts.event, facts.date].filter(Boolean).join(" · ");
  const onclick = () => open({ from: "collection", index }, onOpened);
  const content = [h("b", null, title), h("span", null, score), h("small.faint", null, details)];
  return h("li", { key: index }, h("button", { disabled: !!broken, onclick }, content));
}

export function openSaver() {
  /** @type {Wire.Export | null} */
  let making = null;
  /** @param {Wire.Export} format */
  const save = (format) => {
    making = format;
    send({ type: "export", format }, (event) => {
      closeDialog();
      notifyRefusal(event);
      if (event.type !== "download") return;
      const { base64, dropped } = event.download;
      download(
        `narabe.${format}`,
        Uint8Array.from(atob(base64), (it) => it.charCodeAt(0)),
      );
      if (dropped.length) notify(t("save.dropped", { list: dropped.join(", ") }));
    });
  };
  /** @param {Wire.Export} format */
  const formatView = (format) => {
    const state = { disabled: !study.isReady(), onclick: () => making || save(format) };
    const name = h("b", null, making === format ? spinner() : format.toUpperCase());
    return h("li", null, h("button", state, name, h("span.faint", null, t(`save.${format}`))));
  };
  openDialog("study.save", () => [
    h("ul.formats", null, FORMATS.map(formatView)),
    h(
      "div.fields",
      null,
      h(
        "label.field",
        null,
        h("span", null, t("save.link")),
        h("input", {
          id: "link",
          readonly: true,
          value: new URL(`#study?${study.view?.link}`, location.href).href,
        }),
      ),
      button(t("save.copy"), copyLink, { icon: "link" }),
    ),
  ]);
}

/** The clipboard's own API is withheld from a page on the local network. */
function copyLink() {
  /** @type {HTMLInputElement} */ (document.getElementById("link")).select();
  if (!document.execCommand("copy")) return;
  closeDialog();
  notify(t("save.copied"));
}

/**
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
