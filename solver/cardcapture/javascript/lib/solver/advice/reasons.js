// Why one move is better than another, in words. A kernel chooses the facts, and the clauses are Python's.
// See api/advice/reasons.py.

import { SUIT_NAMES, isJoker, suitOf } from "../../core.js";
import { constantsOf } from "../machine/kernels.js";
import { cardLabel, inWords } from "./words.js";

/** @import { Gain } from "../no-peek/comparison.js" */

/**
 * A sentence or two on what the better move gains. `lead` is how much more often it wins.
 * @type {(view: Table, gains: Gain[], lead: number, place: "IN_A_HINT" | "IN_A_REVIEW") => string}
 */
export function why(view, gains, lead, place) {
  const {
    SLIGHT,
    [place]: [opening, other],
  } = constantsOf("api.advice.reasons");
  if (gains.length) return `${opening} ${gains.map((gain) => clause(view, gain, other)).join(". It also ")}.`;
  if (lead < SLIGHT) return `${opening} gains too little to show in the cards, so either move will do.`;
  const more = Math.max(Math.round(100 * lead), 1);
  return `${opening} wins about ${more} more game${more === 1 ? "" : "s"} in 100, for reasons that lie beyond the next hand.`;
}

/** @param {Table} view @param {Gain} gain @param {string} other @returns {string} */
function clause(view, gain, other) {
  const {
    kind,
    enemy,
    cards,
    ours: [count],
    theirs: [theirs],
  } = gain;
  /** @type {Keys} */
  const words = {
    enemy: enemy && cardLabel(enemy),
    suit: enemy && SUIT_NAMES[suitOf(enemy)],
    cards: named(cards),
    other_suit: cards.length && SUIT_NAMES[suitOf(cards[0])],
    ...{ other, ours: count, theirs },
    n_cards: ["no card", "one card"][count] ?? `${count} cards`,
    n_enemies: count === 1 ? "one enemy" : `${count} enemies`,
    ...(kind <= constantsOf("result_types.gains").LAST_CHANCE && chanceWords(view, gain)),
  };
  return constantsOf("api.advice.reasons").CLAUSES[kind].replace(
    /{(\w+)}/g,
    (/** @type {string[]} */ ...[, name]) => words[name],
  );
}

/** The chance after an action depends on the discard that follows, so the sentence says what to keep. @param {Table} view @param {Gain} gain */
function chanceWords(view, gain) {
  const { SURVIVES, MEETS_NEWCOMER } = constantsOf("result_types.gains");
  const [isRisk, isCounted] = [gain.kind <= SURVIVES, gain.kind !== MEETS_NEWCOMER];
  const [theirs, ours] = [gain.theirs, gain.ours].map(([hits, cases]) =>
    share(isRisk ? cases - hits : hits, cases, isCounted),
  );
  if (view.phase === "discard") return { when: "this round", caveat: "", change: `from ${theirs} to ${ours}` };
  const plan = gain.cards.length ? `if you keep ${named(gain.cards)}` : "if you draw a whole new hand";
  const caveat = view.enemy.length > 1 ? " (leaving the new enemy aside)" : "";
  return { when: "next round", caveat, change: `from ${theirs} to ${ours}, ${plan}` };
}

/** Such as "86% (30 of 35 draws)". Only a certainty is shown as 0% or 100%. @param {number} hits @param {number} cases @param {boolean} isCounted */
function share(hits, cases, isCounted) {
  if (hits === 0 || hits === cases) return hits ? "100%" : "0%";
  const percent = Math.floor((200 * hits + cases) / (2 * cases));
  const text = percent === 0 ? "under 1%" : percent === 100 ? "over 99%" : `${percent}%`;
  return isCounted ? `${text} (${withCommas(hits)} of ${withCommas(cases)} draws)` : text;
}

/** @param {number} count */
const withCommas = (count) => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

/** Such as "4♠, 9♠ and a joker". @param {Cards} cards */
function named(cards) {
  const names = cards.filter((card) => !isJoker(card)).map(cardLabel);
  return inWords([...names, ...[[], ["a joker"], ["both jokers"]][cards.length - names.length]]);
}
