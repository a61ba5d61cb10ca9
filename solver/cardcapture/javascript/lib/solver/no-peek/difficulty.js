// How hard a deal is for people: how badly a panel of fallible players does at it. See no_peek/difficulty.py.

import { call, constantsOf, factsOf, newBlock } from "../machine/kernels.js";
import { borrowing } from "../machine/memory.js";
import { newDealer, newWords, requireNumbers } from "../machine/packing.js";

/**
 * For a determined game at its first discard phase.
 * @param {Table} table
 */
export async function grade(table) {
  const { thresholds } = factsOf(table.rules);
  const score = await borrowing(() => panelScore(table));
  const [easy, medium] = thresholds[table.shuffle.generator] ?? thresholds.keys;
  return { grade: score <= easy ? "easy" : score <= medium ? "medium" : "hard", score };
}

/** @param {Table} table */
function panelScore(table) {
  const { GAMES_EACH, HABITS, MAX_MOVES, WORST_PENALTY } = constantsOf("no_peek.difficulty");
  const dealer = newDealer(table);
  const moves = newBlock("word", MAX_MOVES);
  const dice = newBlock("word");
  const penalty = call("panel_penalty", dealer, newWords(table), table.seed ?? 0, GAMES_EACH, moves, dice);
  requireNumbers(dealer);
  return toFourPlaces(penalty / (HABITS * GAMES_EACH * WORST_PENALTY));
}

/**
 * As Python rounds: an exact half, which only an odd number of 32nds has, goes to the even neighbour.
 * @param {number} share
 */
const toFourPlaces = (share) =>
  (32 * share) % 2 === 1 ? (2 * Math.round(5000 * share)) / 10000 : Number(share.toFixed(4));
