// The page: its frame, its views, and what can be done anywhere on it.

import { aim } from "./board/input.js";
import {
  VIEWS,
  catalogue,
  currentView,
  hasCatalogue,
  isRestLost,
  rest,
  setCatalogue,
  withRest,
} from "./core/app.js";
import { h, mount, redraw } from "./core/dom.js";
import { sweep } from "./core/follow.js";
import { loadLanguage, t } from "./core/language.js";
import { connect, send } from "./core/link.js";
import { applyTheme } from "./core/memory.js";
import { noticeView } from "./core/notice.js";
import { hasGame, onReply, sitDown } from "./play/game.js";
import { playScreen } from "./play/view.js";
import { iconButton } from "./ui/controls.js";
import { dialogView, isDialogOpen } from "./ui/dialog.js";
import { weigh } from "./why/state.js";

const openSettings = () => withRest((rest) => rest.openSettings());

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
  const screenOf = current === "play" ? playScreen : rest?.[`${current}Screen`];
  const screen = hasCatalogue() ? screenOf?.() : null;
  if (!rest && (screen?.content || !screenOf)) setTimeout(withRest);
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
  rest?.followReview();
  sweep();
  return views;
}

/** Opens the position in the address, which then goes back to naming the view. */
function followAddress() {
  const query = location.hash.match(/^#study\?(.*)/)?.[1];
  if (query && hasCatalogue()) {
    history.replaceState(null, "", "#study");
    withRest((rest) => rest.openLink(query));
  }
  redraw();
}

function onConnect() {
  if (isRestLost) location.reload();
  weigh();
  send({ type: "hello" }, (event) => {
    if (event.type !== "catalogue") return;
    // Another narabe has taken the port, and has a page of its own.
    if (hasCatalogue() && catalogue().version !== event.catalogue.version) location.reload();
    setCatalogue(event.catalogue);
    if (hasGame() || currentView() === "play") sitDown();
    followAddress();
  });
}

/** @param {Event} event */
const isInField = ({ target }) =>
  target instanceof Element && target.matches("textarea, select, input:not([type=checkbox])");

addEventListener("resize", redraw);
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
  const [file] = data.files;
  if (file) withRest((rest) => rest.openFile(file));
  else if (text.trim()) withRest((rest) => rest.openText(text));
}

applyTheme();
connect(onConnect, onReply);
await loadLanguage();
mount(/** @type {HTMLElement} */ (document.getElementById("app")), page);
