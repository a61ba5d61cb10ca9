// Reading an entry that was made while two cards were mistaken for each other, as the two real jokers always are.
//
// While such cards lie in different piles, a player who means one can only tap the other. Once they share a pile, each
// is tapped as itself. So a card is renamed only if it is not there, and a card that it stood in for is.

import { JOKERS, isJoker } from "../../../lib/core.js";

/**
 * @param {Table} table
 * @param {Move} move
 * @param {readonly Slip[]} slips
 * @returns {Move}
 */
export function moveMeant({ hand, row }, move, slips) {
  if ("discard" in move) {
    return { discard: cardsMeant(move.discard, hand, slips) };
  }
  const targets = move.action === "retreat" ? row.slice(-1) : row;
  const [target] = cardsMeant([move.target], targets, slips);
  return { action: move.action, target, cards: cardsMeant(move.cards, hand, slips) };
}

/**
 * The cards that turned up. One that the player tapped here, and has since entered earlier, is `doubted`: the card that
 * takes its place is only a guess. The page itself filled in those that were certain, so they raise no doubt.
 * @param {Cards} entered
 * @param {Unseen} unseen
 * @param {readonly Slip[]} slips
 */
export function turnedUpMeant(entered, { known, among }, slips) {
  const withCertain = cardsMeant(entered, known, slips);
  const cards = cardsMeant(withCertain, [...known, ...among], slips);
  const doubted = withCertain.find((card, index) => {
    const looksAlike = card === cards[index] || (isJoker(card) && isJoker(cards[index]));
    return !looksAlike && slips.some(([, right]) => right === card);
  });
  return { cards, doubted };
}

/**
 * @param {Cards} entered
 * @param {Cards} there
 * @param {readonly Slip[]} slips
 */
function cardsMeant(entered, there, slips) {
  const meant = [...entered];
  for (const [index, card] of entered.entries()) {
    if (!there.includes(card)) {
      const standIn = mistakenFor(card, slips).find((other) => there.includes(other) && !meant.includes(other));
      meant[index] = standIn ?? card;
    }
  }
  return meant;
}

/**
 * The cards that a chain of slips leads to from this one, nearest first.
 * @param {Card} card
 * @param {readonly Slip[]} slips
 */
function mistakenFor(card, slips) {
  const found = new Set([card]);
  for (const each of found) {
    const pairs = [...slips, JOKERS].filter((pair) => pair.includes(each));
    pairs.flat().forEach((other) => found.add(other));
  }
  return [...found];
}
