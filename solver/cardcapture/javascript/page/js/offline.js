// The page's side of the service worker, which keeps one whole version of the site. See sw.js.

import { button, byId, fill } from "./dom.js";
import { setIdleNotice } from "./views/felt.js";

const NOT_KEPT = "The table is not saved for use offline yet.";

let isInUse = false;
for (const press of ["click", "keydown"]) {
  addEventListener(press, () => (isInUse = true), { once: true });
}

/** Browsers allow this only over HTTPS or on localhost, and not in every frame or private window. */
export async function keepOffline() {
  const workers = navigator.serviceWorker;
  const isUpdate = Boolean(workers?.controller);
  workers?.addEventListener("controllerchange", () => takeUp(isUpdate));
  const registration = await workers?.register("sw.js", { updateViaCache: "none" }).catch(() => undefined);
  if (!registration) {
    return report("This browser will not keep the table for use offline.");
  }
  workers.onmessage = ({ data: isAllKept }) => report(isAllKept ? "The table now works offline." : NOT_KEPT);
  registration.addEventListener("updatefound", () => showState(registration));
  document.addEventListener("visibilitychange", () => document.hidden || showState(registration));
  showState(registration);
  // Offline, there is no newer version to be had.
  await registration.update().catch(() => undefined);
}

/** @param {ServiceWorkerRegistration} registration */
function showState(registration) {
  const { active, waiting, installing } = registration;
  (installing ?? waiting)?.addEventListener("statechange", () => showState(registration), { once: true });
  if (!active) {
    return report(installing || waiting ? "Saving the table for use offline." : NOT_KEPT);
  }
  active.postMessage("is all kept?");
  if (waiting) {
    offerUpdate(waiting);
  }
}

/**
 * An update reloads every tab of the site, so it is taken unasked only by one that is untouched, and the only one.
 * @param {ServiceWorker} waiting
 */
function offerUpdate(waiting) {
  if (!isInUse) {
    waiting.postMessage("take over if alone");
  }
  const update = button("Update", () => waiting.postMessage("take over"));
  setIdleNotice({ text: "a new version is ready. Your games are kept", actions: [update] });
}

/**
 * Modules are loaded as they are needed, so a page that another version takes over must start again.
 * Its game is stored, and in its address.
 * @param {boolean} isUpdate
 */
async function takeUp(isUpdate) {
  const stamp = `data-version="${document.documentElement.dataset.version}"`;
  if (isUpdate || !(await (await fetch("index.html")).text()).includes(stamp)) {
    return location.reload();
  }
  navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
}

/** @param {string} text */
const report = (text) => fill(byId("offline"), text);
