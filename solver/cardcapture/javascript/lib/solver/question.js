// `check` and `solve`. See api/question.py.

import { InputError, currentTable, definedOnly, isDetermined, outcomeOf, playedLine, viewOf } from "../core.js";
import { bestTry } from "./advice/best-try.js";
import { causeOf, evidentCause } from "./advice/causes.js";
import { whatWouldDetermine } from "./advice/words.js";
import { assess } from "./no-peek/assessment.js";
import { grade } from "./no-peek/difficulty.js";
import { constantsOf } from "./machine/kernels.js";
import { limitsOf } from "./machine/limits.js";
import { isNewGame, resultToJson } from "./results.js";
import { FINISHED } from "./search/driver.js";
import { findOptimal, findWin } from "./search/questions.js";

/** @import { Settings } from "./answer.js" */
/** @import { Limits } from "./machine/limits.js" */
/** @import { Finding } from "./search/driver.js" */
/** @typedef {(result: Keys) => void} OnProgress */
/** @typedef {(record: GameRecord, settings: Settings, onProgress?: OnProgress) => Promise<Keys>} Command */

/**
 * @param {GameRecord} record
 * @param {Settings} settings
 * @param {OnProgress} [onProgress]
 * @returns {Promise<Keys>}
 */
export async function check(record, settings, onProgress) {
  const table = currentTable(record);
  const limits = limitsOf(constantsOf("api.check").CHECK_LIMITS, settings);
  const isHidden = !outcomeOf(table) && (settings.hidden || !isDetermined(table));
  const options = { toShow: true, onProgress: reporter(record, table, onProgress) };
  /** @type {Finding & { odds?: Keys }} */
  const finding = isHidden
    ? await assess(settings.hidden ? viewOf(table) : table, limits, settings.samples)
    : (evidentLoss(table) ?? (await findWin(table, limits, options)));
  const cause = finding.verdict === "unwinnable" ? causeOf(isHidden ? viewOf(table) : table) : undefined;
  // A try would show the orders that `hidden` asks to forget.
  const wantsTry = cause?.kind === "search" && !settings.hidden;
  const more = definedOnly({
    cause,
    best_try: wantsTry ? await bestTry(record) : undefined,
    ...finding.odds,
    difficulty: settings.grade ? await difficultyOf(record, finding, limits) : undefined,
  });
  return resultToJson(record, table, finding, more);
}

/**
 * @param {GameRecord} record
 * @param {Settings} settings
 * @param {OnProgress} [onProgress]
 * @returns {Promise<Keys>}
 */
export async function solve(record, settings, onProgress) {
  const table = currentTable(record);
  const limits = limitsOf(constantsOf("api.solve").SOLVE_LIMITS, settings);
  if (!outcomeOf(table) && !isDetermined(table)) {
    const advice = `Use \`hint\` for the best move, or give ${whatWouldDetermine(table)}`;
    throw new InputError(`this game is hidden: its shuffles are unknown, so no line is sure to win. ${advice}`);
  }
  const options = { onProgress: reporter(record, table, onProgress) };
  const finding = evidentLoss(table) ?? (await findOptimal(table, limits, options));
  const more = definedOnly({
    cause: finding.verdict === "unwinnable" ? causeOf(table) : undefined,
    difficulty: settings.grade ? await difficultyOf(record, finding, limits) : undefined,
  });
  return resultToJson(record, table, finding, more);
}

/**
 * A cause that needs no search comes before any limit.
 * @param {Table} table
 */
const evidentLoss = (table) => (evidentCause(table) ? FINISHED.lost : null);

/**
 * @param {GameRecord} record
 * @param {Table} table
 * @param {OnProgress} [onProgress]
 */
const reporter = (record, table, onProgress) =>
  onProgress && ((/** @type {Finding} */ finding) => onProgress(resultToJson(record, table, finding)));

/**
 * The grade is the deal's, so where play has begun, a loss counts only if the deal itself is unwinnable.
 * @param {GameRecord} record
 * @param {Finding} finding
 * @param {Limits} limits
 */
async function difficultyOf(record, { verdict }, limits) {
  if (!isDetermined(record.start) || !isNewGame(record)) {
    return undefined;
  }
  const difficulty = await grade(record.start);
  if (verdict === "unwinnable" && playedLine(record).length > 0) {
    verdict = (await findWin(record.start, limits)).verdict;
  }
  return verdict === "unwinnable" ? { ...difficulty, grade: verdict } : difficulty;
}
