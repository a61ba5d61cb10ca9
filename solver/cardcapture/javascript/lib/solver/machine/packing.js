// Between the plain game's objects and the kernels' words and records: see packed_rules/packing.py and game/packed.py.

import { ENEMIES, InputError, KINDS, PACK, hasOneStream, inOrder, numberOf } from "../../core.js";
import { constantsOf, factsOf, newBlock } from "./kernels.js";

/** @import { Block } from "./memory.js" */

/**
 * Fills a zeroed dealer to go on from a determined table. It is not told how to set up a game.
 * @param {Block} dealer
 * @param {Table} table
 */
export function fillDealer(dealer, table) {
  const { GENERATORS, RESEEDED, FIRST_SPLIT, MAX_RESHUFFLED } = constantsOf("packed_rules.packing");
  const { shuffle, enemy, draw, randomUsed } = table;
  const numbers = table.random?.slice(randomUsed, randomUsed + MAX_RESHUFFLED) ?? [];
  dealer
    .field("enemies")
    .from(ENEMIES.length - enemy.length)
    .write(enemy.map(numberOf));
  dealer
    .field("tape")
    .from(FIRST_SPLIT - draw.length)
    .write([...draw, ...table.discard].map(numberOf));
  return dealer.set({
    generator: shuffle.reseed === null ? GENERATORS[shuffle.generator] : RESEEDED,
    captured_first: shuffle.captured === "first",
    top_last: shuffle.top === "last",
    reseed: shuffle.reseed ?? 0,
    seed: table.seed ?? 0,
    has_enemy_order: table.isEnemyKnown,
    has_draw_order: table.isDrawKnown,
    first_hand: listOf(table.hand),
    first_stream: table.random ? 0 : hasOneStream(shuffle) ? randomUsed : table.reshuffles,
    numbers,
    number_count: numbers.length,
  });
}

/** @param {Table} table */
export const newDealer = (table) => fillDealer(newBlock("dealer"), table);

/**
 * Call it before trusting anything that was played.
 * @param {Block} dealer
 */
export function requireNumbers(dealer) {
  if (!dealer.get("ran_out")) {
    return;
  }
  const { MAX_RESHUFFLED } = constantsOf("packed_rules.packing");
  throw new InputError(`random has too few numbers for the reshuffles: give ${MAX_RESHUFFLED} after those used`);
}

/**
 * The words of a table, which have no room for a seed or an unseen order.
 * @param {Table} table
 */
export function packView({ rules, hand, draw, discard, enemy, row, buried }) {
  const { CARDS_A_WORD } = constantsOf("packed_rules.packing");
  const queue = [0, 1, 2, 3].map((word) => listOf(buried.slice(word * CARDS_A_WORD, (word + 1) * CARDS_A_WORD)));
  return [
    ...[hand, draw, discard, enemy].map(maskOf),
    listOf([...row].reverse()),
    maskOf(buried),
    ...queue,
    factsOf(rules).word,
  ];
}

/**
 * The same words, as an array by themselves.
 * @param {Table} table
 */
export function newWords(table) {
  const words = packView(table);
  return newBlock("word", words.length).write(words);
}

/**
 * @param {Table} table
 * @param {Move} move
 */
export function packMove({ row }, move) {
  if ("discard" in move) {
    return maskOf(move.discard);
  }
  const { KIND_SHIFT, SLOT_SHIFT } = constantsOf("packed_rules.packing");
  const kind = KINDS.indexOf(move.action);
  const slot = row.length - 1 - row.indexOf(move.target);
  return (BigInt(kind) << BigInt(KIND_SHIFT)) | (BigInt(slot) << BigInt(SLOT_SHIFT)) | maskOf(move.cards);
}

/**
 * From a record of decisions in turn, each with the row that it met. If the last is a discard, its round has no action.
 * @param {Block} played
 * @param {Phase} firstPhase
 * @returns {Line}
 */
export function unpackMoves(played, firstPhase) {
  const moves = played.field("moves").values(played.get("length"));
  const rows = played.field("rows").values(moves.length);
  /** @type {Round[]} */
  const line = [];
  // A line that starts at a capture phase has an empty first discard.
  for (let place = firstPhase === "capture" ? -1 : 0; place < moves.length; place += 2) {
    const discard = place < 0 ? [] : cardsOf(moves[place]);
    const hasAction = place + 1 < moves.length;
    line.push(hasAction ? { discard, action: unpackAction(moves[place + 1], rows[place + 1]) } : { discard });
  }
  return line;
}

/**
 * A line of bytes, which is not judged here.
 * @param {Block} packed
 * @returns {Line}
 */
export function unpackLine({ bytes }) {
  const { END, ROUND, ACTION } = constantsOf("game.packed");
  let place = 0;
  const readCards = () => {
    const cards = [];
    for (place += 1; bytes[place] < END; place++) {
      cards.push(PACK[bytes[place]]);
    }
    return inOrder(cards);
  };
  const line = [];
  while (bytes[place] === ROUND) {
    const discard = readCards();
    const action = KINDS[Math.floor(bytes[place] / ACTION) - 1];
    const target = PACK[bytes[place] % ACTION];
    line.push({ discard, action: { action, target, cards: readCards() } });
  }
  return line;
}

/** @param {bigint} mask */
export const cardsOf = (mask) => PACK.filter((card) => mask & BITS[card]);

const BITS = Object.fromEntries(PACK.map((card, number) => [card, 1n << BigInt(number)]));

/** @param {Cards} cards */
const maskOf = (cards) => cards.reduce((mask, card) => mask | BITS[card], 0n);

/**
 * The first card is in the lowest bits.
 * @param {Cards} cards
 */
function listOf(cards) {
  const width = BigInt(constantsOf("packed_rules.packing").CARD_BITS);
  return cards.reduceRight((list, card) => (list << width) | BigInt(numberOf(card)), 0n);
}

/**
 * @param {bigint} move
 * @param {bigint} row
 * @returns {Action}
 */
function unpackAction(move, row) {
  const { KIND_SHIFT, SLOT_SHIFT, CARD_BITS, ONE_CARD } = constantsOf("packed_rules.packing");
  const slot = Number(move >> BigInt(SLOT_SHIFT)) & 3;
  const target = PACK[(Number(row) >> (CARD_BITS * slot)) & ONE_CARD];
  return { action: KINDS[Number(move >> BigInt(KIND_SHIFT))], target, cards: cardsOf(move) };
}
