// The list of studies, and renaming and deleting one.

import { send } from "../core/connection.js";
import { h } from "../core/dom.js";
import { language, t } from "../core/language.js";
import { notifyRefusal, requireConnection } from "../core/notice.js";
import { subscribe } from "../core/subscription.js";
import { refusalText } from "../core/words.js";
import { button, iconButton } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { bookmark } from "./bookmark.js";
import { restore, study, studySource } from "./record.js";

/** A shorter list needs no search. */
const FEW = 8;

/** Counts this page's own changes to the list. */
let changes = 0;

/**
 * Sends a request that renames or deletes a study. If the tab's bookmark names it, the session must
 * have it open, to bring the news.
 * @param {Wire.Request & { name?: string }} request
 * @param {(event: Wire.Event) => void} then
 */
function alter(request, then) {
  if (bookmark?.name === request.name) restore();
  send(request, then);
  changes += 1;
}

export function showStudies() {
  const search = { text: "", skip: 0 };
  openDialog("studies.title", () => {
    const request = /** @type {const} */ ({ type: "studies", ...search });
    const replies = subscribe("studies", request, { scope: "", version: changes });
    if (replies.refused) return h("p.problem", null, refusalText(replies.refused.refusal));
    if (!replies.studies) return null;
    const { studies, found, total } = replies.studies.studies;
    const rest = found - search.skip - studies.length;
    return [
      total > FEW &&
        h("input", {
          type: "search",
          placeholder: t("studies.search"),
          "aria-label": t("studies.search"),
          /** @param {{ target: HTMLInputElement }} event */
          oninput: ({ target }) => void Object.assign(search, { text: target.value, skip: 0 }),
        }),
      h(
        "ul.studies",
        { key: search.skip },
        studies.map((it) => entryView(it, showStudies)),
      ),
      !found && h("p.faint", null, t(total ? "studies.noMatch" : "studies.none")),
      (search.skip > 0 || rest > 0) &&
        h(
          "div.row",
          null,
          search.skip > 0 && button(t("open.first"), () => (search.skip = 0)),
          rest > 0 && button(t("open.next"), () => (search.skip += studies.length)),
        ),
    ];
  });
}

/**
 * The latest studies, for the Games view.
 * @param {number} version The list is asked for again when this changes.
 */
export function latestStudiesView(version) {
  const request = /** @type {const} */ ({ type: "studies", text: "", skip: 0 });
  const replies = subscribe("latest studies", request, { version: [version, changes] });
  const { studies = [], total = 0 } = replies.studies?.studies ?? {};
  const latest = studies.slice(0, FEW / 2);
  return (
    total > 0 && [
      h("h2", null, t("studies.title")),
      h(
        "ul.studies",
        null,
        latest.map((it) => entryView(it, closeDialog)),
      ),
      total > latest.length &&
        h("div.row", null, button(t("studies.all", { n: total }), showStudies)),
    ]
  );
}

/**
 * @param {Wire.StudyEntry} entry
 * @param {() => void} goBack Ends a dialog about it.
 */
function entryView({ name, modified }, goBack) {
  const when = new Date(modified).toLocaleString(language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const onclick = () => {
    closeDialog();
    studySource({ from: "study", name }, false);
  };
  const isOpen = !!study.view?.is_kept && study.view.name === name;
  /** @param {string} action */
  const about = (action) => ({ title: action, "aria-label": `${action}: ${name}` });
  const [rename, remove] = [t("studies.rename"), t("games.delete")];
  return h(
    "li",
    { key: name },
    h(
      "button",
      { type: "button", "aria-current": isOpen, onclick },
      h("b", null, name),
      h("small.faint", null, when),
    ),
    iconButton("pen", rename, () => showRenameDialog(name, false, goBack), about(rename)),
    iconButton("trash", remove, () => confirmDelete(name, goBack), about(remove)),
  );
}

/**
 * @param {string} name
 * @param {boolean} isOpen Whether the open record is meant, which need not be a study yet.
 */
export function showRenameDialog(name, isOpen, goBack = closeDialog) {
  const form = { to: name, problem: "", isSent: false };
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    if (form.isSent || !requireConnection()) return;
    form.isSent = true;
    alter({ type: "rename-study", name: isOpen ? undefined : name, to: form.to }, (reply) => {
      form.isSent = false;
      if (reply.type === "refused") form.problem = refusalText(reply.refusal);
      else goBack();
    });
  };
  openDialog("studies.rename", () =>
    h(
      "form.naming",
      { onsubmit },
      h("input", {
        type: "text",
        autofocus: true,
        "aria-label": t("studies.name"),
        value: form.to,
        /** @param {HTMLInputElement} input @param {boolean} isNew */
        hook: (input, isNew) => isNew && input.select(),
        /** @param {{ target: HTMLInputElement }} event */
        oninput: ({ target }) => void Object.assign(form, { to: target.value, isSent: false }),
      }),
      form.problem && h("p.problem", { role: "alert" }, form.problem),
      h(
        "div.row.actions",
        null,
        button(t("cancel"), goBack),
        button(t("studies.keepName"), () => {}, { type: "submit", primary: true }),
      ),
    ),
  );
}

/**
 * @param {string} name
 * @param {() => void} goBack
 */
function confirmDelete(name, goBack) {
  const remove = () => {
    if (requireConnection()) alter({ type: "delete-study", name }, notifyRefusal);
    goBack();
  };
  openDialog("studies.deleteAsk", () => [
    h("p.named", null, name),
    h("p.faint", null, t("studies.deleteAbout")),
    h(
      "div.row.actions",
      null,
      button(t("cancel"), goBack, { autofocus: true }),
      button(t("games.delete"), remove, { primary: true }),
    ),
  ]);
}
