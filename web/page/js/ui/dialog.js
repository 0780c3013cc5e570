// The modal dialog. One is open at a time.

import { h, redraw } from "../core/dom.js";
import { t } from "../core/language.js";
import { iconButton } from "./controls.js";

/** @type {{ title: import("../core/language.js").Key, content: () => import("../core/dom.js").Child } | null} */
let open = null;
/** A selection that is dragged out of the dialog ends in a click on the backdrop too. */
let isPressOnBackdrop = false;

/**
 * @param {import("../core/language.js").Key} title
 * @param {() => import("../core/dom.js").Child} content
 * @returns {() => void} Closes it, unless another has taken its place.
 */
export function openDialog(title, content) {
  const own = (open = { title, content });
  isPressOnBackdrop = false;
  redraw();
  return () => void (open === own && closeDialog());
}

/** Closing the element before it is removed returns the focus to where it was. */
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
      onmousedown: (event) => void (isPressOnBackdrop = event.target === event.currentTarget),
      onclick: () => void (isPressOnBackdrop && closeDialog()),
      onkeydown: () => void (isPressOnBackdrop = false),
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
