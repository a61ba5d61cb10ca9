// `generate`: seeds that pass some filters, each with its certificate. See api/generate.py.

import { definedOnly, enemiesOf, newTable } from "../core.js";
import { grade } from "./no-peek/difficulty.js";
import { playFair } from "./no-peek/fair.js";
import { constantsOf } from "./machine/kernels.js";
import { limitsOf } from "./machine/limits.js";
import { breathe } from "./machine/pauses.js";
import { resultToJson } from "./results.js";
import { requireWin } from "./search/driver.js";
import { findPerfect, findWin, seedDiver } from "./search/questions.js";

/** @import { Seeds, Settings } from "./answer.js" */
/** @import { Limits } from "./machine/limits.js" */
/** @import { Finding } from "./search/driver.js" */

/** Enough results that a request's own cost is small, and few enough that other requests hardly wait. */
const MOST_AT_ONCE = 64;

/**
 * The results for the first of these seeds that pass: at least one, if any does, and at most as many as are wanted.
 * @param {Seeds} seeds
 * @param {Settings} settings
 */
export async function nextDeals({ rules, shuffle, first, last, wanted }, settings) {
  const limits = limitsOf(constantsOf("api.generate").SEED_LIMITS, settings);
  const needsOnlyAWin = !(settings.perfect || settings.fair || settings.difficulty || settings.grade);
  /** @param {number} seed */
  const deal = (seed) => newTable({ rules, shuffle, seed, random: null });
  const diveInto = needsOnlyAWin ? seedDiver(deal(first), limits) : null;
  const results = [];
  for (let seed = first; seed <= last && results.length < Math.min(wanted, MOST_AT_ONCE); seed++) {
    const table = deal(seed);
    const finding = diveInto?.(table);
    if (finding) {
      results.push(resultOf(table, finding));
    } else if (results.length > 0) {
      break; // this seed may take long, and these results need not wait for it
    } else {
      await breathe();
      const result = await resultIfPassing(table, settings, limits);
      if (result) {
        return [result];
      }
    }
  }
  return results;
}

/**
 * @param {Table} table
 * @param {Finding} finding
 * @param {Keys} [more]
 */
function resultOf(table, finding, more) {
  return resultToJson({ start: table, line: [], stacked: {}, name: "" }, table, finding, more);
}

/**
 * The cheapest tests come first.
 * @param {Table} table
 * @param {Settings} settings
 * @param {Limits} limits
 */
async function resultIfPassing(table, settings, limits) {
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
    fairLine && !settings.perfect
      ? { verdict: "winnable", nodes: 0, line: fairLine }
      : await search(table, settings, limits);
  if (!finding.line) {
    return null;
  }
  const isFair = fairLine && JSON.stringify(finding.line) === JSON.stringify(fairLine);
  const more = definedOnly({
    difficulty: difficulty ?? (settings.grade ? await grade(table) : undefined),
    fair: isFair ? true : undefined,
  });
  return resultOf(table, finding, more);
}

/**
 * @param {Table} table
 * @param {Settings} settings
 * @param {Limits} limits
 */
async function search(table, settings, limits) {
  const finding = settings.perfect ? await findPerfect(table, limits) : await findWin(table, limits, { toShow: true });
  const { verdict, bound } = finding;
  const isImperfect = settings.perfect && bound && (bound.retreats > 0 || bound.rounds > enemiesOf(table).length);
  if (verdict === "unknown" && !isImperfect) {
    console.warn(`Seed ${table.seed} is skipped: the node limit left it undecided.`);
  }
  return finding;
}
