// The page's side of the service worker, which keeps one whole version of the site. See sw.js.

import { button, byId, fill } from "./dom.js";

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
  const showState = () => {
    const { active, waiting, installing } = registration;
    const update = () => waiting?.postMessage("take over");
    installing?.addEventListener("statechange", showState);
    if (active && waiting && !isInUse) {
      update();
    } else if (active && waiting) {
      report("A new version is ready. Your games are kept. ", button("Update", update, { class: "link" }));
    } else if (active) {
      report(READY);
    } else {
      report(
        installing || waiting ? "Saving the table for use offline." : "The table is not saved for use offline yet.",
      );
    }
  };
  registration.addEventListener("updatefound", showState);
  showState();
  // Offline, there is no newer version to be had.
  await registration.update().catch(() => undefined);
}

const READY = "The table now works offline.";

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
  report(READY);
}

/** @param {Content[]} content */
const report = (...content) => fill(byId("offline"), content);
