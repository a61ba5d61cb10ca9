// The 54 cards. A card is its name, such as "7H", "TS" or "X1".

const RANKS = "23456789TJQKA";
export const SUITS = "CDHS";
/** @type {Record<string, string>} */
export const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
export const JOKERS = ["X1", "X2"];
export const PACK = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit)).concat(JOKERS);
export const HAND_SIZE = 4;
export const ROW_SIZE = 4;

const NUMBERS = new Map(PACK.map((card, number) => [card, number]));

/**
 * From 0 to 53, as the shuffle counts them.
 * @param {Card} card
 */
export const numberOf = (card) => NUMBERS.get(card) ?? NaN;
/** @param {Card} card */
export const isJoker = (card) => card[0] === "X";
/**
 * From 2 to 14, and 0 for a joker.
 * @param {Card} card
 */
export const valueOf = (card) => (isJoker(card) ? 0 : (numberOf(card) % 13) + 2);
/** @param {Card} card */
export const suitOf = (card) => (isJoker(card) ? "" : card[1]);
/** @param {Card} card */
export const isFace = (card) => valueOf(card) > 10;
/** @param {Card} card */
export const isStarter = (card) => valueOf(card) <= 4;

export const ENEMIES = PACK.filter((card) => !isStarter(card));

/**
 * The one form of a pile whose order is unknown or does not matter.
 * @param {Cards} cards
 */
export const inOrder = (cards) => [...cards].sort((one, other) => numberOf(one) - numberOf(other));
/**
 * @param {Cards} cards
 * @param {Cards} removed
 */
export const without = (cards, removed) => cards.filter((card) => !removed.includes(card));
/**
 * Some of a hand's cards in its order, which is how they leave it.
 * @param {Cards} cards
 * @param {Cards} hand
 */
export const asHeld = (cards, hand) => hand.filter((card) => cards.includes(card));
/** @param {Cards} cards */
export const repeated = (cards) => cards.filter((card, place) => cards.indexOf(card) < place);
/** @param {Cards} cards */
export const listed = (cards) => cards.join(" ") || "nothing";

/**
 * Every choice of so many of the cards.
 * @param {Cards} cards
 * @param {number} size
 * @returns {Card[][]}
 */
export function combinations(cards, size) {
  if (size === 0) {
    return [[]];
  }
  return cards.flatMap((card, place) => combinations(cards.slice(place + 1), size - 1).map((rest) => [card, ...rest]));
}

/**
 * Every choice of the cards, smallest first.
 * @param {Cards} cards
 */
export const subsets = (cards) => [[], ...cards.flatMap((_, place) => combinations(cards, place + 1))];
