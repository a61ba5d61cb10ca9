// Tables, moves and lines as the commands' JSON.

import { asHeld, inOrder } from "../game/cards.js";
import { playRound } from "../game/play.js";
import { rulesText } from "../game/rules.js";
import { hasOneStream, keepsOrder, shuffleText } from "../game/shuffle.js";

/**
 * The object without the keys whose values are undefined, which is how an optional key is left out.
 * @template {object} T
 * @param {T} keys
 */
export function definedOnly(keys) {
  return /** @type {T} */ (Object.fromEntries(Object.entries(keys).filter(([, value]) => value !== undefined)));
}

/** @param {Recipe} recipe */
export const recipeToJson = ({ rules, shuffle }) => ({
  rules: rulesText(rules),
  ...(keepsOrder(shuffle) && { shuffle: shuffleText(shuffle) }),
});

/**
 * Every key needed to read the same table back.
 * @param {Table} table
 * @returns {import("../index.js").TableObject}
 */
export function tableToJson(table) {
  const { shuffle, seed, random, phase, reshuffles } = table;
  return {
    ...recipeToJson(table),
    ...(seed !== null && { seed }),
    phase,
    reshuffles,
    row: [...table.row],
    hand: [...table.hand],
    discard: keepsOrder(shuffle) ? [...table.discard] : inOrder(table.discard),
    lost: inOrder(table.lost),
    [table.isEnemyKnown ? "enemy_order" : "enemy"]: [...table.enemy],
    buried: [...table.buried],
    [table.isDrawKnown ? "draw_order" : "draw"]: [...table.draw],
    ...(hasOneStream(shuffle) && { random_used: table.randomUsed }),
    ...(random && { random: [...random] }),
  };
}

/**
 * Its cards are listed in the hand's order.
 * @param {Move} move
 * @param {Cards} hand
 * @returns {Move}
 */
export const moveToJson = (move, hand) =>
  "discard" in move ? { discard: asHeld(move.discard, hand) } : { ...move, cards: asHeld(move.cards, hand) };

/**
 * A legal line from `table`, with cards in the order in which they leave the hand.
 * @param {Line} line
 * @param {Table} table
 */
export function lineToJson(line, table) {
  return line.map((round) => {
    const { discard, drawn, action, dealt } = round;
    const json = { discard: [...discard], ...(drawn && { drawn: [...drawn] }), ...action, ...(dealt && { dealt }) };
    if (!keepsOrder(table.shuffle)) return json;
    const [before, [atCapture, after]] = [table, playRound(table, round)];
    table = after;
    return { ...json, discard: asHeld(discard, before.hand), ...(action && moveToJson(action, atCapture.hand)) };
  });
}
