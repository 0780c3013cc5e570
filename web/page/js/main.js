// The page: its frame, its views, and what can be done anywhere on it.

import { aim } from "./board/input.js";
import { VIEWS, currentView, hasCatalogue, setCatalogue } from "./core/app.js";
import { h, mount, redraw } from "./core/dom.js";
import { sweep } from "./core/follow.js";
import { loadLanguage, t } from "./core/language.js";
import { connect, send } from "./core/link.js";
import { noticeView } from "./core/notice.js";
import { gamesScreen } from "./games.js";
import { hasGame, onReply, sitDown } from "./play/game.js";
import { playScreen } from "./play/view.js";
import { puzzlesScreen } from "./puzzles.js";
import { applyTheme, openSettings } from "./settings.js";
import { openFile, openLink, openText } from "./study/files.js";
import { followReview } from "./study/reviewing.js";
import { studyScreen } from "./study/view.js";
import { iconButton } from "./ui/controls.js";
import { dialogView, isDialogOpen } from "./ui/dialog.js";
import { weigh } from "./why/state.js";

const SCREENS = {
  play: playScreen,
  study: studyScreen,
  puzzles: puzzlesScreen,
  games: gamesScreen,
};

/** @type {Record<string, () => void>} */
const COMMON_KEYS = {
  b: () => /** @type {HTMLElement | null} */ (document.querySelector(".board"))?.focus(),
  "?": openSettings,
  Escape() {
    aim.held = null;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  },
};
let keys = COMMON_KEYS;

function page() {
  const current = currentView();
  const screen = hasCatalogue() ? SCREENS[current]() : null;
  keys = { ...COMMON_KEYS, ...screen?.keys };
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
    h("main", { key: current }, screen?.content),
    noticeView(),
    dialogView(),
  ];
  followReview();
  sweep();
  return views;
}

/** Opens the position in the address, which then goes back to naming the view. */
function followAddress() {
  const query = location.hash.match(/^#study\?(.*)/)?.[1];
  if (query && hasCatalogue()) {
    history.replaceState(null, "", "#study");
    openLink(query);
  }
  redraw();
}

function onConnect() {
  weigh();
  send({ type: "hello" }, (event) => {
    if (event.type !== "catalogue") return;
    setCatalogue(event.catalogue);
    if (hasGame() || currentView() === "play") sitDown();
    followAddress();
  });
}

/** @param {Event} event */
const isInField = ({ target }) =>
  target instanceof Element && target.matches("textarea, select, input:not([type=checkbox])");

addEventListener("hashchange", followAddress);
addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || isDialogOpen()) return;
  const action = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (!action || (isInField(event) && event.key !== "Escape")) return;
  // Elsewhere these keys scroll.
  if (event.key.startsWith("Page") && !aim.cursor) return;
  event.preventDefault();
  action();
});
addEventListener("paste", (event) => {
  if (isInField(event) || !hasCatalogue() || !event.clipboardData) return;
  take(event.clipboardData);
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer || (isInField(event) && !event.dataTransfer.files.length)) return;
  event.preventDefault();
  if (hasCatalogue()) take(event.dataTransfer);
});

/** @param {DataTransfer} data Something dropped or pasted. */
function take(data) {
  const text = data.getData("text/plain");
  if (data.files.length) void openFile(data.files[0]);
  else if (text.trim()) openText(text);
}

applyTheme();
connect(onConnect, onReply);
await loadLanguage();
mount(/** @type {HTMLElement} */ (document.getElementById("app")), page);
