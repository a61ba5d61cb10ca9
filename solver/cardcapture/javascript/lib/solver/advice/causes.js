// Why a game is lost, in sentences that a player can check against the cards. See api/advice/causes.py.

import {
  HAND_SIZE,
  SUITS,
  SUIT_NAMES,
  combinations,
  enemiesOf,
  inOrder,
  isDetermined,
  isFace,
  isStarter,
  jokerValue,
  movesOf,
  outcomeOf,
  suitOf,
  valueOf,
  without,
} from "../../core.js";
import { givenUp, ownedCards } from "./moves.js";
import { SENTENCES, cardLabel, inWords, labels, rankLabel, say } from "./words.js";

/** @typedef {{ kind: "face-lost" | "no-action" | "suit" | "search", cards: Cards, text: string }} Cause */
/**
 * @typedef {object} LostSuit A suit with faces that no hand can ever capture.
 * @property {string} suit
 * @property {Cards} faces
 * @property {Cards} owned the player's cards of the suit
 * @property {number} jokers
 * @property {Cards} gains the enemies of the suit that could still be captured
 * @property {number} strength the most that a capture in the suit could ever be worth
 */

/** @param {boolean} knowsOrders */
export const scopeOfProof = (knowsOrders) => say(knowsOrders ? "with_orders" : "without_orders");

/**
 * Why a game that is lost, or proved unwinnable, cannot be won. Give a view if the proof did not use the orders.
 * @param {Table} table
 * @returns {Cause}
 */
export function causeOf(table) {
  const text = say("searched", { scope: scopeOfProof(isDetermined(table)) });
  return evidentCause(table) ?? { kind: "search", cards: [], text };
}

/**
 * The cause of a loss that the table shows with no search, if there is one. It uses no order.
 * @param {Table} table
 * @returns {Cause | null}
 */
export function evidentCause(table) {
  const faces = inOrder(table.lost.filter(isFace));
  if (faces.length) {
    const text = say("face_lost", { faces: labels(faces), verb: faces.length === 1 ? "is" : "are" });
    return { kind: "face-lost", cards: faces, text };
  }
  if (outcomeOf(table) === "lost") {
    return noActionCause(table);
  }
  const suits = lostSuits(table);
  if (suits.length) {
    return {
      kind: "suit",
      cards: facesOf(suits),
      text: suits.map((each) => suitSentence(each, table.rules)).join(" "),
    };
  }
  return table.phase === "capture" && table.row.length ? noWayOutCause(table) : null;
}

/**
 * The suits that are beyond saving at a table, or after a move from it, whatever turns up.
 * @param {Table} table
 * @param {Move} move
 */
export function lostSuits(table, move = { discard: [] }) {
  // A discard or a capture changes nothing here: the test already counts every card that is owned or can be captured.
  const owned = without(ownedCards(table), givenUp(move));
  const enemies = without(enemiesOf(table), "action" in move && move.action === "retreat" ? [move.target] : []);
  return [...SUITS].flatMap(
    (suit) => lostSuit(table.rules, ofSuit(owned, suit), ofSuit(owned, ""), ofSuit(enemies, suit)) ?? [],
  );
}

/**
 * Suppose that the player could pick any hand from their cards, and capture whatever it beats, again and again.
 * Real play can do no better, so a face that this leaves uncaptured can never be captured.
 * @param {Rules} rules
 * @param {Cards} owned
 * @param {Cards} jokers
 * @param {Cards} enemies
 * @returns {LostSuit | null}
 */
function lostSuit(rules, owned, jokers, enemies) {
  /** @type {Card[]} */
  const gains = [];
  for (let faces = enemies.filter(isFace); faces.length; faces = without(faces, gains)) {
    const strength = strengthOf(rules, inOrder([...owned, ...gains]), jokers, faces[0]);
    const taken = without(enemies, gains).filter((card) => valueOf(card) <= strength);
    if (taken.length === 0) {
      return { suit: suitOf(faces[0]), faces, owned, jokers: jokers.length, gains, strength };
    }
    gains.push(...taken);
  }
  return null;
}

/**
 * What the best hand is worth, or at least 14.
 * @param {Rules} rules
 * @param {Cards} cards
 * @param {Cards} jokers
 * @param {Card} target
 * @returns {number}
 */
function strengthOf(rules, cards, jokers, target) {
  const useful = [...cards.slice(-HAND_SIZE), ...jokers];
  /** @param {Cards} hand */
  const worth = (hand) =>
    hand.reduce((total, card) => total + (valueOf(card) || jokerValue(rules, hand, hand, target)), 0);
  return Math.max(...combinations(useful, Math.min(HAND_SIZE, useful.length)).map(worth));
}

/**
 * @param {LostSuit} lost
 * @param {Rules} rules
 */
function suitSentence({ suit, faces, owned, jokers, gains, strength }, rules) {
  const name = SUIT_NAMES[suit];
  if (owned.length === 0) {
    const facts = say("suit_empty", { suit: name }) + (jokers ? say("nothing_to_copy") : "");
    return say("suit_lost", { facts, faces: labels(faces) });
  }
  const cards = owned.length === 1 ? `${name.slice(0, -1)} is` : `${name} are`;
  let facts = say("suit_weak", { jokers: SENTENCES.jokers_owned[jokers], cards, ranks: inWords(owned.map(rankLabel)) });
  if (jokers && rules.joker === "low-only" && !isStarter(owned[0])) {
    facts += say("cannot_copy");
  }
  if (gains.length) {
    facts += say("even_after", { gains: labels(gains), strength });
  } else if (strength > valueOf(owned[owned.length - 1])) {
    facts += say("together", { strength });
  }
  return say("suit_lost", { facts, faces: labels(faces) });
}

/**
 * @param {Table} table
 * @returns {Cause}
 */
function noActionCause({ rules, row, hand }) {
  if (hand.length === 0) {
    return { kind: "no-action", cards: [], text: say("no_cards") };
  }
  const hasRetreats = rules.retreat !== "no";
  const front = row.slice(-1).filter(isFace);
  const cards = hasRetreats && front.length ? front : inOrder(hand.filter(isFace));
  const retreat = say(hasRetreats ? "retreat_loses" : "no_retreats", { faces: inWords(cards.map(cardLabel), "or") });
  const text = say("no_action", { hand: labels(inOrder(hand)), retreat });
  return { kind: "no-action", cards, text };
}

/**
 * The cause at a capture phase whose every action gives up a suit.
 * @param {Table} table
 * @returns {Cause | null}
 */
function noWayOutCause(table) {
  const suits = [];
  for (const move of movesOf(table)) {
    const lost = lostSuits(table, move);
    if (lost.length === 0) {
      return null;
    }
    suits.push(...lost);
  }
  const names = inWords([...new Set(suits.map(({ suit }) => SUIT_NAMES[suit]))].sort(), "or");
  return { kind: "search", cards: facesOf(suits), text: say("no_way_out", { suits: names }) };
}

/**
 * @param {Cards} cards
 * @param {string} suit
 */
const ofSuit = (cards, suit) => inOrder(cards.filter((card) => suitOf(card) === suit));
/** @param {LostSuit[]} suits */
const facesOf = (suits) => inOrder([...new Set(suits.flatMap(({ faces }) => faces))]);
