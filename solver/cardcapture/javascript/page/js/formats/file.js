// The games in a file that the commands or the page wrote: JSON, CSV or text.

import { InputError } from "../../../lib/core.js";
import { entriesOfText, keysOfEntry, parseJson } from "./text.js";

/** How the commands begin an answer for people. */
const REPORT =
  /^(Seed \d+|Hidden game|Stacked deal|Table( with seed \d+)?)( ".*")?, \S+ rules\b|^Card Capture puzzles, /;
const WHAT_TO_LOAD = "load what solve or check writes with --json";
const LONGEST_HEADING = 200;
const DAY_KEYS = ["date", "seed", "rules", "shuffle"];
const CELL = /(?:"((?:[^"]|"")*)"|([^",\r\n]*))(,|\r?\n|$)/gy;

/** Converting the file with a command would not help. */
export class UnreadableError extends InputError {}

/**
 * The keys of each game, not yet judged.
 * @param {Uint8Array} bytes
 * @returns {Keys[]}
 */
export function gamesInFile(bytes) {
  const text = decoded(bytes).trim();
  if (/^[[{]/.test(text)) {
    return gamesOfJson(text);
  }
  if (/^date +\| day \|/.test(text)) {
    return daysOfCalendar(text);
  }
  if (REPORT.test(text.slice(0, LONGEST_HEADING))) {
    throw new UnreadableError(`it is an answer for people, and cannot be read back: ${WHAT_TO_LOAD}`);
  }
  // Only the commands write a column `format`. Anyone else's sheet may have totals or notes, which they can tell from games.
  const [, header = ""] = text.match(/^([a-z_,]+)\r?\n/) ?? [];
  return header.split(",").includes("format", 1) ? gamesOfCsv(text) : entriesOfText(text).map(keysOfEntry);
}

/**
 * Windows PowerShell saves a command's output as UTF-16.
 * @param {Uint8Array} bytes
 */
function decoded(bytes) {
  try {
    return new TextDecoder(bytes[0] === 0xff ? "utf-16le" : "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new InputError("it is not text in UTF-8");
  }
}

/**
 * One value, or one a line.
 * @param {string} text
 */
function gamesOfJson(text) {
  const isOneALine = /\}[ \t]*\r?\n\s*\{/.test(text);
  const games = (isOneALine ? text.split("\n").filter((line) => line.trim()) : [text]).flatMap(parseJson);
  if (games[0]?.choices && "outcome" in games[0]) {
    throw new UnreadableError(`it is a hint or a review, which does not hold the game: ${WHAT_TO_LOAD}`);
  }
  return games;
}

/**
 * A table with bars between its columns.
 * @param {string} text
 */
function daysOfCalendar(text) {
  const [columns, ...rows] = text.split("\n").map((row) => row.split("|").map((cell) => cell.trim()));
  const places = DAY_KEYS.map((key) => columns.indexOf(key));
  return rows.map((cells) => Object.fromEntries(DAY_KEYS.map((key, index) => [key, cells[places[index]]])));
}

/** @param {string} text */
function gamesOfCsv(text) {
  const [columns, ...rows] = rowsOfCsv(text);
  return rows.map((cells, index) => {
    if (cells.length !== columns.length) {
      throw new InputError(`row ${index + 2} does not fit the columns`);
    }
    const filled = columns.map((column, place) => [column, cells[place]]).filter(([, cell]) => cell);
    // An empty pile is "none". An apostrophe keeps a spreadsheet from taking a name for a formula.
    const values = filled.map(([column, cell]) => [column, cell.replace(column === "name" ? /^'/ : /^none$/, "")]);
    const { lower_bound_rounds: rounds, lower_bound_retreats: retreats, ...keys } = Object.fromEntries(values);
    return { ...keysOfEntry(keys), lower_bound: rounds && { rounds, retreats } };
  });
}

/** @param {string} text */
function rowsOfCsv(text) {
  /** @type {string[][]} */
  const rows = [[]];
  for (const [, inQuotes, plain, end] of text.matchAll(CELL)) {
    rows[rows.length - 1].push(plain ?? inQuotes.replaceAll('""', '"'));
    if (!end) {
      return rows;
    }
    if (end !== ",") {
      rows.push([]);
    }
  }
  throw new InputError(`row ${rows.length} has a stray quotation mark`);
}
