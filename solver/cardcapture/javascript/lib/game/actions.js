// Which actions the rules allow, and why not the others.

import { refusal } from "../errors.js";
import {
  SUIT_NAMES,
  combinations,
  inOrder,
  isFace,
  isJoker,
  isStarter,
  listed,
  repeated,
  subsets,
  suitOf,
  valueOf,
} from "./cards.js";

/** @type {Kind[]} */
export const KINDS = ["capture", "retreat", "sacrifice"];

/**
 * What each joker is worth in a capture: 0 if it has nothing to copy.
 * @param {Rules} rules
 * @param {Cards} hand
 * @param {Cards} played
 * @param {Card} target
 * @returns {number}
 */
export function jokerValue(rules, hand, played, target) {
  const suited = (rules.joker === "in-hand" ? hand : played).filter((card) => suitOf(card) === suitOf(target));
  return Math.max(0, ...(rules.joker === "low-only" ? suited.filter(isStarter) : suited).map(valueOf));
}

/** @param {Action} action */
export const facesLost = ({ action, target, cards }) =>
  action === "capture" ? [] : (action === "retreat" ? [...cards, target] : cards).filter(isFace);

/**
 * The reason that the action is forbidden, or null.
 * @param {Table} table
 * @param {Action} action
 */
export function whyIllegal(table, action) {
  return whyImpossible(table, action) ?? whyLost(action);
}

/** @param {Action} action */
export function whyLost(action) {
  const [face] = facesLost(action);
  return face ? refusal("loses_face", { kind: action.action, face }) : null;
}

/**
 * As `whyIllegal`, but an action may lose a face, as the last of a real game does.
 * @param {Table} table
 * @param {Action} action
 */
export function whyImpossible(table, { action, target, cards }) {
  const { row, hand } = table;
  const notHeld = whyNotHeld(cards, hand, "not_held");
  if (notHeld) {
    return notHeld;
  }
  if (!row.includes(target)) {
    return refusal("not_in_row", { target, row: listed(row) });
  }
  if (action === "capture") {
    return whyNoCapture(table, cards, target);
  }
  if (action === "sacrifice") {
    return cards.length === 2 ? null : refusal("sacrifice_size", { count: cards.length });
  }
  if (cards.length !== 1) {
    return refusal("retreat_size", { count: cards.length });
  }
  if (target !== row.at(-1)) {
    return refusal("retreat_target", { first: row.at(-1), target });
  }
  if (table.rules.retreat === "no") {
    return refusal("no_retreats");
  }
  const [capture] = table.rules.retreat === "last-resort" ? captures(table) : [];
  return capture ? refusal("last_resort", { cards: listed(capture.cards), target: capture.target }) : null;
}

/**
 * @param {Cards} cards
 * @param {Cards} hand
 * @param {"not_held" | "discard_not_held"} sentence
 */
export function whyNotHeld(cards, hand, sentence) {
  const card = cards.find((each) => !hand.includes(each));
  if (card) {
    return refusal(sentence, { card, hand: listed(inOrder(hand)) });
  }
  return cards.length > 1 && repeated(cards).length ? refusal("named_twice", { cards: listed(cards) }) : null;
}

/**
 * Captures, then retreats, then sacrifices; each from position 1 leftwards.
 * @param {Table} table
 */
export function legalActions(table) {
  const targets = [...table.row].reverse();
  const hand = inOrder(table.hand);
  const others = [
    ...actions("retreat", targets.slice(0, 1), () => combinations(hand, 1)),
    ...actions("sacrifice", targets, () => combinations(hand, 2)),
  ];
  return [...captures(table), ...others.filter((action) => !whyIllegal(table, action))];
}

/**
 * @param {Kind} action
 * @param {Cards} targets
 * @param {(target: Card) => Card[][]} payments
 * @returns {Action[]}
 */
const actions = (action, targets, payments) =>
  targets.flatMap((target) => payments(target).map((cards) => ({ action, target, cards })));

/** @param {Table} table */
function captures(table) {
  return actions("capture", [...table.row].reverse(), (target) => {
    const useful = inOrder(table.hand).filter((card) => isJoker(card) || suitOf(card) === suitOf(target));
    // Most are too weak, and wording the refusal of each would take most of the time.
    const strong = subsets(useful).filter((cards) => strength(table, cards, target) >= valueOf(target));
    return strong.filter((cards) => !whyNoCapture(table, cards, target));
  });
}

/**
 * @param {Table} table
 * @param {Cards} played
 * @param {Card} target
 */
function whyNoCapture(table, played, target) {
  if (played.length === 0) {
    return refusal("empty_capture");
  }
  const suit = SUIT_NAMES[suitOf(target)];
  for (const card of played) {
    if (!isJoker(card) && suitOf(card) !== suitOf(target)) {
      return refusal("wrong_suit", { card, target, suit });
    }
    if (isJoker(card) && !jokerValue(table.rules, table.hand, played, target)) {
      return refusal(/** @type {"joker_played"} */ (`joker_${table.rules.joker}`), { card, suit });
    }
  }
  const total = strength(table, played, target);
  const needed = valueOf(target);
  return total < needed ? refusal("too_weak", { cards: listed(played), total, target, needed }) : null;
}

/**
 * What jokers and cards of the target's suit are worth together.
 * @param {Table} table
 * @param {Cards} played
 * @param {Card} target
 */
const strength = ({ rules, hand }, played, target) =>
  played.reduce((total, card) => total + (valueOf(card) || jokerValue(rules, hand, played, target)), 0);
