// Making a table: from a seed or stacked piles, or from a game in mid-play.

import { InputError } from "../errors.js";
import { ENEMIES, HAND_SIZE, ROW_SIZE, inOrder, isFace, isStarter, listed, without } from "./cards.js";
import { enemiesOf } from "./play.js";
import { packOf, startersOf } from "./rules.js";
import { ENEMY_PILE, STARTER_PILE, hasOneStream, keepsOrder, openingPiles, shuffled } from "./shuffle.js";

const FEWEST_NUMBERS = 300;

/**
 * A game at its first discard phase. The orders give the piles before set-up.
 * @param {Recipe} recipe
 * @param {Cards} [enemyOrder]
 * @param {Cards} [drawOrder]
 * @returns {Table}
 */
export function newTable({ rules, shuffle, seed, random }, enemyOrder, drawOrder) {
  requireRecipe({ rules, shuffle, seed, random }, Boolean(enemyOrder && drawOrder));
  requireOrder(ENEMIES, enemyOrder, "enemy_order");
  requireOrder(startersOf(rules), drawOrder, "draw_order");
  const dealt = seed === null ? [] : openingPiles(seed, rules, shuffle);
  const deck = enemyOrder ?? dealt.at(0);
  const starters = drawOrder ?? dealt.at(1);
  if (!deck) {
    throw new InputError("the opening row is unknown: give a seed, an enemy_order, or the row as it lies");
  }
  const hand = rules["opening-hand"] === "yes" ? starters?.slice(0, HAND_SIZE) : [];
  if (!hand) {
    throw new InputError("the opening hand is unknown: give a seed, a draw_order, or the row and hand");
  }
  const { row, buried } = openingRow(deck, rules);
  return {
    rules,
    shuffle,
    seed,
    random,
    randomUsed: numbersForSetUp(rules, shuffle),
    reshuffles: 0,
    phase: "discard",
    row,
    buried,
    enemy: deck.slice(row.length + buried.length),
    isEnemyKnown: true,
    discard: [],
    lost: [],
    hand: keepsOrder(shuffle) ? hand : inOrder(hand),
    draw: without(starters ?? startersOf(rules), hand),
    isDrawKnown: Boolean(starters),
  };
}

/**
 * The row that the first enemies dealt make, and the faces put under the deck.
 * @param {Cards} deck
 * @param {Rules} rules
 */
export function openingRow(deck, rules) {
  const row = [];
  const buried = [];
  const facesRefused = { "no-faces": deck.length, "replace-once": ROW_SIZE }[rules["opening-row"]] ?? 0;
  for (let place = 0; place < deck.length && row.length < ROW_SIZE; place++) {
    if (isFace(deck[place]) && place < facesRefused) {
      buried.push(deck[place]);
    } else {
      row.unshift(deck[place]);
    }
  }
  return { row, buried };
}

/**
 * A table that has each card of the pack once, checked. Under `keys`, its seed fixes any order left open.
 * @param {Omit<Table, "randomUsed">} given
 * @param {number} [randomUsed]
 * @returns {Table}
 */
export function tableAt(given, randomUsed) {
  const table = { ...given, hand: keepsOrder(given.shuffle) ? given.hand : inOrder(given.hand), randomUsed: 0 };
  requirePossible(table);
  if (!table.isEnemyKnown) {
    [table.enemy, table.isEnemyKnown] = ordered(table, "enemy", ENEMY_PILE);
  }
  if (!table.isDrawKnown) {
    [table.draw, table.isDrawKnown] = ordered(table, "draw", STARTER_PILE + table.reshuffles);
  }
  requireRecipe(table, table.isEnemyKnown && table.isDrawKnown);
  return { ...table, randomUsed: numbersUsed(table, randomUsed) };
}

/**
 * @param {Table} table
 * @param {"enemy" | "draw"} name
 * @param {number} pile
 * @returns {[Cards, boolean]}
 */
function ordered({ shuffle, seed, ...piles }, name, pile) {
  const cards = inOrder(piles[name]);
  if (!keepsOrder(shuffle)) {
    return seed === null ? [cards, false] : [shuffled(cards, seed, pile), true];
  }
  if (seed === null || cards.length <= 1) {
    return [cards, cards.length <= 1];
  }
  throw new InputError(`under ${shuffle.generator}, a seed cannot order the piles of a table: give ${name}_order`);
}

/** @param {Table} table */
function requirePossible(table) {
  const { row, hand, draw, discard, lost } = table;
  const starters = enemiesOf(table).filter(isStarter);
  // The action that loses a face ends the game before the row is refilled.
  const isRowShort = row.length < Math.min(ROW_SIZE, enemiesOf(table).length) && !lost.some(isFace);
  const isHandShort = table.phase === "capture" && hand.length < HAND_SIZE && draw.length + discard.length > 0;
  const fault =
    (hand.length > HAND_SIZE && `the hand has ${hand.length} cards: it holds at most ${HAND_SIZE}`) ||
    (row.length > ROW_SIZE && `the row has ${row.length} cards: it holds at most ${ROW_SIZE}`) ||
    (starters.length && `${listed(starters)} among the enemies: 2s, 3s, 4s and jokers are the player's starters`) ||
    (isRowShort && `the row has only ${row.length} cards while enemies are waiting: refill it to four`) ||
    (isHandShort && `the hand has only ${hand.length} cards at a capture phase, with cards left to draw`);
  if (fault) {
    throw new InputError(fault);
  }
}

/**
 * @param {Recipe} recipe
 * @param {boolean} hasOrders
 */
function requireRecipe({ shuffle, random }, hasOrders) {
  if (shuffle.generator !== "listed") {
    if (random) {
      throw new InputError(`random is for the shuffle listed, and this game's is ${shuffle.generator}`);
    }
  } else if (!hasOrders || !random) {
    throw new InputError("the shuffle listed deals nothing from a seed: give enemy_order, draw_order and random");
  } else if (random.length < FEWEST_NUMBERS) {
    throw new InputError(`random has too few numbers, ${random.length}: give at least ${FEWEST_NUMBERS}`);
  }
}

/**
 * @param {Cards} cards
 * @param {Cards | undefined} order
 * @param {string} name
 */
function requireOrder(cards, order = cards, name) {
  const strangers = without(order, cards);
  const missing = without(cards, order);
  if (strangers.length) {
    throw new InputError(`${name} has ${listed(strangers)}, not of that pile`);
  }
  if (missing.length) {
    throw new InputError(`${name} is missing ${listed(missing)}: it needs all ${cards.length} cards`);
  }
}

/**
 * @param {Rules} rules
 * @param {Shuffle} shuffle
 */
const numbersForSetUp = (rules, shuffle) =>
  shuffle.generator === "mulberry32" && hasOneStream(shuffle) ? packOf(rules).length - 2 : 0;

/**
 * @param {Table} table
 * @param {number} [stated]
 */
function numbersUsed(table, stated) {
  const { rules, shuffle, seed, random, hand, draw } = table;
  if (!hasOneStream(shuffle)) {
    if (!stated || shuffle.generator === "mulberry32") {
      return 0;
    }
    throw new InputError(
      `random_used is for the shuffles mulberry32 and listed, and this game's is ${shuffle.generator}`,
    );
  }
  // A captured enemy gets to the hand or the draw pile only by a reshuffle. A game's own numbers may start anywhere.
  const hasReshuffled = table.reshuffles || (!random && ![...hand, ...draw].every(isStarter));
  if (stated === undefined && hasReshuffled && (seed !== null || random)) {
    throw new InputError("random_used is missing: after a reshuffle, say how many random numbers have been used");
  }
  const used = stated ?? numbersForSetUp(rules, shuffle);
  // A reshuffle takes fewer numbers than it has cards, and every card of every reshuffle but the last is drawn.
  const inPlay = without(packOf(rules), table.lost);
  const rounds = enemiesOf(table).length + (inPlay.filter((card) => !isFace(card)).length >> 1);
  const needed = HAND_SIZE * (rounds + 1) - draw.length + inPlay.length;
  if (!random || random.length >= used + needed) {
    return used;
  }
  throw new InputError(
    `random has too few numbers, ${random.length}: after the ${used} used, this game may need ${needed} more`,
  );
}
