// The best try at a game that only a search shows to be lost. See api/advice/best_try.py.

import {
  asHeld,
  currentTable,
  isDetermined,
  joinLines,
  lineToJson,
  playRound,
  playedLine,
  reshuffled,
  without,
} from "../../core.js";
import { ContradictionError } from "../faults.js";
import { determinised } from "../no-peek/assessment.js";
import { call, newBlock } from "../machine/kernels.js";
import { breathe } from "../machine/pauses.js";
import { borrowing } from "../machine/memory.js";
import { newDealer, newWords, requireNumbers, unpackMoves } from "../machine/packing.js";
import { replayFound } from "../search/driver.js";
import { evidentCause } from "./causes.js";

/**
 * A hidden game loses however the cards fall, so its try is made on one sample, and records what turned up.
 * @param {GameRecord} record
 */
export async function bestTry(record) {
  const table = currentTable(record);
  const sample = isDetermined(table) ? table : determinised(table, 0);
  await breathe();
  const tried = await borrowing(() => longestTry(sample));
  replayFound(sample, tried);
  const line = joinLines(playedLine(record), sample === table ? tried : withCardsTurnedUp(sample, tried));
  const cause = evidentCause(replayFound(record.start, line));
  if (!cause) {
    throw new ContradictionError("it called a game unwinnable, and then found a line that does not lose");
  }
  return { line: lineToJson(line, record.start), cause };
}

/**
 * The longest line found that gives up no suit, and one action more.
 * @param {Table} table
 */
function longestTry(table) {
  const tried = newBlock("try");
  const dealer = newDealer(table);
  call("find_best_try", tried, dealer, newWords(table), table.phase === "capture", table.seed ?? 0);
  requireNumbers(dealer);
  return unpackMoves(tried, table.phase);
}

/**
 * @param {Table} table
 * @param {Line} line
 * @returns {Line}
 */
function withCardsTurnedUp(table, line) {
  return line.map((round) => {
    const before = table;
    const [atCapture, after] = playRound(table, round);
    table = after;
    const fresh = without(atCapture.hand, without(before.hand, round.discard));
    const drawn = [...before.draw.filter((card) => fresh.includes(card)), ...drawnAfterReshuffle(before, round, fresh)];
    const isDealt = round.action && after.row.length === atCapture.row.length;
    return { ...round, drawn: drawn.length ? drawn : undefined, dealt: isDealt ? after.row[0] : undefined };
  });
}

/**
 * In the order drawn, which a hand under the `keys` shuffle forgets.
 * @param {Table} before
 * @param {Round} round
 * @param {Cards} fresh
 * @returns {Cards}
 */
function drawnAfterReshuffle(before, { discard }, fresh) {
  const count = without(fresh, before.draw).length;
  return count
    ? reshuffled({ ...before, discard: [...before.discard, ...asHeld(discard, before.hand)] }).draw.slice(0, count)
    : [];
}
