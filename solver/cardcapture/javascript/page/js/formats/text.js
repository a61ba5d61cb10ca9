// A game file's text, in the one form that the commands and the page write. The commands also read what people type.

import { InputError, listed, quoted, within } from "../../../lib/core.js";

const PLAIN_NAME = /^\w+(?:[ .,:/-]+\w+)*$/;
const COMMENT_START = /(?:^|\s)#(?:\s|$)/;

/** @param {Log} log */
export function gameToText({ game, line }) {
  const width = Math.max(...Object.keys(game).map((key) => key.length)) + 1;
  const rows = Object.entries(game).map(([key, value]) => {
    const text = key === "name" && !PLAIN_NAME.test(value) ? JSON.stringify(value) : [value].flat().join(" ");
    return `${`${key}:`.padEnd(width)} ${text}`.trimEnd();
  });
  const rounds = line.length ? ["line:", ...line.map((round) => `  ${roundToText(round)}`)] : [];
  return [...rows, ...rounds, ""].join("\n");
}

/** @param {Entry} round */
function roundToText({ discard, drawn, action, target, cards = [], dealt }) {
  const steps = [
    (discard.length || !action) && `discard ${listed(discard)}`,
    drawn && `drawn ${listed(drawn)}`,
    action && `${action} ${target} with ${listed(cards)}`,
    dealt && `dealt ${dealt}`,
  ];
  return steps.filter(Boolean).join("; ");
}

/**
 * The values of each game in the text, by key. A line has a bar between its rounds.
 * @param {string} text
 */
export function entriesOfText(text) {
  /** @type {Record<string, string>[]} */
  const games = [{}];
  let lastKey = "";
  for (const [index, written] of text.split(/\r\n?|\n/).entries()) {
    const row = written.trim();
    const values = games[games.length - 1];
    const [, key, value] = row.match(/^([a-z_]+):(.*)$/s) ?? [];
    if (!row || row.startsWith("#")) {
      continue;
    }
    if (row === "---") {
      games.push({});
      lastKey = "";
    } else if (key && !Object.hasOwn(values, key)) {
      values[key] = within(`line ${index + 1}`, () => valueIn(value.trim()));
      lastKey = key;
    } else if (!key && lastKey === "line") {
      values.line += `|${valueIn(row)}`;
    } else {
      throw new InputError(`line ${index + 1} ${key ? `repeats ${key}` : "is not written as key: value"}`);
    }
  }
  return games.filter((values) => Object.keys(values).length);
}

/**
 * Without any comment after it. A name may be in JSON's quotes.
 * @param {string} text
 * @returns {string}
 */
function valueIn(text) {
  const [, inQuotes] = text.match(/^("(?:[^"\\]|\\.)*")\s*(?:#.*)?$/) ?? [];
  return inQuotes ? parseJson(inQuotes) : text.split(COMMENT_START, 1)[0].trimEnd();
}

/** @param {string} text */
export function parseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError("its JSON is damaged");
  }
}

/**
 * A game object, from the texts of its values. The library reads all but these two itself.
 * @param {Record<string, string>} values
 * @returns {Keys}
 */
export function keysOfEntry({ line, random, ...others }) {
  /** @type {Keys} */
  const keys = others;
  if (random) {
    const numbers = random.trim().split(/[\s,]+/);
    keys.random = numbers.map(Number);
  }
  if (line !== undefined) {
    const rounds = line.split("|").filter((round) => round.trim());
    keys.line = rounds.map((round, index) => within(`round ${index + 1}`, () => roundOfText(round)));
  }
  return keys;
}

/** @param {string} text */
function roundOfText(text) {
  /** @type {Keys} */
  const round = {};
  for (const step of text.split(";").map((each) => each.trim().toLowerCase())) {
    const [, key, cards] = step.match(/^(discard|drawn|dealt) (.+)$/) ?? [];
    const [, action, target, played] = step.match(/^(capture|retreat|sacrifice) (\S+) with (.+)$/) ?? [];
    if (!(key || action) || (key ?? "action") in round) {
      throw new InputError(`${quoted(step)} is not a step of a round`);
    }
    if (key) {
      round[key] = cards === "nothing" ? [] : cards;
    } else {
      round.action = action;
      round.target = target;
      round.cards = played;
    }
  }
  return round;
}
