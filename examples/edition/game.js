// The edition's own rules and state. It knows nothing of the library, and shuffles with Math.random.

/** @typedef {{ value: number, suit: string, isBuried?: boolean }} PlayingCard A joker has value 0 and no suit. */

/** @param {PlayingCard[]} pile */
function shuffle(pile) {
  for (let last = pile.length - 1; last > 0; last--) {
    const other = Math.floor(Math.random() * (last + 1));
    const card = pile[last];
    pile[last] = pile[other];
    pile[other] = card;
  }
  return pile;
}

/**
 * @param {number} lowest
 * @param {number} highest
 * @returns {PlayingCard[]}
 */
const cardsFrom = (lowest, highest) =>
  [..."♣♦♥♠"].flatMap((suit) => Array.from({ length: highest - lowest + 1 }, (_, n) => ({ value: lowest + n, suit })));
/** @param {PlayingCard} card */
const isFace = (card) => card.value > 10;
/** @param {PlayingCard} card */
export const label = ({ value, suit }) => (value ? ("JQKA"[value - 11] ?? value) + suit : "Joker");

/** Cards are drawn from the end of a pile, and the row starts at position 1. */
export const state = {
  deck: shuffle(cardsFrom(5, 14)),
  stock: shuffle([...cardsFrom(2, 4), { value: 0, suit: "" }, { value: 0, suit: "" }]),
  row: /** @type {PlayingCard[]} */ ([]),
  hand: /** @type {PlayingCard[]} */ ([]),
  waste: /** @type {PlayingCard[]} */ ([]),
  lost: /** @type {PlayingCard[]} */ ([]),
  hasDrawn: false,
};

/** @param {PlayingCard} card */
const bury = (card) => state.deck.unshift({ ...card, isBuried: true });

while (state.row.length < 4) {
  const [card] = state.deck.splice(-1);
  if (isFace(card)) {
    bury(card);
  } else {
    state.row.push(card);
  }
}

/** @param {PlayingCard[]} discards */
export function draw(discards) {
  state.hand = state.hand.filter((card) => !discards.includes(card));
  state.waste.push(...discards);
  while (state.hand.length < 4 && state.stock.length + state.waste.length > 0) {
    if (state.stock.length === 0) {
      state.stock = shuffle(state.waste.splice(0));
    }
    state.hand.push(...state.stock.splice(-1));
  }
  state.hasDrawn = true;
}

/**
 * @param {string} action
 * @param {PlayingCard} target
 * @param {PlayingCard[]} cards
 */
export function isAllowed(action, target, cards) {
  if (action === "retreat") {
    return cards.length === 1 && target === state.row[0] && ![target, ...cards].some(isFace);
  }
  if (action === "sacrifice") {
    return cards.length === 2 && !cards.some(isFace);
  }
  const highest = Math.max(0, ...cards.map((card) => card.value));
  const total = cards.reduce((sum, card) => sum + (card.value || highest), 0);
  return cards.every((card) => !card.value || card.suit === target.suit) && total >= target.value;
}

/**
 * @param {string} action
 * @param {PlayingCard} target
 * @param {PlayingCard[]} cards
 */
export function act(action, target, cards) {
  state.hand = state.hand.filter((card) => !cards.includes(card));
  if (action === "capture") {
    state.waste.push(...cards, target);
  } else {
    state.lost.push(...cards);
  }
  if (action === "retreat") {
    state.lost.push(target);
  }
  if (action === "sacrifice") {
    bury(target);
  }
  state.row = [...state.row.filter((card) => card !== target), ...state.deck.splice(-1)];
  state.hasDrawn = false;
}
