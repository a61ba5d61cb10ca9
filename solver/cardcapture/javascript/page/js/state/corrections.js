// Finding the entry behind a card, and correcting it so that the moves which used the card follow.
// A correction only notes its slips in the later rounds: rules/slips.js reads those rounds by them.

import { without } from "../../../lib/core.js";
import { cardsAt, writtenCards } from "./log.js";
import { PILE_NAMES } from "./piles.js";

/**
 * The last place at which the card was entered as turning up at one of those steps, among the rounds of the state.
 * @param {Log} log
 * @param {State | null} state
 * @param {Card} card
 * @param {Step[]} steps
 * @returns {Place | undefined}
 */
export function whereEntered(log, state, card, steps) {
  const { line = [], rounds = [] } = state ?? {};
  const places = [0, ...rounds.map(({ number }) => number)].flatMap((round) =>
    steps.map((step) => ({ round, step, card })),
  );
  const chosen = places.filter(({ round, step }) => step === "dealt" || !rounds[round - 1]?.certain.includes(card));
  return chosen.findLast((place) => cardsAt({ ...log, line }, place).includes(card));
}

/**
 * The log with these cards at a place, in place of any entered there.
 * @param {Log} log
 * @param {Place} place
 * @param {Cards} cards
 */
export function corrected(log, place, cards) {
  return withSlips(writtenCards(log, place, cards), place.round, slipsBetween(cardsAt(log, place), cards));
}

/**
 * The log with another starting table, in place of `start`.
 * @param {Log} log
 * @param {Table} start
 * @param {GameObject} game
 */
export function restarted(log, start, game) {
  const slips = PILE_NAMES.flatMap((pile) => slipsBetween(start[pile], [game[pile] ?? []].flat()));
  return withSlips({ game, line: log.line }, 0, slips);
}

/**
 * @param {Cards} entered
 * @param {Cards} real
 * @returns {Slip[]}
 */
function slipsBetween(entered, real) {
  const wrong = without(entered, real);
  const right = without(real, entered);
  return wrong.slice(0, right.length).map((card, index) => [card, right[index]]);
}

/**
 * @param {Log} log
 * @param {number} firstRound
 * @param {Slip[]} slips
 * @returns {Log}
 */
function withSlips(log, firstRound, slips) {
  const line = log.line.map((entry, index) => {
    const earlier = entry.slips ?? [];
    return index + 1 >= firstRound && slips.length > 0 ? { ...entry, slips: [...earlier, ...slips] } : entry;
  });
  return { ...log, line };
}
