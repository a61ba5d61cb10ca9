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
import { cardLabel, inWords, labels, rankLabel } from "./words.js";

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
export const scopeOfProof = (knowsOrders) => (knowsOrders ? "even with every shuffle known" : "however the cards fall");

/** Why a game that is lost, or proved unwinnable, cannot be won. Give a view if the proof did not use the orders. @param {Table} table @returns {Cause} */
export function causeOf(table) {
  const text = `Only a search shows it: every line of play was tried, and none wins, ${scopeOfProof(isDetermined(table))}.`;
  return evidentCause(table) ?? { kind: "search", cards: [], text };
}

/** The cause of a loss that the table shows with no search, if there is one. It uses no order. @param {Table} table @returns {Cause | null} */
export function evidentCause(table) {
  const faces = inOrder(table.lost.filter(isFace));
  if (faces.length) {
    return {
      kind: "face-lost",
      cards: faces,
      text: `${labels(faces)} ${faces.length === 1 ? "is" : "are"} lost, and losing a face loses the game.`,
    };
  }
  if (outcomeOf(table) === "lost") return noActionCause(table);
  const suits = lostSuits(table);
  if (suits.length)
    return {
      kind: "suit",
      cards: facesOf(suits),
      text: suits.map((each) => suitSentence(each, table.rules)).join(" "),
    };
  return table.phase === "capture" && table.row.length ? noWayOutCause(table) : null;
}

/** The suits that are beyond saving at a table, or after a move from it, whatever turns up. @param {Table} table @param {Move} move */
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
 * @type {(rules: Rules, owned: Cards, jokers: Cards, enemies: Cards) => LostSuit | null}
 */
function lostSuit(rules, owned, jokers, enemies) {
  /** @type {Card[]} */
  const gains = [];
  for (let faces = enemies.filter(isFace); faces.length; faces = without(faces, gains)) {
    const strength = strengthOf(rules, inOrder([...owned, ...gains]), jokers, faces[0]);
    const taken = without(enemies, gains).filter((card) => valueOf(card) <= strength);
    if (taken.length === 0) return { suit: suitOf(faces[0]), faces, owned, jokers: jokers.length, gains, strength };
    gains.push(...taken);
  }
  return null;
}

/** What the best hand is worth, or at least 14. @type {(rules: Rules, cards: Cards, jokers: Cards, target: Card) => number} */
function strengthOf(rules, cards, jokers, target) {
  const useful = [...cards.slice(-HAND_SIZE), ...jokers];
  /** @param {Cards} hand */
  const worth = (hand) =>
    hand.reduce((total, card) => total + (valueOf(card) || jokerValue(rules, hand, hand, target)), 0);
  return Math.max(...combinations(useful, Math.min(HAND_SIZE, useful.length)).map(worth));
}

/** @param {LostSuit} lost @param {Rules} rules */
function suitSentence({ suit, faces, owned, jokers, gains, strength }, rules) {
  const [name, never] = [SUIT_NAMES[suit], `so ${labels(faces)} can never be captured.`];
  if (owned.length === 0) return `You have no ${name} left${jokers ? " for a joker to copy" : ""}, ${never}`;
  const yours = owned.length === 1 ? `${name.slice(0, -1)} is` : `${name} are`;
  let facts = `You have ${["no joker", "one joker", "both jokers"][jokers]} and your only ${yours} the ${inWords(owned.map(rankLabel))}`;
  if (jokers && rules.joker === "low-only" && !isStarter(owned[0])) facts += ", which a joker cannot copy";
  if (gains.length) return `${facts}. Even after taking ${labels(gains)} they make at most ${strength}, ${never}`;
  return strength > valueOf(owned[owned.length - 1])
    ? `${facts}. Together they make ${strength}, ${never}`
    : `${facts}, ${never}`;
}

/** @param {Table} table @returns {Cause} */
function noActionCause({ rules, row, hand }) {
  if (hand.length === 0)
    return { kind: "no-action", cards: [], text: "You have no cards left, so no action is possible." };
  const [hasRetreats, front] = [rules.retreat !== "no", row.slice(-1).filter(isFace)];
  const cards = hasRetreats && front.length ? front : inOrder(hand.filter(isFace));
  const retreat = hasRetreats
    ? `a retreat would lose ${inWords(cards.map(cardLabel), "or")}`
    : "these rules have no retreats";
  const text = `Your hand (${labels(inOrder(hand))}) can capture nothing, ${retreat}, and a sacrifice needs two cards that are not faces.`;
  return { kind: "no-action", cards, text };
}

/** The cause at a capture phase whose every action gives up a suit. @param {Table} table @returns {Cause | null} */
function noWayOutCause(table) {
  const suits = [];
  for (const move of movesOf(table)) {
    const lost = lostSuits(table, move);
    if (lost.length === 0) return null;
    suits.push(...lost);
  }
  const names = inWords([...new Set(suits.map(({ suit }) => SUIT_NAMES[suit]))].sort(), "or");
  const text = `You have no capture, and every choice in this round gives up a suit: it leaves your ${names} too weak ever to capture their faces.`;
  return { kind: "search", cards: facesOf(suits), text };
}

/** @param {Cards} cards @param {string} suit */
const ofSuit = (cards, suit) => inOrder(cards.filter((card) => suitOf(card) === suit));
/** @param {LostSuit[]} suits */
const facesOf = (suits) => inOrder([...new Set(suits.flatMap(({ faces }) => faces))]);
