// Making a move by picking cards and pressing an action, as a game and a puzzle both do.

import { KINDS, inOrder, legalActions, whyIllegal, without } from "../../../lib/core.js";
import { button, classes } from "../dom.js";
import { isSame } from "../state/log.js";
import { say } from "../views/felt.js";
import { capitalised, withSigns } from "../words.js";

const ACTION_KEYS = { capture: "C", retreat: "T", sacrifice: "S" };

/** @param {Table} table */
export const pickableAt = ({ phase, row, hand }) => (phase === "capture" ? [...row, ...hand] : hand);

/**
 * The cards picked, once this one is picked too, or put back.
 * @param {Draft} draft
 * @param {Card} card
 * @param {Table} table
 * @returns {Draft}
 */
export function toggled({ cards = [], target = null }, card, table) {
  if (table.row.includes(card)) {
    return { cards, target: card === target ? null : card, hinted: null };
  }
  const picked = cards.includes(card) ? without(cards, [card]) : [...cards, card];
  return { cards: picked, target, hinted: null };
}

/**
 * The draft with just this move's cards picked.
 * @param {Move} move
 * @returns {Draft}
 */
export function picksOf(move) {
  if ("discard" in move) {
    return { cards: move.discard, target: null, hinted: null };
  }
  return { cards: move.cards, target: move.target, hinted: move.action };
}

/**
 * The legal move that the cards picked make, if any. A capture comes before a sacrifice of the same cards.
 * @param {Table} table
 * @param {Draft} draft
 * @returns {Move | undefined}
 */
export function pickedMove(table, { cards = [], target, hinted }) {
  if (table.phase === "discard") {
    return cards.length > 0 ? { discard: cards } : undefined;
  }
  return actionsWith(table, cards).find((move) => move.target === target && move.action === (hinted ?? move.action));
}

/**
 * @param {Table} table
 * @param {Cards} cards
 */
const actionsWith = (table, cards) => legalActions(table).filter((move) => isSame(inOrder(move.cards), inOrder(cards)));

/**
 * A button for each kind of action. It plays the cards picked, or says why they cannot be played.
 * @param {Table | null} table null while no move can be made
 * @param {Draft} draft
 * @param {(move: Action) => void} onMove
 */
export const actionButtons = (table, { cards = [], target: picked, hinted }, onMove) =>
  KINDS.map((action) => {
    const label = capitalised(action);
    const key = ACTION_KEYS[action];
    if (table?.phase !== "capture") {
      return button(label, null, { key, disabled: true });
    }
    const fits = actionsWith(table, cards).filter((move) => move.action === action);
    // An enemy need not be picked where only one can be meant.
    const onlyTarget = fits.length === 1 ? fits[0].target : null;
    const target = picked ?? (action === "retreat" ? table.row.at(-1) : onlyTarget);
    const legal = fits.find((move) => move.target === target);
    const act = () => (legal ? onMove(legal) : say({ text: refusalOf(table, action, target, cards), tone: "bad" }));
    return button(label, act, { key, class: classes(legal && (hinted ?? action) === action && "primary") });
  });

/**
 * @param {Table} table
 * @param {Kind} action
 * @param {Card | null | undefined} target
 * @param {Cards} cards
 */
function refusalOf(table, action, target, cards) {
  if (!cards.length) {
    return "pick the cards from your hand first";
  }
  if (!target) {
    return "pick an enemy in the row first";
  }
  return withSigns(`not allowed: ${whyIllegal(table, { action, target, cards })}`);
}
