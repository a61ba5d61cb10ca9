// The pauses at which other work gets its turn, and a signal can stop a call.

const MILLISECONDS_BETWEEN_PAUSES = 15;

/** @type {AbortSignal | undefined} */
let signal;
let nextPause = 0;

/** @param {AbortSignal} [ofThisCall] */
export function watchSignal(ofThisCall) {
  signal = ofThisCall;
}

/** Await it between two calls of a kernel. Now and then it lets timers and messages through; it throws once aborted. */
export async function breathe() {
  if (performance.now() > nextPause) {
    await nextTask();
    nextPause = performance.now() + MILLISECONDS_BETWEEN_PAUSES;
  }
  signal?.throwIfAborted();
}

/** A timer would do, but browsers make each one wait for milliseconds. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
