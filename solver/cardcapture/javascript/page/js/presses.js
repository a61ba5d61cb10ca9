// Shortcut keys, and the second half of a double press.
//
// The layout already keeps a late second press harmless: every control has one place, and cards are asked for above
// the buttons. This drops a quick one wherever it lands, since a dialog may have closed or the page have scrolled.

const DOUBLE_PRESS_MS = 500;
const FINGER_PX = 24;

/** @typedef {{ control: unknown, time: number, spot: number[] | null }} Press A key has no spot. */

/** @type {Press | null} */
let first = null;

export function watchPresses() {
  addEventListener("click", dropSecondPress, { capture: true });
  addEventListener("keydown", pressKey);
}

/** @param {MouseEvent} event */
function dropSecondPress(event) {
  const control = event.target instanceof Element && event.target.closest("button, a");
  if (!control) {
    return;
  }
  const press = {
    control: control.getAttribute("data-name") ?? control,
    time: event.timeStamp,
    spot: event.detail > 0 ? [event.clientX, event.clientY] : null,
  };
  if (first && isSecond(press, first)) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    first = control.matches("[data-repeats], [aria-disabled]") ? null : press;
  }
}

/**
 * @param {Press} press
 * @param {Press} earlier
 */
function isSecond({ control, time, spot }, earlier) {
  const isNear = spot && earlier.spot && Math.hypot(spot[0] - earlier.spot[0], spot[1] - earlier.spot[1]) < FINGER_PX;
  return time - earlier.time < DOUBLE_PRESS_MS && (control === earlier.control || isNear);
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) {
    return;
  }
  const mayRepeat = document.activeElement?.matches("[data-repeats]");
  if (event.key === "Enter" && event.repeat && !mayRepeat) {
    return event.preventDefault();
  }
  if (document.querySelector("dialog[open]")) {
    return;
  }
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}" i]`);
  if (
    !(control instanceof HTMLElement) ||
    getComputedStyle(control).visibility !== "visible" ||
    !control.offsetParent
  ) {
    return;
  }
  event.preventDefault();
  if (!event.repeat || control.matches("[data-repeats]")) {
    control.click();
  }
}
