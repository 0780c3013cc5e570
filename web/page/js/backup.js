// Saving and restoring a backup, and where the games are kept meanwhile.

import { catalogue } from "./core/catalogue.js";
import { connection, send } from "./core/connection.js";
import { h } from "./core/dom.js";
import { t } from "./core/language.js";
import { notify, notifyRefusal, requireConnection } from "./core/notice.js";
import { unnamedStudies } from "./study/bookmark.js";
import { button } from "./ui/controls.js";
import { base64Of, download } from "./ui/download.js";

/** @param {() => void} onRestored */
export function backupView(onRestored) {
  const { keeping } = connection;
  /** @param {{ target: HTMLInputElement }} event */
  const onchange = ({ target }) => {
    if (target.files?.[0]) void restore(target.files[0], onRestored);
    target.value = "";
  };
  return [
    h("h2", null, t("backup.title")),
    keeping === "refused" && h("p.problem", null, t("keeping.refused")),
    keeping === "clearable" && h("p", null, t("keeping.clearable")),
    h("p.faint", null, t("backup.about")),
    h("p.faint", null, t("backup.noDatabase")),
    h(
      "div.row",
      null,
      button(t("backup.save"), save, { icon: "save" }),
      button(t("backup.restore"), () => document.getElementById("backup")?.click(), {
        icon: "open",
      }),
      h("input", { id: "backup", type: "file", hidden: true, onchange }),
    ),
  ];
}

function save() {
  if (!requireConnection()) return;
  const [study] = unnamedStudies();
  send({ type: "backup", page: study ? { study: JSON.stringify(study) } : {} }, (event) => {
    notifyRefusal(event);
    if (event.type !== "backup") return;
    download(`narabe-backup-${new Date().toISOString().slice(0, 10)}.json`, event.text);
    if (event.damaged) notify(t("games.damaged", { n: event.damaged }));
  });
}

/**
 * @param {File} file
 * @param {() => void} onRestored
 */
async function restore(file, onRestored) {
  const { largest_file } = catalogue();
  if (file.size > largest_file) return notify(t("open.tooLarge", { n: largest_file >> 20 }));
  const base64 = await base64Of(file);
  if (base64 === null) return notify(t("open.unreadable"));
  if (!requireConnection()) return;
  send({ type: "restore", base64 }, (event) => {
    notifyRefusal(event);
    onRestored();
    if (event.type !== "restored") return;
    notify(t("backup.restored", { ...event.restored, page: null }));
  });
}
