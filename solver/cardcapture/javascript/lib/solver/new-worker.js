// The worker of a page that loads the library's own files. A bundler takes new-bundled-worker.js instead.

import { MachineError, unloaded } from "../core.js";

export function newWorker() {
  try {
    return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  } catch (cause) {
    throw new MachineError("the solver could not start: its files must come from the page's own origin", { cause });
  }
}

export const notStarted = unloaded;
