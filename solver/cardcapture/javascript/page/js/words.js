// Cards, counts and chances in words.

import { SUIT_NAMES, isJoker } from "../../lib/core.js";
import { cardLabel } from "../../lib/solver/advice/words.js";
import { html } from "./dom.js";

export { cardLabel, describeMove, labels, rankLabel } from "../../lib/solver/advice/words.js";

/** @type {Record<string, string>} */
const RANK_NAMES = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
// prettier-ignore
const EASY_ODDS = [
  [1, 100], [1, 50], [1, 30], [1, 20], [1, 15], [1, 10], [1, 8], [1, 6], [1, 5], [1, 4], [1, 3], [2, 5], [1, 2],
  [3, 5], [2, 3], [3, 4], [4, 5], [6, 7], [9, 10], [19, 20],
];

/** @param {Card} card */
export const spoken = (card) =>
  isJoker(card) ? "joker" : `${RANK_NAMES[card[0]] ?? card[0]} of ${SUIT_NAMES[card[1]]}`;

/** @param {string} text */
export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
/** @param {string} text */
export const sentence = (text) => capitalised(text) + (/[.?!]$/.test(text) ? "" : ".");

/**
 * A reason names cards as a file does, and the table shows them with signs.
 * @param {string} text
 */
export const withSigns = (text) => text.replace(/\b(?:[2-9TJQKA][CDHS]|X[12])\b/g, cardLabel);

/**
 * The text as nodes, with each card in it set off.
 * @param {string} text
 */
export const withCards = (text) =>
  text
    .split(/((?:10|[2-9JQKA])[♣♦♥♠])/)
    .map((part, index) => (index % 2 ? html("b", { class: /[♦♥]/.test(part) ? "chip red" : "chip" }, part) : part));

/**
 * Only a proof is shown as a certainty. An estimate is good to about one point, so it has no decimals.
 * @param {number} chance
 */
export function percent(chance, isExact = true) {
  if (chance === 0 || chance === 1) {
    return `${100 * chance}%`;
  }
  if (chance < (isExact ? 0.001 : 0.005)) {
    return isExact ? "<0.1%" : "<1%";
  }
  if (isExact ? chance > 0.999 : chance >= 0.995) {
    return isExact ? ">99.9%" : ">99%";
  }
  return `${(100 * chance).toFixed(isExact ? 1 : 0)}%`;
}

/**
 * A chance that is not proved to be 0 or 1, as a player would say it.
 * @param {number} chance
 */
export function likelihood(chance) {
  if (chance >= 0.975) {
    return "Almost certainly";
  }
  if (chance < 0.007) {
    return "Very unlikely";
  }
  /** @param {number[]} odds */
  const miss = ([wins, games]) => Math.abs(wins / games - chance);
  const [wins, games] = EASY_ODDS.reduce((best, each) => (miss(each) < miss(best) ? each : best));
  return `About ${wins} in ${games}`;
}

/**
 * Such as "Seed 42".
 * @param {GameObject} game
 */
export function gameName({ name, seed, row, enemy_order: stacked }) {
  if (name) {
    return name;
  }
  if (seed === undefined) {
    return stacked ? "Stacked cards" : "Your own cards";
  }
  return row || stacked ? `A table with seed ${seed}` : `Seed ${seed}`;
}
