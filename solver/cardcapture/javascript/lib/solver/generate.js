// `generate`: seeds that pass some filters, each with its certificate. See api/generate.py.

import { definedOnly, enemiesOf, newTable } from "../core.js";
import { grade } from "./no-peek/difficulty.js";
import { playFair } from "./no-peek/fair.js";
import { constantsOf } from "./machine/kernels.js";
import { limitsOf } from "./machine/limits.js";
import { breathe } from "./machine/pauses.js";
import { resultToJson } from "./results.js";
import { requireWin } from "./search/driver.js";
import { findPerfect, findWin } from "./search/questions.js";

/** @import { Seeds, Settings } from "./answer.js" */
/** @import { Finding } from "./search/driver.js" */

/**
 * The result for the first of these seeds that passes, or null.
 * @param {Seeds} seeds
 * @param {Settings} settings
 */
export async function nextDeal({ rules, shuffle, first, last }, settings) {
  for (let seed = first; seed <= last; seed++) {
    await breathe();
    const result = await resultIfPassing(newTable({ rules, shuffle, seed, random: null }), settings);
    if (result) {
      return result;
    }
  }
  return null;
}

/**
 * The cheapest tests come first.
 * @param {Table} table
 * @param {Settings} settings
 */
async function resultIfPassing(table, settings) {
  const fairLine = settings.fair ? await playFair(table) : null;
  if (settings.fair && !fairLine) {
    return null;
  }
  const difficulty = settings.difficulty ? await grade(table) : null;
  if (difficulty && difficulty.grade !== settings.difficulty) {
    return null;
  }
  if (fairLine) {
    requireWin(table, fairLine);
  }
  /** @type {Finding} */
  const finding =
    fairLine && !settings.perfect ? { verdict: "winnable", nodes: 0, line: fairLine } : await search(table, settings);
  if (!finding.line) {
    return null;
  }
  const isFair = fairLine && JSON.stringify(finding.line) === JSON.stringify(fairLine);
  const more = definedOnly({
    difficulty: difficulty ?? (settings.grade ? await grade(table) : undefined),
    fair: isFair ? true : undefined,
  });
  return resultToJson({ start: table, line: [], stacked: {}, name: "" }, table, finding, more);
}

/**
 * @param {Table} table
 * @param {Settings} settings
 */
async function search(table, settings) {
  const limits = limitsOf(constantsOf("api.generate").SEED_LIMITS, settings);
  const finding = settings.perfect ? await findPerfect(table, limits) : await findWin(table, limits, { toShow: true });
  const { verdict, bound } = finding;
  const isImperfect = settings.perfect && bound && (bound.retreats > 0 || bound.rounds > enemiesOf(table).length);
  if (verdict === "unknown" && !isImperfect) {
    console.warn(`Seed ${table.seed} is skipped: the node limit left it undecided.`);
  }
  return finding;
}
