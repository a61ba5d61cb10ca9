// Reading the rounds of a line. A joker with no number is whichever one makes the line legal.

import { InputError, attempt, quoted, refusal, requireKnown, within } from "../errors.js";
import { KINDS } from "../game/actions.js";
import { JOKERS, inOrder, listed } from "../game/cards.js";
import { playRound } from "../game/play.js";
import { SHARED_KEYS, numberJokers, readCards, readKeys, readWord } from "./values.js";
import { tableToJson } from "./write.js";

/**
 * A line that is played from `start`. It is not judged here.
 * @param {unknown} rounds
 * @param {Table} start
 * @returns {Line}
 */
export function readLine(rounds, start) {
  if (!Array.isArray(rounds)) {
    throw new InputError(refusal("not_a_line", { value: quoted(rounds) }));
  }
  const readings = Array.from(rounds, (round, index) => within(`round ${index + 1}`, () => readingsOf(round)));
  const legal = readings.some((each) => each.length > 1) ? legalReading(readings, start) : [];
  return [...legal, ...readings.slice(legal.length).map(([first]) => first)];
}

/**
 * The rounds that one written round may mean, with the lowest jokers first.
 * @param {unknown} round
 * @returns {Round[]}
 */
export function readingsOf(round) {
  const keys = readKeys(round, "a round: give an object with discard, action, target and cards");
  for (const key of Object.keys(keys)) {
    requireKnown(key, SHARED_KEYS.round, "key");
  }
  const kind = keys.action === undefined ? undefined : readWord(keys.action, KINDS);
  const target = oneEnemy(keys.target);
  const dealt = oneEnemy(keys.dealt);
  const discard = readCards(keys.discard ?? []);
  const drawn = readCards(keys.drawn ?? []);
  const played = readCards(keys.cards ?? []);
  if (kind && !(target && keys.cards)) {
    throw new InputError(`a ${kind} needs a target and the cards played`);
  }
  if (!kind && (target || dealt || played.length)) {
    throw new InputError(refusal("action_missing", { kinds: KINDS.join(", ") }));
  }
  return numberings(discard).flatMap((discarded) =>
    numberings(drawn).flatMap((seen) =>
      numberings(played).map((cards) => ({
        discard: inOrder(discarded),
        drawn: keys.drawn === undefined ? undefined : seen,
        action: kind && { action: kind, target, cards: inOrder(cards) },
        dealt,
      })),
    ),
  );
}

/**
 * What the cards may be, once each "X" is given a number.
 * @param {Cards} cards
 */
export const numberings = (cards) =>
  cards.includes("X") ? [JOKERS, [...JOKERS].reverse()].map((free) => numberJokers(cards, free)) : [cards];

/** @param {unknown} value */
function oneEnemy(value = []) {
  const cards = numberJokers(readCards(value));
  if (cards.length > 1) {
    throw new InputError(`${listed(cards)} is not one card`);
  }
  return cards[0];
}

/**
 * One reading of each round, up to the first of which none is legal. The two jokers shuffle differently, so a wrong
 * choice may show only rounds later, and every choice is followed.
 * @param {Round[][]} readings
 * @param {Table} start
 */
function legalReading(readings, start) {
  let reached = [{ table: start, line: /** @type {Line} */ ([]) }];
  for (const rounds of readings) {
    const following = new Map();
    for (const { table, line } of reached) {
      for (const round of rounds) {
        const after = attempt(() => playRound(table, round)[1]);
        if (after instanceof InputError) {
          continue;
        }
        const key = JSON.stringify(tableToJson(after));
        if (!following.has(key)) {
          following.set(key, { table: after, line: [...line, round] });
        }
      }
    }
    if (following.size === 0) {
      break;
    }
    reached = [...following.values()];
  }
  return reached[0].line;
}
