// `check` and `solve`. See api/question.py.

import { InputError, currentTable, isDetermined, outcomeOf, playedLine, viewOf } from "../core.js";
import { bestTry } from "./advice/best-try.js";
import { causeOf } from "./advice/causes.js";
import { whatWouldDetermine } from "./advice/words.js";
import { assess } from "./no-peek/assessment.js";
import { grade } from "./no-peek/difficulty.js";
import { constantsOf } from "./machine/kernels.js";
import { limitsOf } from "./machine/limits.js";
import { isNewGame, resultToJson } from "./results.js";
import { findOptimal, findWin } from "./search/questions.js";

/** @import { Settings } from "./answer.js" */
/** @import { Limits } from "./machine/limits.js" */
/** @import { Finding } from "./search/driver.js" */
/** @typedef {(record: GameRecord, settings: Settings, onProgress?: (result: Keys) => void) => Promise<Keys>} Command */

/** @type {Command} */
export async function check(record, settings, onProgress) {
  const [table, limits] = [currentTable(record), limitsOf(constantsOf("api.check").CHECK_LIMITS, settings)];
  const isHidden = !outcomeOf(table) && (settings.hidden || !isDetermined(table));
  const { odds, ...finding } = isHidden
    ? await assess(settings.hidden ? viewOf(table) : table, limits, settings.samples)
    : { odds: {}, ...(await findWin(table, limits, reporter(record, table, onProgress))) };
  const cause = finding.verdict === "unwinnable" && causeOf(isHidden ? viewOf(table) : table);
  // A try would show the orders that `hidden` asks to forget.
  const wantsTry = cause && cause.kind === "search" && !settings.hidden;
  return resultToJson(record, table, finding, {
    ...(cause && { cause }),
    ...(wantsTry && { best_try: await bestTry(record) }),
    ...odds,
    ...(settings.grade && (await difficultyOf(record, finding, limits))),
  });
}

/** @type {Command} */
export async function solve(record, settings, onProgress) {
  const [table, limits] = [currentTable(record), limitsOf(constantsOf("api.solve").SOLVE_LIMITS, settings)];
  if (!outcomeOf(table) && !isDetermined(table)) {
    const advice = `Use \`hint\` for the best move, or give ${whatWouldDetermine(table)}`;
    throw new InputError(`this game is hidden: its shuffles are unknown, so no line is sure to win. ${advice}`);
  }
  const finding = await findOptimal(table, limits, reporter(record, table, onProgress));
  return resultToJson(record, table, finding, {
    ...(finding.verdict === "unwinnable" && { cause: causeOf(table) }),
    ...(settings.grade && (await difficultyOf(record, finding, limits))),
  });
}

/** @param {GameRecord} record @param {Table} table @param {(result: Keys) => void} [onProgress] */
const reporter = (record, table, onProgress) =>
  onProgress && ((/** @type {Finding} */ finding) => onProgress(resultToJson(record, table, finding)));

/**
 * The grade is the deal's, so where play has begun, a loss counts only if the deal itself is unwinnable.
 * @param {GameRecord} record @param {Finding} finding @param {Limits} limits
 */
async function difficultyOf(record, { verdict }, limits) {
  if (!isDetermined(record.start) || !isNewGame(record)) return {};
  const difficulty = await grade(record.start);
  if (verdict === "unwinnable" && playedLine(record).length > 0) ({ verdict } = await findWin(record.start, limits));
  return { difficulty: verdict === "unwinnable" ? { ...difficulty, grade: verdict } : difficulty };
}
