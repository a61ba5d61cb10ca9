// Where a game starts, as a game file's keys.

import { definedOnly, lineToJson, playedLine, readRecord, replay } from "../../../lib/core.js";
import { startToJson } from "../../../lib/solver/results.js";

/**
 * @param {GameRecord} record
 * @returns {GameObject}
 */
export const startKeys = (record) => definedOnly({ name: record.name || undefined, ...startToJson(record) });

/**
 * The log of a game object. Bad input or an illegal round throws. Of a result, only the rounds played are kept,
 * unless it is wanted `whole`.
 * @param {unknown} keys
 * @returns {Log}
 */
export function checkedLog(keys, whole = false) {
  const record = readRecord(keys);
  const line = whole ? record.line : playedLine(record);
  replay(record.start, line);
  return { game: startKeys(record), line: /** @type {Entry[]} */ (lineToJson(line, record.start)) };
}
