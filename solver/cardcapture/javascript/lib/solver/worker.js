// The worker that answers for a page: see ask-worker.js.

import { answer } from "./answer.js";

/**
 * By the number of the call.
 * @type {Map<number, AbortController>}
 */
const running = new Map();

addEventListener("message", async ({ data: { id, request, wantsProgress } }) => {
  if (!request) {
    return running.get(id)?.abort();
  }
  const stopper = new AbortController();
  running.set(id, stopper);
  try {
    const result = await answer(
      request,
      stopper.signal,
      wantsProgress ? (progress) => postMessage({ id, progress }) : undefined,
    );
    postMessage({ id, result });
  } catch (error) {
    const { name, message, cause } = /** @type {Error} */ (error);
    postMessage({ id, failure: { name, message, cause: cause && String(cause) } });
  } finally {
    running.delete(id);
  }
});
