// Finding the entry behind a card, and correcting it so that the moves which used the card follow.

import { without } from "../../../lib/core.js";
import { STEPS, cardsAt, written, writtenCards } from "./log.js";

/** @typedef {[wrong: Card, right: Card]} Slip */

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
  const carry = place.step === "dealt" ? carryEnemy : carryDraw;
  return slipsBetween(cardsAt(log, place), cards).reduce(
    (carried, slip) => carry(carried, place, slip),
    writtenCards(log, place, cards),
  );
}

/**
 * The log with another starting table, in place of `start`.
 * @param {Log} log
 * @param {Table} start
 * @param {GameObject} game
 */
export function restarted(log, start, game) {
  /** @type {Log} */
  let carried = { game, line: log.line };
  for (const pile of /** @type {const} */ (["row", "hand", "discard", "draw", "buried"])) {
    for (const slip of slipsBetween(start[pile], [game[pile] ?? []].flat())) {
      if (start.enemy.includes(slip[1])) {
        carried = carryEnemy(carried, { round: 0, step: "dealt" }, slip);
      } else if (pile === "hand" && start.draw.includes(slip[1])) {
        carried = carryDraw(carried, { round: 0, step: "drawn" }, slip);
      }
    }
  }
  return carried;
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
 * An enemy turns up once, so the two cards change names for the rest of the game.
 * @param {Log} log
 * @param {Place} place
 * @param {Slip} slip
 */
function carryEnemy(log, place, [wrong, right]) {
  /** @param {Card} card */
  const swap = (card) => (card === wrong ? right : card === right ? wrong : card);
  for (const later of placesAfter(log, place)) {
    const isDoubted = later.step === "dealt" && cardsIn(log, later).includes(right);
    log = renamed(log, later, swap, isDoubted ? right : undefined);
  }
  return log;
}

/**
 * The two cards change names only until each is next played: after that they are shuffled, and drawn as themselves.
 * @param {Log} log
 * @param {Place} place
 * @param {Slip} slip
 */
function carryDraw(log, place, [wrong, right]) {
  const names = new Map([
    [wrong, right],
    [right, wrong],
  ]);
  for (const later of placesAfter(log, place)) {
    const cards = cardsIn(log, later);
    const isDoubted = later.step === "drawn" && names.has(right) && cards.includes(right);
    log = renamed(log, later, (card) => names.get(card) ?? card, isDoubted ? right : undefined);
    if (later.step !== "drawn") {
      cards.forEach((card) => names.delete(card));
    }
  }
  return log;
}

/**
 * @param {Log} log
 * @param {Place} place
 */
function placesAfter(log, place) {
  const places = log.line.flatMap((_, index) => STEPS.map((step) => ({ round: index + 1, step })));
  return places.slice(places.findIndex(({ round, step }) => round === place.round && step === place.step) + 1);
}

/**
 * The cards that a step of a round names, apart from an action's target.
 * @param {Log} log
 * @param {Place} place
 * @returns {Cards}
 */
const cardsIn = (log, { round, step }) => [log.line[round - 1][step === "action" ? "cards" : step] ?? []].flat();

/**
 * @param {Log} log
 * @param {Place} place
 * @param {(card: Card) => Card} rename
 * @param {Card} [doubt]
 */
function renamed(log, place, rename, doubt) {
  const { round, step } = place;
  const { target, doubted } = log.line[round - 1];
  const cards = cardsIn(log, place).map(rename);
  if (cards.length === 0) {
    return log;
  }
  const keys =
    step === "action" ? { cards, target: target && rename(target) } : { [step]: step === "dealt" ? cards[0] : cards };
  return written(log, round, { ...keys, ...(doubt && { doubted: { ...doubted, [step]: doubt } }) });
}
