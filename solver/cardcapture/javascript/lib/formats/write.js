// Tables, moves and lines as the commands' JSON.

import { asHeld, inOrder } from "../game/cards.js";
import { beginRound, endRound } from "../game/play.js";
import { rulesText } from "../game/rules.js";
import { hasOneStream, keepsOrder, shuffleText } from "../game/shuffle.js";

/**
 * The object without the keys whose values are undefined, which is how an optional key is left out.
 * @template {object} T
 * @param {T} keys
 */
export function definedOnly(keys) {
  const defined = /** @type {T} */ ({});
  for (const key in keys) {
    if (keys[key] !== undefined) {
      defined[key] = keys[key];
    }
  }
  return defined;
}

/** @param {Recipe} recipe */
export const recipeToJson = ({ rules, shuffle }) =>
  definedOnly({ rules: rulesText(rules), shuffle: keepsOrder(shuffle) ? shuffleText(shuffle) : undefined });

/**
 * Every key needed to read the same table back.
 * @param {Table} table
 * @returns {import("../index.js").TableObject}
 */
export function tableToJson(table) {
  const { shuffle, seed, random, phase, reshuffles } = table;
  return definedOnly({
    ...recipeToJson(table),
    seed: seed ?? undefined,
    phase,
    reshuffles,
    row: [...table.row],
    hand: [...table.hand],
    discard: keepsOrder(shuffle) ? [...table.discard] : inOrder(table.discard),
    lost: inOrder(table.lost),
    [table.isEnemyKnown ? "enemy_order" : "enemy"]: [...table.enemy],
    buried: [...table.buried],
    [table.isDrawKnown ? "draw_order" : "draw"]: [...table.draw],
    random_used: hasOneStream(shuffle) ? table.randomUsed : undefined,
    random: random?.slice(),
  });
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
 * A legal line from `start`, with cards in the order in which they leave the hand.
 * @param {Line} line
 * @param {Table} start
 */
export function lineToJson(line, start) {
  const table = { ...start };
  return line.map((round) => {
    const { discard, drawn, action, dealt } = round;
    const json = definedOnly({ discard: [...discard], drawn: drawn?.slice(), ...action, dealt });
    if (keepsOrder(table.shuffle)) {
      json.discard = asHeld(discard, table.hand);
      beginRound(table, round);
      if (action) {
        json.cards = asHeld(action.cards, table.hand);
      }
      endRound(table, round);
    }
    return json;
  });
}
