// The solver's door. It answers one request at a time, in the order asked, since they all share one memory.

import { hint } from "./advice/hint.js";
import { review } from "./advice/review.js";
import { nextDeals } from "./generate.js";
import { requireSoundKernels } from "./known-searches.js";
import { startKernels, stopKernels } from "./machine/kernels.js";
import { breathe, watchSignal } from "./machine/pauses.js";
import { check, solve } from "./question.js";
import { WASM } from "./wasm.js";

/**
 * @typedef {object} Settings The options of a call, checked.
 * @property {number} memory
 * @property {number} [timeLimit]
 * @property {number} [nodeLimit]
 * @property {number} [samples]
 * @property {number} [count]
 * @property {string} [difficulty]
 * @property {Move | string} [move]
 * @property {boolean} [hidden]
 * @property {boolean} [grade]
 * @property {boolean} [peek]
 * @property {boolean} [fair]
 * @property {boolean} [perfect]
 */
/** @typedef {{ rules: Rules, shuffle: Shuffle, first: number, last: number, wanted: number }} Seeds */
/** @typedef {{ question: keyof typeof QUESTIONS, record: GameRecord }} AboutAGame */
/** @typedef {{ question: "generate", seeds: Seeds }} AboutSeeds */
/** @typedef {(AboutAGame | AboutSeeds) & { settings: Settings }} Request */
/**
 * @callback Answer
 * @param {Request} request
 * @param {AbortSignal} [signal]
 * @param {(result: Keys) => void} [onProgress]
 * @returns {Promise<Keys | Keys[]>}
 */

const QUESTIONS = { check, solve, hint, review };

/** @type {Promise<unknown>} */
let lastInLine = Promise.resolve();

/** @type {Answer} */
export function answer(request, signal, onProgress) {
  return inTurn(async () => {
    signal?.throwIfAborted();
    await startKernels(WASM, request.settings.memory);
    watchSignal(undefined);
    await requireSoundKernels(request.settings.memory);
    watchSignal(signal);
    await breathe();
    if (request.question === "generate") {
      return nextDeals(request.seeds, request.settings);
    }
    return QUESTIONS[request.question](request.record, request.settings, onProgress);
  });
}

/** The next request starts the kernels again. */
export const release = () => inTurn(stopKernels);

/**
 * @template T
 * @param {() => T | Promise<T>} task
 */
function inTurn(task) {
  const done = lastInLine.then(task);
  lastInLine = done.catch(() => {}); // its caller hears of a failure
  return done;
}
