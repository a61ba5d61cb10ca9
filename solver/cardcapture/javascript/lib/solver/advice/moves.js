// Small facts about moves and tables that advice needs.

import { inOrder } from "../../core.js";

/** @param {Move} move */
export const cardsIn = (move) => ("discard" in move ? move.discard : move.cards);

/** The cards that a move loses for good, but for a retreat's target. @param {Move} move */
export const givenUp = (move) => ("discard" in move || move.action === "capture" ? [] : move.cards);

/** @param {Table} table */
export const ownedCards = ({ hand, draw, discard }) => [...hand, ...draw, ...discard];

/** @param {Move} move */
const nameOf = (move) => [...("discard" in move ? [] : [move.action, move.target]), ...inOrder(cardsIn(move))].join();

/** However each lists its cards. @param {Move | null} one @param {Move} other */
export const isSameMove = (one, other) => one !== null && nameOf(one) === nameOf(other);
