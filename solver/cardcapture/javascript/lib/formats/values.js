// Reading the small values of a game object.

import FILE_KEYS from "../../../formats/keys.json" with { type: "json" };
import { InputError, quoted, refusal, requireKnown } from "../errors.js";
import { JOKERS, PACK, without } from "../game/cards.js";
import { maxSeed } from "../game/shuffle.js";

/** The keys of games and results, which Python reads too. Jokers get their numbers in the order of `piles`. */
export const SHARED_KEYS = FILE_KEYS;

/**
 * Cards from a list of names, or from one text of them. "X" is a joker with no number yet.
 * @param {unknown} value
 */
export function readCards(value) {
  const items = typeof value === "string" ? [value] : value;
  if (!Array.isArray(items)) {
    throw new InputError(refusal("not_cards", { value: quoted(value) }));
  }
  const names = [...items].flatMap((item) => (typeof item === "string" ? (item.match(/[^\s,]+/g) ?? []) : [item]));
  if (names.length > PACK.length) {
    throw new InputError(`${names.length} cards are too many: the pack has ${PACK.length}`);
  }
  return names.map(readCard);
}

/** @param {unknown} name */
function readCard(name) {
  const text = typeof name === "string" ? name.toUpperCase().replace("10", "T").replace("JOKER", "X") : "";
  const card = text.replace(/[♣♦♥♠]\ufe0f?/u, (sign) => "CDHS"["♣♦♥♠".indexOf(sign[0])]);
  if (card === "X" || PACK.includes(card)) {
    return card;
  }
  throw new InputError(`${quoted(name)} is not a card: write a rank and a suit, such as 7H or 10S, or X for a joker`);
}

/**
 * Gives each "X" the first of the `free` jokers that the cards do not name.
 * @param {Cards} cards
 * @param {Cards} free
 */
export function numberJokers(cards, free = JOKERS) {
  const unnamed = without(free, cards);
  if (cards.filter((card) => card === "X").length > unnamed.length) {
    throw new InputError("there is a joker too many");
  }
  return cards.map((card) => (card === "X" ? unnamed.splice(0, 1)[0] : card));
}

/**
 * A number, or its digits.
 * @param {unknown} value
 * @param {string} what
 * @param {number} most
 */
export function readCount(value, what = "count", most = 10 ** 9 - 1) {
  const number = typeof value !== "object" && /^\s*\d+\s*$/.test(String(value)) ? Number(value) : NaN;
  if (number <= most) {
    return number;
  }
  throw new InputError(refusal("bad_number", { value: quoted(value), what, most }));
}

/**
 * @param {unknown} value
 * @param {Shuffle} shuffle
 */
export const readSeed = (value, shuffle) =>
  readCount(value, shuffle.generator === "mulberry32" ? "seed of mulberry32" : "seed", maxSeed(shuffle));

/**
 * @template {string} Word
 * @param {unknown} value
 * @param {readonly Word[]} known
 * @returns {Word}
 */
export const readWord = (value, known) =>
  requireKnown(typeof value === "string" ? value.toLowerCase() : value, known, "value");

/** @param {unknown} value */
export const readFlag = (value) => readWord(String(value), ["true", "false"]) === "true";

/**
 * The numbers of `random`.
 * @param {unknown} value
 * @returns {number[]}
 */
export function readNumbers(value) {
  if (!(value instanceof Object && Symbol.iterator in value)) {
    throw new InputError(`${quoted(value)} is not a list of numbers`);
  }
  return Array.from(/** @type {Iterable<unknown>} */ (value), (number) => {
    if (typeof number === "number" && number >= 0 && number < 1) {
      return number;
    }
    throw new InputError(`${quoted(number)} is not a number that is at least 0 and less than 1`);
  });
}

/**
 * An object's keys. One whose value is null counts as left out.
 * @param {unknown} value
 * @param {string} what
 * @returns {Keys}
 */
export function readKeys(value, what) {
  if (!value || typeof value !== "object" || Array.isArray(value)) {
    throw new InputError(`${quoted(value)} is not ${what}`);
  }
  return Object.fromEntries(Object.entries(value).filter(([, each]) => each !== null && each !== undefined));
}
