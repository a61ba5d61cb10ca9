// Why one move is better than another, in words. A kernel chooses the facts, and the clauses are Python's.
// See api/advice/reasons.py.

import { SUIT_NAMES, filled, suitOf } from "../../core.js";
import { constantsOf } from "../machine/kernels.js";
import { SENTENCES, cardLabel, named, say } from "./words.js";

/** @import { Comparison, Gain } from "../no-peek/comparison.js" */
/** @typedef {`${"hint" | "quicker" | "review" | "why_not"}_names`} Names The sentences' names for two moves. */

/**
 * A sentence or two on what the better move gains.
 * @param {Table} view
 * @param {Comparison} found
 * @param {number} lead how much more often it wins
 * @param {Names} names
 */
export function why(view, { gains, price }, lead, names) {
  const { CLAUSES, PRICES } = constantsOf("api.advice.reasons");
  const [better, other] = SENTENCES[names];
  const clauses = gains.map((gain) => clause(CLAUSES, view, gain, other));
  let text = say("gains", { better, gains: clauses.join(say("gains_too")) });
  if (clauses.length === 0) {
    const isSlight = lead < constantsOf("result_types.odds").LEAST_GAIN;
    text = say(isSlight ? "gains_little" : "gains_later", { better, games: moreGames(lead) });
  }
  return price ? `${text} ${clause(PRICES, view, price, other)}` : text;
}

/**
 * Such as "3 more games in 1,000".
 * @param {number} lead
 */
export function moreGames(lead) {
  const games = lead < constantsOf("result_types.odds").LEAST_MISTAKE ? 1000 : 100;
  const more = Math.round(games * lead);
  return `${more} more game${more === 1 ? "" : "s"} in ${withCommas(games)}`;
}

/**
 * @param {Record<number, string>} clauses
 * @param {Table} view
 * @param {Gain} gain
 * @param {string} other
 */
function clause(clauses, view, gain, other) {
  const { kind, enemy, cards } = gain;
  const [count] = gain.ours;
  const words = {
    enemy: enemy && cardLabel(enemy),
    suit: enemy && SUIT_NAMES[suitOf(enemy)],
    cards: named(cards),
    other,
    ours: count,
    theirs: gain.theirs[0],
    n_cards: ["no card", "one card"][count] ?? `${count} cards`,
  };
  const isChance = kind <= constantsOf("result_types.gains").LAST_CHANCE;
  return filled(clauses[kind], isChance ? { ...words, ...chanceWords(view, gain) } : words);
}

/**
 * The chance after an action depends on the discard that follows, so the sentence says what to keep.
 * @param {Table} view
 * @param {Gain} gain
 */
function chanceWords(view, gain) {
  const isRisk = gain.kind <= constantsOf("result_types.gains").SURVIVES;
  const change = say("change", { theirs: share(gain.theirs, isRisk), ours: share(gain.ours, isRisk) });
  if (view.phase === "discard") {
    return { when: say("this_round"), change };
  }
  return {
    when: say(view.enemy.length > 1 ? "next_round_but" : "next_round"),
    change: change + say(gain.cards.length ? "if_you_keep" : "if_you_draw", { cards: named(gain.cards) }),
  };
}

/**
 * Such as "86% (30 of 35 draws)". A risk has a decimal, since a small one matters. Only a certainty is 0% or 100%.
 * @param {number[]} figure
 * @param {boolean} isRisk
 */
function share([goodDraws, draws], isRisk) {
  const hits = isRisk ? draws - goodDraws : goodDraws;
  if (hits === 0 || hits === draws) {
    return hits ? "100%" : "0%";
  }
  const steps = isRisk ? 1000 : 100;
  const rounded = Math.min(Math.max(Math.floor((2 * steps * hits + draws) / (2 * draws)), 1), steps - 1);
  return `${(100 * rounded) / steps}% (${withCommas(hits)} of ${withCommas(draws)} draws)`;
}

/** @param {number} count */
const withCommas = (count) => String(count).replace(/\B(?=(\d{3})+$)/g, ",");
