// Saving the record as a file or a picture, and its position as a link.

import { connection, isCurrent, send } from "../core/connection.js";
import { h } from "../core/dom.js";
import { language, t, translate } from "../core/language.js";
import { notify, notifyRefusal } from "../core/notice.js";
import { subscribe } from "../core/subscription.js";
import { publicAddress } from "../core/transport.js";
import { refusalText } from "../core/words.js";
import { button, spinner } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { download } from "../ui/download.js";
import { editedPlace } from "./editor.js";
import { study } from "./record.js";

/** @type {Wire.Export[]} */
const FORMATS = ["sgf", "png", "gif", "gif-to-here", "svg", "psq", "lib", "db", "txt"];
/** @type {Wire.Export[]} Those that show one position, or end at it. */
const OF_POSITION = ["png", "svg", "gif-to-here"];
/** @type {Wire.Export[]} Those that hold a position with no moves. */
const OF_EDIT = ["sgf", "png", "svg"];

/** @param {Wire.Export} format */
const extension = (format) => format.split("-")[0];

/**
 * The study's name, with the move that a picture shows.
 * @param {Wire.StudyView} view
 * @param {Wire.Export} format
 * @param {boolean} isEdit
 */
function fileName({ name, board }, format, isEdit) {
  const number = OF_POSITION.includes(format) && board.place.moves.length;
  const stem = isEdit ? t("save.position") : number ? `${name} ${number}. ${board.last}` : name;
  return `${stem}.${extension(format)}`;
}

/** From the Edit tab, it is the edited position that is saved. */
export function showSaveDialog() {
  const place = study.tab === "edit" ? editedPlace() : undefined;
  /** @type {Wire.Export | null} */
  let making = null;
  let makingIn = 0;
  /**
   * @param {Wire.StudyView} view
   * @param {Wire.Export} format
   */
  const save = (view, format) => {
    if (isCurrent(makingIn)) return;
    making = format;
    makingIn = connection.session;
    send({ type: "export", format, place }, (event) => {
      close();
      notifyRefusal(event);
      if (event.type !== "download") return;
      const { base64, dropped_phrases: dropped } = event.download;
      const bytes = Uint8Array.from(atob(base64), (it) => it.charCodeAt(0));
      download(fileName(view, format, !!place), bytes);
      const list = new Intl.ListFormat(language).format(dropped.map(translate));
      if (list) notify(t("save.dropped", { list }));
    });
  };
  const close = openDialog("study.save", () => {
    const { view } = study;
    const { board, refused } = subscribe("link", place ? { type: "show", place } : null);
    if (refused) return h("p.problem", null, refusalText(refused.refusal));
    if (!view) return null;
    const goesOn = view.tree.some((node) => node.parent === view.node && node.move);
    const formats = place
      ? OF_EDIT
      : FORMATS.filter((it) => it !== "gif-to-here" || (goesOn && view.board.last));
    /** @param {Wire.Export} format */
    const formatView = (format) => {
      const state = {
        disabled: !study.isReady(),
        "aria-disabled": isCurrent(makingIn),
        onclick: () => save(view, format),
      };
      const isMaking = making === format && isCurrent(makingIn);
      const name = h("b", null, isMaking ? spinner() : extension(format).toUpperCase());
      const about = t(place && format === "sgf" ? "save.edited" : `save.${format}`);
      return h("li", null, h("button", state, name, h("span.faint", null, about)));
    };
    return [
      h("ul.formats", null, formats.map(formatView)),
      linkView(place ? board?.link : view.link),
    ];
  });
}

/** @param {string | undefined} query */
function linkView(query) {
  const address = publicAddress();
  const value = query ? new URL(`#study?${query}`, address).href : "";
  return [
    h(
      "div.fields",
      null,
      h(
        "label.field",
        null,
        h("span", null, t("save.link")),
        h("input", { id: "link", readonly: true, value }),
      ),
      button(t("save.copy"), copyLink, { icon: "link" }),
    ),
    address.pathname !== location.pathname && h("p.faint", null, t("save.noToken")),
  ];
}

/** Uses `execCommand`, since the Clipboard API needs a secure context, which a LAN address is not. */
function copyLink() {
  /** @type {HTMLInputElement} */ (document.getElementById("link")).select();
  if (!document.execCommand("copy")) return;
  closeDialog();
  notify(t("save.copied"));
}
