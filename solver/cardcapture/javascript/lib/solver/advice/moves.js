// Small facts about moves and tables that advice needs.

import { IllegalMoveError, inOrder, outcomeOf, playMove, quoted, readingsOf, whyImpossible } from "../../core.js";

/** A move as a line words it, and as we word it for players. */
const WORDINGS = [
  /^(?:draw|discard nothing)(?<discard>)$/,
  /^discard (?<discard>.+)$/,
  /^(?<action>capture|retreat|sacrifice) (?<target>\S+) with (?<cards>.+)$/,
  /^(?<cards>[^=]+) (?:= \d+ )?takes (?<target>\S+)$/,
  /^(?<action>retreat):? lose (?<cards>\S+) and (?<target>\S+)$/,
  /^(?<action>sacrifice) (?<cards>.+) to bury (?<target>\S+)$/,
];
const LONGEST_WORDING = 100;

/** @param {Move} move */
export const cardsIn = (move) => ("discard" in move ? move.discard : move.cards);

/**
 * The cards that a move loses for good, but for a retreat's target.
 * @param {Move} move
 */
export const givenUp = (move) => ("discard" in move || move.action === "capture" ? [] : move.cards);

/** @param {Table} table */
export const ownedCards = ({ hand, draw, discard }) => [...hand, ...draw, ...discard];

/** @param {Move} move */
const nameOf = (move) => `${"discard" in move ? "discard" : move.action + move.target} ${inOrder(cardsIn(move))}`;

/**
 * However each lists its cards.
 * @param {Move | null} one
 * @param {Move} other
 */
export const isSameMove = (one, other) => one !== null && nameOf(one) === nameOf(other);

/**
 * The move that a caller asks about. A learner may well ask about an action that loses a face, so that is not refused.
 * @param {Table} table
 * @param {unknown} given a move, or its text
 * @returns {Move}
 */
export function possibleMove(table, given) {
  const { discard, action, target, cards } = Object(typeof given === "string" ? keysIn(given) : given);
  if ((discard === undefined) === (action === undefined)) {
    throw new IllegalMoveError(
      `${quoted(given)} is not one move: write such as 'discard 3D' or 'capture 5H with 3H 4H'`,
    );
  }
  // A joker with no number is whichever one the hand holds.
  const moves = readingsOf({ discard, action, target, cards }).map(
    (round) => round.action ?? { discard: round.discard },
  );
  const isHeld = (/** @type {Move} */ each) => cardsIn(each).every((card) => table.hand.includes(card));
  const move = moves.find(isHeld) ?? moves[0];
  const isDue = !outcomeOf(table) && "discard" in move === (table.phase === "discard");
  if (!isDue || !isHeld(move) || ("action" in move && whyImpossible(table, move))) {
    playMove(table, move); // it throws, with the reason
  }
  return move;
}

/** @param {string} text */
function keysIn(text) {
  const plain = text
    .slice(0, LONGEST_WORDING)
    .toLowerCase()
    .replace(/[\s+]+/g, " ")
    .trim();
  const keys = WORDINGS.map((wording) => wording.exec(plain)?.groups).find(Boolean);
  return keys?.target ? { action: "capture", ...keys } : keys;
}
