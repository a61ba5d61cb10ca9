// What package.json gives a bundler in place of new-worker.js. Not every bundler copies a worker's files, so this
// worker is made from texts.

import { MachineError } from "../core.js";
import { WASM } from "./wasm.js";
import { WORKER_SCRIPT } from "./worker-script.js";

const MODULES = `const modules = ${JSON.stringify({ "solver/wasm.js": { WASM } })};`;
const ADDRESS = URL.createObjectURL(new Blob([MODULES, WORKER_SCRIPT], { type: "text/javascript" }));

export function newWorker() {
  try {
    return new Worker(ADDRESS);
  } catch (cause) {
    throw notStarted(cause);
  }
}

/** @param {unknown} cause */
export function notStarted(cause) {
  return new MachineError("this site's content security policy blocks the solver: it needs worker-src blob:", {
    cause,
  });
}
