// The page's entry point: its frame, its views and its global event handlers.

import { pointing } from "./board/input.js";
import { catalogue, hasCatalogue, setCatalogue } from "./core/catalogue.js";
import { connect, send } from "./core/connection.js";
import { h, mount, redraw } from "./core/dom.js";
import { loadLanguage, t } from "./core/language.js";
import { noticeView } from "./core/notice.js";
import { ignoreRepeats } from "./core/repeats.js";
import { VIEWS, currentView } from "./core/router.js";
import { setShortcuts, shortcutFor } from "./core/shortcuts.js";
import { applyTheme, readStored } from "./core/storage.js";
import { dropUnused } from "./core/subscription.js";
import { preview } from "./core/transport.js";
import { hasFailedImport, lazy } from "./lazy.js";
import { hasGame, joinGame, onReply, showPreview } from "./play/game.js";
import { playScreen } from "./play/view.js";
import { iconButton, spinner } from "./ui/controls.js";
import { closeDialog, dialogView, isDialogOpen } from "./ui/dialog.js";
import { restoreWeights } from "./why/state.js";

const openSettings = () => lazy.settings.use((it) => it.openSettings());

/** @type {Record<string, () => void>} */
const COMMON_KEYS = {
  b: () => /** @type {HTMLElement | null} */ (document.querySelector(".board"))?.focus(),
  "?": openSettings,
  Escape() {
    pointing.held = null;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  },
};

const SCREENS = {
  play: playScreen,
  learn: () => lazy.learn.get()?.learnScreen(),
  study: () => lazy.study.get()?.studyScreen(),
  puzzles: () => lazy.puzzles.get()?.puzzlesScreen(),
  games: () => lazy.games.get()?.gamesScreen(),
};

function page() {
  const current = currentView();
  const screen = hasCatalogue() ? SCREENS[current]() : null;
  const Escape = () => [COMMON_KEYS.Escape, screen?.onEscape].forEach((action) => action?.());
  setShortcuts({ ...COMMON_KEYS, Escape, ...screen?.keys });
  const title = `${t(`view.${current}`)} · narabe`;
  if (document.title !== title) document.title = title;
  const links = VIEWS.map((view) =>
    h(
      "a",
      { href: `#${view}`, "aria-current": view === current ? "page" : undefined },
      t(`view.${view}`),
    ),
  );
  const views = [
    h(
      "header",
      null,
      h(
        "h1",
        null,
        h("img", { src: "icon.svg", alt: "", width: 26, height: 26 }),
        h("span", null, "narabe"),
      ),
      h("nav", null, links),
      iconButton("settings", t("settings"), openSettings),
    ),
    h(
      "main",
      { key: current, tabindex: -1 },
      screen?.content ?? h("p.empty.delayed", null, spinner()),
    ),
    noticeView(),
    dialogView(),
  ];
  lazy.study.loaded?.subscribeToReview();
  dropUnused();
  return views;
}

/** Opens the position in the address, which then goes back to naming the view. */
function onAddressChange() {
  const query = location.hash.match(/^#study\?(.*)/)?.[1];
  if (query && hasCatalogue()) {
    history.replaceState(null, "", "#study");
    lazy.files.use((it) => it.openLink(query));
  }
  redraw();
}

function onConnect() {
  if (hasFailedImport) location.reload();
  restoreWeights();
  send({ type: "hello" }, (event) => {
    if (event.type !== "catalogue") return;
    // Another version of narabe now serves this address.
    if (hasCatalogue() && catalogue().version !== event.catalogue.version) location.reload();
    setCatalogue(event.catalogue);
    if (hasGame() || currentView() === "play") joinGame();
    onAddressChange();
  });
}

/** @param {Event} event */
const isInField = ({ target }) =>
  target instanceof Element && target.matches("textarea, select, input:not([type=checkbox])");

addEventListener("resize", redraw);
addEventListener("hashchange", () => {
  closeDialog();
  onAddressChange();
});
addEventListener("pagehide", closeDialog);
addEventListener("keydown", (event) => {
  if (event.altKey || isDialogOpen()) return;
  const chord = `ctrl+${event.shiftKey ? "shift+" : ""}${event.key.toLowerCase()}`;
  const action = shortcutFor(event.ctrlKey || event.metaKey ? chord : event.key);
  if (!action || (isInField(event) && event.key !== "Escape")) return;
  // Elsewhere these keys scroll.
  if (event.key.startsWith("Page") && !pointing.cursor) return;
  event.preventDefault();
  action();
});
addEventListener("paste", (event) => {
  if (isInField(event) || !hasCatalogue() || !event.clipboardData) return;
  openTransfer(event.clipboardData);
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer || (isInField(event) && !event.dataTransfer.files.length)) return;
  event.preventDefault();
  if (hasCatalogue()) openTransfer(event.dataTransfer);
});

/** @param {DataTransfer} data Something dropped or pasted. */
function openTransfer(data) {
  const text = data.getData("text/plain") || data.getData("text/uri-list");
  const [file] = data.files;
  if (file) lazy.files.use((it) => it.openFile(file));
  else if (text.trim()) lazy.files.use((it) => it.openText(text));
}

ignoreRepeats();
applyTheme();
if (preview && currentView() === "play" && !hasGame() && !readStored("browser", "setup")) {
  setCatalogue(preview.catalogue);
  showPreview(preview.table);
}
connect(onConnect, onReply);
const app = /** @type {HTMLElement} */ (document.getElementById("app"));
void loadLanguage().then(() => mount(app, page));
