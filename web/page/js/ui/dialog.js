// The one dialog that can be open.

import { h, redraw } from "../core/dom.js";
import { t } from "../core/language.js";
import { iconButton } from "./controls.js";

/** @type {{ title: import("../core/language.js").Key, content: () => import("../core/dom.js").Child } | null} */
let open = null;

/**
 * @param {import("../core/language.js").Key} title
 * @param {() => import("../core/dom.js").Child} content
 */
export function openDialog(title, content) {
  open = { title, content };
  redraw();
}

/** The browser then gives the focus back to where it was. */
export function closeDialog() {
  document.querySelector("dialog")?.close();
  open = null;
  redraw();
}

export const isDialogOpen = () => open !== null;

export function dialogView() {
  if (!open) return null;
  return h(
    "dialog",
    {
      key: open.title,
      "aria-labelledby": "dialog-title",
      /** @param {HTMLDialogElement} dialog */
      hook: (dialog) => dialog.open || dialog.showModal(),
      oncancel: closeDialog,
      /** @param {MouseEvent} event */
      onmousedown: (event) => void (event.target === event.currentTarget && closeDialog()),
    },
    h(
      "div.dialog-head",
      null,
      h("h2", { id: "dialog-title" }, t(open.title)),
      iconButton("close", t("close"), closeDialog),
    ),
    h("div.dialog-body", null, open.content()),
  );
}
