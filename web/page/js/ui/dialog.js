// The modal dialog. One is open at a time, though a term's may cover it.

import { h, redraw } from "../core/dom.js";
import { t } from "../core/language.js";
import { iconButton } from "./controls.js";

/** @typedef {import("../core/language.js").Key} Key */
/** @typedef {{ title: Key, content: () => import("../core/dom.js").Child }} Dialog */

/** @type {Dialog[]} The last is on top. */
let open = [];
/** A selection that is dragged out of the dialog ends in a click on the backdrop too. */
let isPressOnBackdrop = false;

/**
 * @param {Key} title
 * @param {Dialog["content"]} content
 * @returns {() => void} Closes it, unless another has taken its place.
 */
export function openDialog(title, content) {
  open = [];
  const own = coverDialog(title, content);
  return () => void (open.includes(own) && closeDialog());
}

/**
 * Opens a dialog over any that is open.
 * @param {Key} title
 * @param {Dialog["content"]} content
 */
export function coverDialog(title, content) {
  const own = { title, content };
  open.push(own);
  isPressOnBackdrop = false;
  redraw();
  return own;
}

/**
 * Closing an element before it is removed returns the focus to where it was.
 * @param {number} kept How many stay open.
 */
function closeDown(kept) {
  [...document.querySelectorAll("dialog")].slice(kept).forEach((it) => it.close());
  open = open.slice(0, kept);
  redraw();
}

export const closeDialog = () => closeDown(0);

export const isDialogOpen = () => open.length > 0;

export const dialogView = () => open.map(layerView);

/**
 * @param {Dialog} dialog
 * @param {number} layer
 */
function layerView({ title, content }, layer) {
  const close = () => closeDown(layer);
  return h(
    "dialog",
    {
      key: title,
      "aria-labelledby": `dialog-title-${layer}`,
      /** @param {HTMLDialogElement} dialog */
      hook: (dialog) => dialog.open || dialog.showModal(),
      oncancel: close,
      /** @param {MouseEvent} event */
      onmousedown: (event) => void (isPressOnBackdrop = event.target === event.currentTarget),
      onclick: () => void (isPressOnBackdrop && close()),
      onkeydown: () => void (isPressOnBackdrop = false),
    },
    h(
      "div.dialog-head",
      null,
      h("h2", { id: `dialog-title-${layer}` }, t(title)),
      iconButton("close", t("close"), close),
    ),
    h("div.dialog-body", null, content()),
  );
}
