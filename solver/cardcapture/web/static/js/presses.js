// Shortcut keys, and the second half of a double press.
//
// The layout already keeps a late second press harmless: every control has one place, and cards are asked for above
// the buttons. This drops a quick one wherever it lands, since a dialog may have closed or the page have scrolled.

const DOUBLE_PRESS_MS = 500;
const FINGER_PX = 24;

let first = null;

export function watchPresses() {
  addEventListener("click", dropSecondPress, { capture: true });
  addEventListener("keydown", pressKey);
}

function dropSecondPress(event) {
  const control = event.target.closest("button, a");
  if (!control) return;
  const press = {
    name: control.dataset.name ?? control,
    time: event.timeStamp,
    spot: event.detail > 0 && [event.clientX, event.clientY],
  };
  if (first && isSecond(press)) {
    event.preventDefault();
    event.stopPropagation();
  } else first = control.matches("[data-repeats], [aria-disabled]") ? null : press;
}

function isSecond({ name, time, spot }) {
  const isNear = spot && first.spot && Math.hypot(spot[0] - first.spot[0], spot[1] - first.spot[1]) < FINGER_PX;
  return time - first.time < DOUBLE_PRESS_MS && (name === first.name || isNear);
}

function pressKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Enter" && event.repeat && !event.target.matches("[data-repeats]")) return event.preventDefault();
  if (document.querySelector("dialog[open]")) return;
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}" i]`);
  if (!control?.checkVisibility({ visibilityProperty: true })) return;
  event.preventDefault();
  if (!event.repeat || control.matches("[data-repeats]")) control.click();
}
