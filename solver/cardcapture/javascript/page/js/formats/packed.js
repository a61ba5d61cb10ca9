// Cards and moves as letters, for a short link. Links are kept for ever, so nothing here may change its meaning.
//
// A card is one letter, and a round two: the cards discarded and played as bits of the sorted hand, the kind of action,
// and its target's place in the row. The cards that chance turned up are listed apart, in their order.

import { InputError, KINDS, PACK, ROW_SIZE, inOrder, numberOf } from "../../../lib/core.js";
import { advance } from "../rules/follow.js";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const SUBSETS = 16;

/** @param {Cards} cards */
export const packCards = (cards) => cards.map((card) => LETTERS[numberOf(card)]).join("");
/** @param {string} text */
export const unpackCards = (text) => [...text].map((letter) => PACK[LETTERS.indexOf(letter)] ?? letter);

/** @param {State} state */
export function packLine({ rounds, line }) {
  const codes = rounds.map(({ before, table, discard, action }) => {
    const aim = action ? ROW_SIZE * KINDS.indexOf(action.action) + table.row.indexOf(action.target) : 0;
    return bitsOf(discard, before.hand) + SUBSETS * (bitsOf(action?.cards ?? [], table.hand) + SUBSETS * aim);
  });
  return {
    moves: codes.map((code) => LETTERS[Math.floor(code / LETTERS.length)] + LETTERS[code % LETTERS.length]).join(""),
    seen: packCards(line.flatMap(({ drawn = [], dealt }) => (dealt ? [...drawn, dealt] : drawn))),
  };
}

/**
 * @param {Table} start
 * @param {string} moves
 * @param {string} seen
 * @returns {Entry[]}
 */
export function unpackLine(start, moves, seen) {
  const turnedUp = unpackCards(seen);
  let table = start;
  /**
   * @param {Move} move
   * @param {number} round
   */
  const play = (move, round) => {
    let next = advance(table, move, {}, round);
    if ("step" in next && next.unseen) {
      const cards = turnedUp.splice(0, next.unseen.known.length + next.unseen.count);
      next = advance(table, move, { drawn: cards, dealt: cards[0] }, round);
    }
    if ("step" in next) {
      throw new InputError(`its round ${round} cannot be played`);
    }
    table = next.table;
    return next.keys;
  };
  return (moves.match(/../g) ?? []).map(([high, low], index) => {
    const code = LETTERS.length * LETTERS.indexOf(high) + LETTERS.indexOf(low);
    const begun = { discard: [], ...play({ discard: cardsOf(code, table.hand) }, index + 1) };
    const cards = cardsOf(Math.floor(code / SUBSETS), table.hand);
    const aim = Math.floor(code / SUBSETS ** 2);
    const action = KINDS[Math.floor(aim / ROW_SIZE)];
    const target = table.row[aim % ROW_SIZE];
    return cards.length ? { ...begun, ...play({ action, target, cards }, index + 1) } : begun;
  });
}

/**
 * @param {Cards} cards
 * @param {Cards} hand
 */
const bitsOf = (cards, hand) =>
  inOrder(hand).reduce((bits, card, place) => bits | (Number(cards.includes(card)) << place), 0);
/**
 * @param {number} bits
 * @param {Cards} hand
 */
const cardsOf = (bits, hand) => inOrder(hand).filter((_, place) => (bits >> place) & 1);
