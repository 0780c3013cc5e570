// Notices on the screen, announcements for screen readers, and sounds.

import { h, redraw } from "./dom.js";
import { t } from "./language.js";
import { connection } from "./connection.js";
import { preferences } from "./storage.js";
import { moveName, other, refusalText, sideName } from "./words.js";

let shown = "";
let timer = 0;
/** Whether the person has closed the warning that the browser saves nothing. */
let isWarned = false;

/**
 * Says something to screen readers alone.
 * @param {string} text
 */
export function announce(text) {
  const log = /** @type {HTMLElement} */ (document.getElementById("announcer"));
  log.appendChild(document.createElement("p")).textContent = text;
  if (log.childElementCount > 8) log.firstElementChild?.remove();
}

/**
 * A hook that announces an element's text whenever it is new.
 * @param {HTMLElement} element
 */
export function announceText(element) {
  const text = element.innerText.trim();
  if (text && text !== element.dataset.announced) announce(text);
  element.dataset.announced = text;
}

/** @param {Wire.Board} board */
export function announceLastMove(board) {
  if (!board.last) return announce(t("startPosition"));
  announce(`${sideName(other(board.to_move), board)} ${moveName(board.last)}`);
}

/**
 * Shows a message for as long as it takes to read.
 * @param {string} text
 */
export function notify(text) {
  shown = text;
  clearTimeout(timer);
  if (text) timer = setTimeout(() => notify(""), 3000 + 50 * text.length);
  redraw();
}

/**
 * Shows a refusal, if that is what the event is.
 * @param {Wire.Event} event
 */
export function notifyRefusal(event) {
  if (event.type === "refused" && event.refusal.cause !== "stale") {
    notify(refusalText(event.refusal));
  }
}

/** For an action that cannot be queued: whether it can be sent now. If not, a notice says so. */
export function requireConnection() {
  if (!connection.isOpen) notify(t("offline.notDone"));
  return connection.isOpen;
}

/** The Games view repeats the warning for as long as it holds. */
function refusedView() {
  return h(
    "p.notice.refused",
    null,
    t("keeping.refused"),
    h("button.button", { type: "button", onclick: () => (isWarned = true) }, t("close")),
  );
}

export function noticeView() {
  return h(
    "div.notices",
    { role: "status" },
    connection.isLost && h("p.notice.lost", null, t("offline")),
    connection.keeping === "refused" && !isWarned && refusedView(),
    shown && h("p.notice", null, shown),
  );
}

/** Each sound's notes: pitch in hertz, start and length in seconds. */
const SOUNDS = {
  stone: [
    [1900, 0, 0.03],
    [830, 0, 0.06],
    [310, 0, 0.09],
  ],
  win: [
    [523, 0.15, 0.4],
    [659, 0.27, 0.4],
    [784, 0.39, 0.7],
  ],
  loss: [
    [392, 0.15, 0.4],
    [294, 0.35, 0.7],
  ],
};

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof SOUNDS} name */
export function sound(name) {
  if (!preferences.sound || navigator.userActivation?.hasBeenActive === false) return;
  // Opening the audio device can take several frames, so the stone is drawn first.
  requestAnimationFrame(() => setTimeout(() => playNotes(SOUNDS[name])));
}

/** @param {number[][]} notes */
function playNotes(notes) {
  audio ??= new AudioContext();
  for (const [frequency, delay, length] of notes) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.16, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
