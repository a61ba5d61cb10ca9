// What a hint says of its choices. See api/advice/explaining.py and thin_suits.py.

import { SUIT_NAMES, definedOnly, enemiesOf, facesLost, inOrder, suitOf } from "../../core.js";
import { constantsOf } from "../machine/kernels.js";
import { compare } from "../no-peek/comparison.js";
import { lostSuits } from "./causes.js";
import { PEEK_ORDER } from "./hindsight.js";
import { cardsIn, isSameMove } from "./moves.js";
import { moreGames, why } from "./reasons.js";
import { SENTENCES, cardLabel, labels, named, say } from "./words.js";

/** @import { Choice } from "../no-peek/ranking.js" */

/**
 * @param {Table} view
 * @param {Choice[]} choices
 * @param {Move} obvious
 */
export async function whyFirst(view, choices, obvious) {
  const [first] = choices;
  const usual = choiceOf(choices, obvious);
  if (first === usual) {
    return null;
  }
  if (first.winnable !== usual.winnable) {
    return peeked(first, usual, "hint_names");
  }
  const lead = first.chance - usual.chance;
  const { LEAST_GAIN } = constantsOf("result_types.odds");
  if (lead >= LEAST_GAIN || (lead && first.exact)) {
    return why(view, await compare(view, first.move, obvious, lead), lead, "hint_names");
  }
  // The rounds saved are a real gain too, so they are explained as one.
  const found = await compare(view, first.move, obvious, LEAST_GAIN);
  return found.gains.length ? `${say("quicker")} ${why(view, found, lead, "quicker_names")}` : say("quicker");
}

/**
 * @param {Table} view
 * @param {Choice[]} choices
 * @param {Move} move
 */
export async function whyNot(view, choices, move) {
  const [first] = choices;
  const asked = choiceOf(choices, move);
  if (first === asked) {
    return say("is_first");
  }
  if (asked.chance === 0) {
    return first.chance ? say("is_fatal", { certainty: certainty(view, asked) }) : say("is_lost_anyway");
  }
  if (first.winnable !== asked.winnable) {
    return peeked(first, asked, "why_not_names");
  }
  const lead = first.chance - asked.chance;
  const verdict = say(standingOf(asked.chance, lead) === "good" ? "is_as_good" : "is_worse", {
    games: moreGames(lead),
  });
  const found = await compare(view, first.move, move, lead);
  return found.gains.length ? `${verdict} ${why(view, found, lead, "why_not_names")}` : verdict;
}

/**
 * A move that the choices lack loses for certain.
 * @param {Choice[]} choices
 * @param {Move} move
 * @returns {Choice}
 */
export const choiceOf = (choices, move) =>
  choices.find((choice) => isSameMove(choice.move, move)) ?? { move, chance: 0, exact: true };

/**
 * @param {number} chance
 * @param {number} cost how far that is below the best
 */
export function standingOf(chance, cost) {
  const { LEAST_GAIN, LEAST_MISTAKE } = constantsOf("result_types.odds");
  if (chance === 0) {
    return "loses";
  }
  if (cost < LEAST_GAIN) {
    return "good";
  }
  return cost < LEAST_MISTAKE ? "weaker" : "risky";
}

/**
 * A few words on a choice that is proved to win or lose. Once a suit is gone, no choice is to blame.
 * @param {Table} view
 * @param {Choice} choice
 */
export function certainty(view, { move, chance }) {
  if ((chance > 0 && chance < 1) || lostSuits(view).length) {
    return null;
  }
  if (chance === 1) {
    const isLast = "action" in move && move.action !== "sacrifice" && enemiesOf(view).length === 1;
    return say(isLast ? "wins_now" : "wins_surely");
  }
  if ("action" in move && facesLost(move).length) {
    return say("loses_face", { faces: labels(facesLost(move)) });
  }
  const [lost] = lostSuits(view, move);
  if (!lost) {
    return say("loses_surely");
  }
  if (lost.owned.length) {
    return say("loses_reach", { faces: labels(lost.faces) });
  }
  const isSingle = cardsIn(move).filter((card) => suitOf(card) === lost.suit).length === 1;
  return say("loses_last", { cards: SUIT_NAMES[lost.suit].slice(0, isSingle ? -1 : undefined) });
}

/**
 * @param {Table} view
 * @param {string} suit
 * @param {Cards} cards those that it cannot spare
 * @param {number} [round] in a review, the round whose action made it thin, or 0 if it began so
 */
export function thinSuit(view, suit, cards, round) {
  const [highest] = inOrder(enemiesOf(view).filter((card) => suitOf(card) === suit)).slice(-1);
  const words = { round, suit: SUIT_NAMES[suit], cards: named(cards, "or"), face: cardLabel(highest) };
  const inReview = round ? "thin_from_round" : "thin_from_start";
  return definedOnly({ round, suit, cards, text: say(round === undefined ? "thin_now" : inReview, words) });
}

/**
 * @param {Choice} first
 * @param {Choice} other
 * @param {import("./reasons.js").Names} names
 */
function peeked(first, other, names) {
  /** @param {Choice} choice */
  const verdictOf = ({ winnable = null }) => SENTENCES.peek_verdicts[PEEK_ORDER.indexOf(winnable)];
  return say("peeked", { ours: verdictOf(first), other: SENTENCES[names][1], theirs: verdictOf(other) });
}
