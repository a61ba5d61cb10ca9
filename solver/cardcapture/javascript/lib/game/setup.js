// Making a table: from a seed or stacked piles, or from a game in mid-play.

import { InputError, refusal } from "../errors.js";
import { ENEMIES, HAND_SIZE, ROW_SIZE, inOrder, isFace, isStarter, listed, without } from "./cards.js";
import { enemiesOf } from "./play.js";
import { SHARED_OPTIONS, packOf, startersOf } from "./rules.js";
import { ENEMY_PILE, STARTER_PILE, hasOneStream, keepsOrder, openingPiles, shuffleText, shuffled } from "./shuffle.js";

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
    throw new InputError(refusal("row_unknown"));
  }
  const hand = rules["opening-hand"] === "yes" ? starters?.slice(0, HAND_SIZE) : [];
  if (!hand) {
    throw new InputError(refusal("hand_unknown"));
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
  throw new InputError(refusal("order_unknown", { generator: shuffle.generator, key: `${name}_order` }));
}

/** @param {Table} table */
function requirePossible(table) {
  const { row, hand, draw, discard, lost } = table;
  if (hand.length > HAND_SIZE) {
    throw new InputError(refusal("long_hand", { count: hand.length, most: HAND_SIZE }));
  }
  if (row.length > ROW_SIZE) {
    throw new InputError(refusal("long_row", { count: row.length, most: ROW_SIZE }));
  }
  const starters = enemiesOf(table).filter(isStarter);
  if (starters.length) {
    throw new InputError(refusal("starter_as_enemy", { cards: listed(starters) }));
  }
  // The action that loses a face ends the game before the row is refilled.
  if (row.length < Math.min(ROW_SIZE, enemiesOf(table).length) && !lost.some(isFace)) {
    throw new InputError(refusal("short_row", { count: row.length }));
  }
  if (table.phase === "capture" && hand.length < HAND_SIZE && draw.length + discard.length > 0) {
    throw new InputError(refusal("short_hand", { count: hand.length }));
  }
}

/**
 * @param {Recipe} recipe
 * @param {boolean} hasOrders
 */
function requireRecipe({ shuffle, random }, hasOrders) {
  if (shuffle.generator !== "listed") {
    if (random) {
      throw new InputError(refusal("needless_random", { shuffle: shuffleText(shuffle) }));
    }
  } else if (!hasOrders || !random) {
    throw new InputError(refusal("listed_deals_nothing", { keys: "enemy_order, draw_order, random" }));
  } else if (random.length < SHARED_OPTIONS.fewest_numbers) {
    throw new InputError(refusal("few_numbers", { count: random.length, fewest: SHARED_OPTIONS.fewest_numbers }));
  }
}

/**
 * @param {Cards} cards
 * @param {Cards | undefined} order
 * @param {string} name
 */
function requireOrder(cards, order, name) {
  if (!order) {
    return;
  }
  const strangers = without(order, cards);
  const missing = without(cards, order);
  if (strangers.length) {
    throw new InputError(refusal("stranger_in_order", { key: name, cards: listed(strangers) }));
  }
  if (missing.length) {
    throw new InputError(refusal("short_order", { key: name, cards: listed(missing), count: cards.length }));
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
    throw new InputError(refusal("needless_random_used", { shuffle: shuffleText(shuffle) }));
  }
  // A captured enemy gets to the hand or the draw pile only by a reshuffle. A game's own numbers may start anywhere.
  const hasReshuffled = table.reshuffles || (!random && ![...hand, ...draw].every(isStarter));
  if (stated === undefined && hasReshuffled && (seed !== null || random)) {
    throw new InputError(refusal("no_random_used"));
  }
  const used = stated ?? numbersForSetUp(rules, shuffle);
  // A reshuffle takes fewer numbers than it has cards, and every card of every reshuffle but the last is drawn.
  const inPlay = without(packOf(rules), table.lost);
  const rounds = enemiesOf(table).length + (inPlay.filter((card) => !isFace(card)).length >> 1);
  const needed = HAND_SIZE * (rounds + 1) - draw.length + inPlay.length;
  if (!random || random.length >= used + needed) {
    return used;
  }
  throw new InputError(refusal("few_numbers_left", { count: random.length, used, needed }));
}
