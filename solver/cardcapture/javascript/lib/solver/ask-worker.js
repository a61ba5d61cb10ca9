// A page's stand-in for answer.js. A message with a request begins a call, and one without stops it.

import { IllegalMoveError, InputError, MachineError } from "../core.js";

/** @typedef {{ resolve: (result: Keys) => void, reject: (error: Error) => void, onProgress?: (result: Keys) => void }} Call */

/** An error loses its class on the way from a worker. @type {Record<string, new (message: string) => Error>} */
const ERRORS = { IllegalMoveError, InputError, MachineError };

/** @type {Map<number, Call>} */
const calls = new Map();
let callsMade = 0;
/** @type {Worker | undefined} */
let worker;

/** @type {import("./answer.js").Answer} */
export async function answer(request, signal, onProgress) {
  const id = ++callsMade;
  const stop = () => worker?.postMessage({ id });
  worker ??= startWorker();
  worker.postMessage({ id, request, wantsProgress: Boolean(onProgress) });
  signal?.addEventListener("abort", stop);
  try {
    return await new Promise((resolve, reject) => {
      calls.set(id, { resolve, reject, onProgress: (result) => signal?.aborted || onProgress?.(result) });
    });
  } finally {
    calls.delete(id);
    signal?.removeEventListener("abort", stop);
  }
}

function newWorker() {
  try {
    return new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
  } catch (error) {
    const advice = "serve the library from the page's own origin";
    throw new MachineError(`the solver's worker could not start (${Object(error).message}): ${advice}`);
  }
}

function startWorker() {
  const started = newWorker();
  started.addEventListener("message", ({ data: { id, result, progress, failure } }) => {
    const call = calls.get(id);
    if (progress) call?.onProgress?.(progress);
    else if (failure) call?.reject(Object.assign(new (ERRORS[failure.name] ?? Error)(failure.message), failure));
    else call?.resolve(result);
  });
  started.addEventListener("error", ({ message = "its files could not be loaded" }) => {
    started.terminate();
    worker = undefined; // the next call tries again
    for (const call of calls.values()) call.reject(new MachineError(`the solver's worker failed: ${message}`));
  });
  return started;
}
