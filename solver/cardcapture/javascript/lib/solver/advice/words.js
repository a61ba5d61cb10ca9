// Cards and moves in a player's words. It needs no kernel. See api/advice/words.py and narration.py.

import SHARED from "../../../../api/advice/sentences.json" with { type: "json" };
import { SUITS, asHeld, filled, isJoker, jokerValue, keepsOrder, suitOf, valueOf } from "../../core.js";

export const SENTENCES = SHARED;

/**
 * @param {keyof typeof SENTENCES} name
 * @param {Record<string, unknown>} values
 */
export const say = (name, values = {}) => filled(String(SENTENCES[name]), values);

/**
 * "10" for a ten.
 * @param {Card} card
 */
export const rankLabel = (card) => (card[0] === "T" ? "10" : card[0]);
/**
 * Such as "10♥".
 * @param {Card} card
 */
export const cardLabel = (card) => (isJoker(card) ? "joker" : rankLabel(card) + "♣♦♥♠"[SUITS.indexOf(suitOf(card))]);
/** @param {Cards} cards */
export const labels = (cards) => cards.map(cardLabel).join(" ");

/**
 * Such as "clubs, hearts and spades".
 * @param {Words} items
 */
export const inWords = (items, conjunction = "and") =>
  [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(` ${conjunction} `);

/**
 * Such as "4♠, 9♠ and a joker".
 * @param {Cards} cards
 */
export function named(cards, conjunction = "and") {
  const names = cards.filter((card) => !isJoker(card)).map(cardLabel);
  const jokers = cards.length - names.length;
  if (jokers) {
    names.push(jokers === 2 && conjunction === "and" ? "both jokers" : "a joker");
  }
  return inWords(names, conjunction);
}

/**
 * What a hidden game lacks.
 * @param {Table} table
 */
export const whatWouldDetermine = ({ shuffle }) => (keepsOrder(shuffle) ? "enemy_order and draw_order" : "a seed");

/**
 * Such as "4♥ + joker = 8 takes 7♥".
 * @param {Table} table where the move is made
 * @param {Move} move
 */
export function describeMove({ rules, shuffle, hand }, move) {
  if ("discard" in move) {
    const nothing = hand.length ? "discard nothing" : "draw";
    return move.discard.length ? `discard ${labels(asHeld(move.discard, hand))}` : nothing;
  }
  const cards = asHeld(move.cards, hand);
  const target = cardLabel(move.target);
  if (move.action === "retreat") {
    return `retreat: lose ${labels(cards)} and ${target}`;
  }
  if (move.action === "sacrifice") {
    return `sacrifice ${labels(cards)} to bury ${target}`;
  }
  if (cards.length === 1 && !isJoker(cards[0])) {
    return `${labels(cards)} takes ${target}`;
  }
  const total = cards.reduce((sum, card) => sum + (valueOf(card) || jokerValue(rules, hand, cards, move.target)), 0);
  if (!keepsOrder(shuffle)) {
    cards.sort((one, other) => valueOf(other) - valueOf(one));
  }
  return `${cards.map(cardLabel).join(" + ")} = ${total} takes ${target}`;
}
