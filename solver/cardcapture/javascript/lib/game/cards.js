// The 54 cards. A card is its name, such as "7H", "TS" or "X1".

const RANKS = "23456789TJQKA";
const FIRST_FACE = RANKS.indexOf("J");
export const SUITS = "CDHS";
/** @type {Record<string, string>} */
export const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };
export const JOKERS = ["X1", "X2"];
export const PACK = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit)).concat(JOKERS);
export const HAND_SIZE = 4;
export const ROW_SIZE = 4;

/** @param {Card} card */
const codeOf = (card) => (card.charCodeAt(0) << 7) | card.charCodeAt(1);
/** By a card's code, which is several times as quick to look up as its name. */
const NUMBERS = new Uint8Array(1 << 14);
for (const [number, card] of PACK.entries()) {
  NUMBERS[codeOf(card)] = number;
}

/**
 * From 0 to 53, as the shuffle counts them.
 * @param {Card} card
 */
export const numberOf = (card) => NUMBERS[codeOf(card)];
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
export const isFace = (card) => numberOf(card) % RANKS.length >= FIRST_FACE;
/** @param {Card} card */
export const isStarter = (card) => valueOf(card) <= 4;

export const ENEMIES = PACK.filter((card) => !isStarter(card));

/**
 * The one form of a pile whose order is unknown or does not matter.
 * @param {Cards} cards
 */
export const inOrder = (cards) => sortedBy(cards, cards.map(numberOf));

/**
 * An insertion sort, which on so few cards is several times as quick as `sort`.
 * @param {Cards} cards
 * @param {number[] | bigint[]} keys one for each card. They are sorted too
 */
export function sortedBy(cards, keys) {
  const sorted = [...cards];
  for (let next = 1; next < cards.length; next++) {
    const key = keys[next];
    let place = next;
    for (; place > 0 && keys[place - 1] > key; place--) {
      keys[place] = keys[place - 1];
      sorted[place] = sorted[place - 1];
    }
    keys[place] = key;
    sorted[place] = cards[next];
  }
  return sorted;
}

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
  const choices = [];
  for (let place = 0; place <= cards.length - size; place++) {
    for (const rest of combinations(cards.slice(place + 1), size - 1)) {
      choices.push([cards[place], ...rest]);
    }
  }
  return choices;
}

/**
 * Every choice of the cards, smallest first.
 * @param {Cards} cards
 */
export const subsets = (cards) => [[], ...cards.flatMap((_, place) => combinations(cards, place + 1))];
