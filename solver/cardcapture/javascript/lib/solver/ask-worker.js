// A page's stand-in for answer.js. A message with a request begins a call, and one without stops it.

import { IllegalMoveError, InputError, MachineError } from "../core.js";
import { newWorker, notStarted } from "./new-worker.js";

/**
 * @typedef {object} Call
 * @property {(result: Keys) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {(result: Keys) => void} [onProgress]
 */

/**
 * An error loses its class on the way from a worker.
 * @type {Record<string, ErrorConstructor | typeof InputError>}
 */
const ERRORS = { IllegalMoveError, InputError, MachineError };

/** @type {Map<number, Call>} */
const calls = new Map();
let callsMade = 0;
/** @type {Worker | undefined} */
let worker;

/** @type {import("./answer.js").Answer} */
export function answer(request, signal, onProgress) {
  callsMade += 1;
  const id = callsMade;
  worker ??= startWorker();
  worker.postMessage({ id, request, wantsProgress: Boolean(onProgress) });
  signal?.addEventListener("abort", () => {
    calls.delete(id);
    worker?.postMessage({ id });
  });
  return new Promise((resolve, reject) => calls.set(id, { resolve, reject, onProgress }));
}

/** The next call starts another worker. */
export function release() {
  worker?.terminate();
  worker = undefined;
  calls.clear();
}

function startWorker() {
  const started = newWorker();
  started.addEventListener("message", ({ data: { id, result, progress, failure } }) => {
    const call = calls.get(id);
    if (progress) {
      call?.onProgress?.(progress);
      return;
    }
    calls.delete(id);
    if (failure) {
      const ErrorClass = ERRORS[failure.name] ?? Error;
      call?.reject(Object.assign(new ErrorClass(failure.message), failure));
    } else {
      call?.resolve(result);
    }
  });
  // The worker catches every error of a call, so this one is of its start.
  started.addEventListener("error", (event) => {
    for (const call of calls.values()) {
      call.reject(notStarted(event));
    }
    release();
  });
  return started;
}
