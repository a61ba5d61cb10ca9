// Asking the library's solver, which searches in a worker.

import { InputError } from "../../lib/core.js";
import { hint } from "../../lib/index.js";

/** The solver refused a question, or could not be loaded. */
class SolverError extends Error {}

let hasAnswered = false;

/**
 * The answer, unless the question was withdrawn meanwhile.
 * @template T
 * @param {Promise<T>} question
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
export async function answerTo(question, signal) {
  const answer = await question.catch((error) => {
    signal.throwIfAborted();
    throw new SolverError(error.message);
  });
  hasAnswered = true;
  signal.throwIfAborted();
  return answer;
}

/**
 * What to show during a search. The first may have to wait while `serve` builds the solver.
 * @param {string} task
 */
export const waitingText = (task) => (hasAnswered ? task : `${task}, once the solver has loaded`);

/** Load the solver before it is needed. A fault is left for the first real question to report. */
export function warmUp() {
  if (!hasAnswered) {
    answerTo(hint(0), new AbortController().signal).catch(() => {});
  }
}

/**
 * Run a task, and hand `show` the reason if its input is refused or the solver fails.
 * @param {() => unknown} task
 * @param {(reason: string, error: Error) => void} show
 */
export async function reporting(task, show) {
  try {
    await task();
  } catch (error) {
    if (error instanceof InputError || error instanceof SolverError) {
      show(error.message, error);
    } else if (!(error instanceof DOMException && error.name === "AbortError")) {
      throw error;
    }
  }
}
