// The JSON of a result of `check`, `solve` or `generate`. See api/results.py.

import {
  InputError,
  RESULT_FORMAT,
  countActions,
  joinLines,
  lineToJson,
  newTable,
  playedLine,
  recipeToJson,
  tableToJson,
} from "../core.js";

/** @import { Finding } from "./search/driver.js" */

/**
 * A finding about `table`, which the played rounds lead to, counted from the game's start. `more` goes before the line.
 * @type {(record: GameRecord, table: Table, finding: Finding, more?: Keys) => Keys}
 */
export function resultToJson(record, table, { verdict, line, optimal = false, bound, nodes }, more = {}) {
  const before = playedLine(record);
  const [played, whole] = [before.filter(({ action }) => action).length, joinLines(before, line ?? [])];
  return {
    format: RESULT_FORMAT,
    ...(record.name && { name: record.name }),
    ...startToJson(record),
    ...{ verdict, played },
    ...(table.hand.length > 0 && { played_discard: table.phase === "capture" }),
    ...(line && {
      rounds: whole.length,
      retreats: countActions(whole, "retreat"),
      sacrifices: countActions(whole, "sacrifice"),
    }),
    optimal,
    ...(bound && {
      lower_bound: { rounds: bound.rounds + played, retreats: bound.retreats + countActions(before, "retreat") },
    }),
    nodes,
    ...more,
    // Rounds already played are part of the game, so they are written even where no win follows them.
    ...((line || before.length > 0) && { line: lineToJson(whole, record.start) }),
  };
}

/** Whether the start is as its seed and its stacked piles set it up. @param {GameRecord} record */
export function isNewGame({ start, stacked }) {
  if (stacked) return true;
  try {
    return JSON.stringify(tableToJson(newTable(start))) === JSON.stringify(tableToJson(start));
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** A new game needs only its recipe and any stacked piles. @param {GameRecord} record */
export function startToJson(record) {
  const { start, stacked } = record;
  if (!isNewGame(record)) return tableToJson(start);
  const { seed, random } = start;
  return {
    ...(seed !== null && { seed }),
    ...recipeToJson(start),
    ...structuredClone(stacked),
    ...(random && { random: [...random] }),
  };
}
