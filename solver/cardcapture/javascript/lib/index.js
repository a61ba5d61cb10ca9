// The library's whole public surface: see index.d.ts. The solver is loaded when it is first asked something.

import { Game, InputError, playedLine, readRecord, replay, unloaded, whyInvalid } from "./core.js";

/** @import * as Api from "./index.js" */

/** @type {typeof Api.deal} */
export function deal(game, ...others) {
  refuseOptions(others);
  if (game instanceof Game) {
    return game;
  }
  const record = readRecord(game);
  const line = playedLine(record);
  return new Game(replay(record.start, line), { ...record, line, played: undefined, playedDiscard: undefined });
}

/** @type {typeof Api.verify} */
export function verify(certificate, ...others) {
  refuseOptions(others);
  const reason = whyInvalid(certificate);
  return { valid: reason === null, reason };
}

/**
 * Rules passed beside a seed would otherwise be ignored. A number is allowed, since `seeds.map(deal)` passes an index.
 * @param {unknown[]} others
 */
function refuseOptions([second]) {
  if (second && typeof second !== "number") {
    throw new InputError("this takes one argument: put everything in it, as in { seed: 42, rules: 'guide' }");
  }
}

/** @type {typeof Api.check} */
export const check = async (game, options) => ask("check", readRecord(game), options);
/** @type {typeof Api.solve} */
export const solve = async (game, options) => ask("solve", readRecord(game), options);
/** @type {typeof Api.hint} */
export const hint = async (game, options) => ask("hint", readRecord(game), options);
/** @type {typeof Api.review} */
export const review = async (game, options) =>
  ask("review", game instanceof Game ? Game.recordOf(game) : readRecord(game), options);

/** @type {typeof Api.generate} */
export async function* generate(options) {
  yield* (await loadCalls()).generate(options);
}

/** @type {typeof import("./calls.js").askAbout} */
const ask = async (question, record, options) => (await loadCalls()).askAbout(question, record, options);

/** @type {typeof Api.release} */
export async function release() {
  await calls?.then(
    (loaded) => loaded.release(),
    () => {},
  );
}

/** @type {Promise<typeof import("./calls.js")> | undefined} */
let calls;

function loadCalls() {
  calls ??= import("./calls.js").catch((error) => {
    calls = undefined;
    throw unloaded(error);
  });
  return calls;
}
