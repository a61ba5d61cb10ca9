// Some browsers accept SIMD and compute it wrongly. A replay catches a false win, but nothing catches a false
// "unwinnable" or "optimal". So the kernels must first get right a few searches whose answers are known.

import { MachineError, readRecord } from "../core.js";
import { solve } from "./question.js";

/** One for each of the two searches. Each must both find a best win and refute anything better. */
export const KNOWN_SEARCHES = [
  { game: { seed: 51, rules: "guide,jokers=0" }, rounds: 40, retreats: 1 },
  { game: { seed: 9, shuffle: "mulberry32" }, rounds: 40, retreats: 1 },
];
/** Far more than any of them takes. */
const NODE_LIMIT = 100_000;
const REFUSAL = "this browser gets the solver's arithmetic wrong: update it, or play on without advice";

let hasPassed = false;

/** @param {number} memory */
export async function requireSoundKernels(memory) {
  if (hasPassed) {
    return;
  }
  for (const { game, rounds, retreats } of KNOWN_SEARCHES) {
    const found = await solve(readRecord(game), { memory, nodeLimit: NODE_LIMIT }).catch((cause) => {
      throw cause instanceof MachineError ? cause : new MachineError(REFUSAL, { cause });
    });
    if (!found.optimal || found.rounds !== rounds || found.retreats !== retreats) {
      throw new MachineError(REFUSAL);
    }
  }
  hasPassed = true;
}
