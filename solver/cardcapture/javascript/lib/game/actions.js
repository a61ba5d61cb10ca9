// Which actions the rules allow, and why not the others.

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
  without,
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
  const [face] = facesLost(action);
  const loss = face ? `this ${action.action} would lose ${face}, and losing a face loses the game` : null;
  return whyImpossible(table, action) ?? loss;
}

/**
 * The same, but an action may lose a face, as the last of a real game does.
 * @param {Table} table
 * @param {Action} action
 */
export function whyImpossible(table, { action, target, cards }) {
  const { row, hand } = table;
  const notHeld = whyNotHeld(cards, hand);
  if (notHeld) {
    return notHeld;
  }
  if (!row.includes(target)) {
    return `${target} is not in the row (${listed(row)})`;
  }
  if (action === "capture") {
    return whyNoCapture(table, cards, target);
  }
  if (action === "sacrifice") {
    return cards.length === 2 ? null : `a sacrifice gives up exactly two cards, not ${cards.length}`;
  }
  if (cards.length !== 1) {
    return `a retreat gives up exactly one card, not ${cards.length}`;
  }
  if (target !== row.at(-1)) {
    return `a retreat must take position 1, which is ${row.at(-1)}, not ${target}`;
  }
  if (table.rules.retreat === "no") {
    return "these rules have no retreats";
  }
  const [capture] = table.rules.retreat === "last-resort" ? captures(table) : [];
  return capture ? `a retreat is a last resort, and ${listed(capture.cards)} can capture ${capture.target}` : null;
}

/**
 * @param {Cards} cards
 * @param {Cards} hand
 */
export function whyNotHeld(cards, hand) {
  const [stranger] = without(cards, hand);
  if (stranger) {
    return `${stranger} is not in the hand (${listed(inOrder(hand))})`;
  }
  return repeated(cards).length ? `a card is named twice in ${listed(cards)}` : null;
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
    return subsets(useful).filter((cards) => !whyNoCapture(table, cards, target));
  });
}

/**
 * @param {Table} table
 * @param {Cards} played
 * @param {Card} target
 */
function whyNoCapture({ rules, hand }, played, target) {
  if (played.length === 0) {
    return "a capture needs at least one card";
  }
  const suit = SUIT_NAMES[suitOf(target)];
  let total = 0;
  for (const card of played) {
    if (!isJoker(card) && suitOf(card) !== suitOf(target)) {
      return `${card} cannot capture ${target}: only ${suit} and jokers can`;
    }
    const value = valueOf(card) || jokerValue(rules, hand, played, target);
    if (!value) {
      const model = rules.joker === "low-only" ? "a 2, 3 or 4" : "a card";
      const where = rules.joker === "in-hand" ? "in the hand" : "played with it";
      return `${card} has nothing to copy: it needs ${model} of ${suit} ${where}`;
    }
    total += value;
  }
  return total < valueOf(target) ? `${listed(played)} is worth ${total}, and ${target} needs ${valueOf(target)}` : null;
}
