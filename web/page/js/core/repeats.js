// Makes a double click, a double tap and a held key act once.
//
// The first click often replaces what is under the pointer, so the second would press something
// that the person never aimed at. It gets through only to the same control, and only if that
// control is made for repeating.

/** iOS counts no taps, so two this close in time and place are also a double click. */
const DOUBLE_CLICK_MS = 350;
const DOUBLE_CLICK_PIXELS = 12;

const CONTROLS = "button, a, summary, label, input, select, textarea, dialog, .board, .graph";
const REPEATABLE = "[data-repeats], label, input, select, textarea, dialog";

/** @typedef {{ event: MouseEvent, control: Element | null } | null} Click */

/** @type {Click} The last click that acted. */
let latest = null;
/** @type {Click} The last one that acted before the present press began. */
let first = null;
let isTouch = false;

/** @param {Event} event */
const controlOf = ({ target }) => (target instanceof Element ? target.closest(CONTROLS) : null);

/**
 * Whether this is the second half of a double click.
 * @param {MouseEvent} event
 */
export function isSecondClick(event) {
  // A click by keyboard or by script has a count of 0.
  if (!first || event.detail === 0) return false;
  if (event.detail > 1) return true;
  const { clientX, clientY, timeStamp } = first.event;
  const isClose =
    event.timeStamp - timeStamp < DOUBLE_CLICK_MS &&
    Math.hypot(event.clientX - clientX, event.clientY - clientY) < DOUBLE_CLICK_PIXELS;
  return isClose && (isTouch || controlOf(event) !== first.control);
}

/** @param {Event} event */
function cancel(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {MouseEvent} event */
function filterClick(event) {
  const control = controlOf(event);
  const mayRepeat = control === first?.control && (!control || control.matches(REPEATABLE));
  if (isSecondClick(event) && !mayRepeat) return cancel(event);
  if (event.type === "click" && event.detail > 0) latest = { event, control };
}

/** @param {PointerEvent} event */
function onPress(event) {
  first = latest;
  isTouch = event.pointerType === "touch";
}

/** @param {KeyboardEvent} event */
function filterKey(event) {
  const activates = event.key === "Enter" || event.key.length === 1;
  if (event.repeat && activates && !controlOf(event)?.matches("input, textarea, select")) {
    cancel(event);
  }
}

export function ignoreRepeats() {
  addEventListener("pointerdown", onPress, true);
  addEventListener("mousedown", filterClick, true);
  addEventListener("click", filterClick, true);
  addEventListener("keydown", filterKey, true);
}
