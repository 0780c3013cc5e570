// Buttons, fields and tabs.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { icon } from "./icons.js";

/** @typedef {import("../core/dom.js").Child} Child */
/** @typedef {import("../core/dom.js").Attributes} Attributes */
/** @typedef {import("./icons.js").Icon} Icon */

/** The attribute of a button on which each click of a double click counts. */
export const REPEATS = { "data-repeats": true };

/**
 * It is keyed by its label, so that another button never inherits its focus.
 * @param {string} label
 * @param {() => void} onclick
 * @param {Attributes & { icon?: Icon, primary?: boolean }} [options]
 */
export function button(label, onclick, { icon: name, primary, ...rest } = {}) {
  const attributes = { key: label, type: "button", onclick, classes: { primary }, ...rest };
  return h("button.button", attributes, name && icon(name), label);
}

/**
 * @param {Icon} name
 * @param {string} label
 * @param {() => void} onclick
 * @param {Attributes} [rest]
 */
export function iconButton(name, label, onclick, rest) {
  const attributes = { type: "button", onclick, title: label, "aria-label": label, ...rest };
  return h("button.icon-button", attributes, icon(name));
}

/**
 * After a click by the mouse, the arrow keys go on stepping through the moves.
 * @param {MouseEvent} event
 */
function releaseFocus({ detail, currentTarget }) {
  const control = /** @type {HTMLElement} */ (currentTarget);
  if (detail && !control.closest("dialog")) control.blur();
}

/**
 * A group of radio buttons.
 * @template {string | number} T
 * @param {string} look The group's classes.
 * @param {string} label
 * @param {(readonly [T, Child])[]} options
 * @param {T} value
 * @param {(value: T) => void} onChange
 */
export function radios(look, label, options, value, onChange) {
  /** @param {readonly [T, Child]} option */
  const radio = ([option, content]) => {
    const state = { name: label, checked: option === value, onchange: () => onChange(option) };
    const input = h("input", { type: "radio", onclick: releaseFocus, ...state });
    return h("label", { key: option, "data-value": option }, input, content);
  };
  return h(`div.${look}`, { role: "radiogroup", "aria-label": label }, options.map(radio));
}

/**
 * @template {string | number} T
 * @param {string} label
 * @param {(readonly [T, string])[]} options
 * @param {T} value
 * @param {(value: T) => void} onChange
 */
export function select(label, options, value, onChange) {
  /** @param {{ target: HTMLSelectElement }} event */
  const onchange = ({ target }) => onChange(options[target.selectedIndex][0]);
  const items = options.map(([value, text]) => h("option", { key: value, value }, text));
  const key = options.map(([value]) => value).join();
  return h(
    "label.field",
    null,
    h("span", null, label),
    h("select", { key, value, onchange }, items),
  );
}

/**
 * @param {number} first
 * @param {number} last
 */
export function numbers(first, last) {
  const all = Array.from({ length: last - first + 1 }, (_, index) => first + index);
  return all.map((number) => /** @type {const} */ ([number, String(number)]));
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} onChange
 */
export function toggle(label, checked, onChange) {
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = ({ target }) => onChange(target.checked);
  const input = h("input", { type: "checkbox", role: "switch", checked, onchange });
  return h("label.toggle", null, input, label);
}

/**
 * A row of tabs, and the open one's content.
 * @template {string} T
 * @param {(readonly [T, string])[]} options
 * @param {T} value
 * @param {(value: T) => void} onChange
 * @param {Child} content
 */
export function tabs(options, value, onChange, content) {
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.stopPropagation();
    const index = options.findIndex(([option]) => option === value) + step + options.length;
    onChange(options[index % options.length][0]);
    document.getElementById(`tab-${options[index % options.length][0]}`)?.focus();
  };
  /** @param {readonly [T, string]} option */
  const tab = ([option, label]) => {
    const state = { "aria-selected": option === value, tabindex: option === value ? 0 : -1 };
    /** @param {MouseEvent} event */
    const onclick = (event) => {
      onChange(option);
      releaseFocus(event);
    };
    return h("button", { role: "tab", id: `tab-${option}`, onclick, ...state }, label);
  };
  const panel = { key: value, role: "tabpanel", tabindex: 0, "aria-labelledby": `tab-${value}` };
  return [
    h("div.tabs", { role: "tablist", onkeydown }, options.map(tab)),
    h("div.panel-body", panel, content),
  ];
}

/**
 * The buttons that step through a game, and their keys.
 * @param {(to: "start" | "back" | "forward" | "end") => void} step
 * @param {boolean} isAtStart
 * @param {boolean} isAtEnd
 */
export function stepper(step, isAtStart, isAtEnd) {
  const buttons = /** @type {const} */ (["start", "back", "forward", "end"]).map((to, index) =>
    iconButton(to, t(`step.${to}`), () => step(to), {
      ...REPEATS,
      "aria-disabled": index < 2 ? isAtStart : isAtEnd,
    }),
  );
  const keys = {
    Home: () => step("start"),
    ArrowLeft: () => step("back"),
    ArrowRight: () => step("forward"),
    End: () => step("end"),
    PageUp: () => step("back"),
    PageDown: () => step("forward"),
  };
  return { view: h("div.stepper", null, buttons), keys };
}

/**
 * A hook that keeps a list's current item in sight, without scrolling the page.
 * @param {HTMLElement} list
 * @param {boolean} isNew
 */
export function revealCurrent(list, isNew) {
  if (isNew) new ResizeObserver(() => revealCurrent(list, false)).observe(list);
  const item = list.querySelector("[aria-current=true]");
  if (!(item instanceof HTMLElement)) return;
  const shown = [item.dataset.id, list.offsetWidth, list.offsetHeight].join();
  if (list.dataset.shown === shown) return;
  list.dataset.shown = shown;
  list.scrollTop = item.offsetTop - list.clientHeight / 2;
}

export const spinner = () => h("span.spinner", { role: "img", "aria-label": t("thinking") });

/**
 * @param {number} share From 0 to 1.
 * @param {string} [classes]
 */
export function bar(share, classes = "plain") {
  return h(`span.bar.${classes}`, { style: { "--share": share || 0 }, "aria-hidden": true });
}
