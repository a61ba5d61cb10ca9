// The JSON of a result of `check`, `solve` or `generate`. See api/results.py.

import {
  RESULT_FORMAT,
  attempt,
  countActions,
  definedOnly,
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
 * @param {GameRecord} record
 * @param {Table} table
 * @param {Finding} finding
 * @param {Keys} [more]
 * @returns {Keys}
 */
export function resultToJson(record, table, { verdict, line, optimal = false, bound, nodes }, more = {}) {
  const before = playedLine(record);
  const played = before.filter(({ action }) => action).length;
  const whole = joinLines(before, line ?? []);
  return definedOnly({
    format: RESULT_FORMAT,
    name: record.name || undefined,
    ...startToJson(record),
    verdict,
    played,
    played_discard: table.hand.length > 0 ? table.phase === "capture" : undefined,
    rounds: line && whole.length,
    retreats: line && countActions(whole, "retreat"),
    sacrifices: line && countActions(whole, "sacrifice"),
    optimal,
    lower_bound: bound && { rounds: bound.rounds + played, retreats: bound.retreats + countActions(before, "retreat") },
    nodes,
    ...more,
    // Rounds already played are part of the game, so they are written even where no win follows them.
    line: line || before.length > 0 ? lineToJson(whole, record.start) : undefined,
  });
}

/**
 * Whether the start is as its seed and its stacked piles set it up.
 * @param {GameRecord} record
 */
export function isNewGame({ start, stacked }) {
  if (stacked) {
    return true;
  }
  const dealt = attempt(() => JSON.stringify(tableToJson(newTable(start))));
  return dealt === JSON.stringify(tableToJson(start));
}

/**
 * A new game needs only its recipe and any stacked piles.
 * @param {GameRecord} record
 */
export function startToJson(record) {
  const { start, stacked } = record;
  if (!isNewGame(record)) {
    return tableToJson(start);
  }
  const { seed, random } = start;
  return definedOnly({
    seed: seed ?? undefined,
    ...recipeToJson(start),
    ...structuredClone(stacked),
    random: random?.slice(),
  });
}
