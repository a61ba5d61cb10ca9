// `hint`: what to play, without peeking. See api/advice/hint.py.

import {
  InputError,
  RESULT_FORMAT,
  SUIT_NAMES,
  currentTable,
  enemiesOf,
  isDetermined,
  moveToJson,
  movesOf,
  outcomeOf,
  playMove,
  recipeToJson,
  suitOf,
  viewOf,
} from "../../core.js";
import { compare } from "../no-peek/comparison.js";
import { rankInTurn } from "../no-peek/ranking.js";
import { constantsOf } from "../machine/kernels.js";
import { halved, limitsOf } from "../machine/limits.js";
import { packMove } from "../machine/packing.js";
import { causeOf, evidentCause, lostSuits } from "./causes.js";
import { stillWinnable } from "./hindsight.js";
import { cardsIn, isSameMove } from "./moves.js";
import { why } from "./reasons.js";
import { ruleOfThumb } from "./rule-of-thumb.js";
import { labels, whatWouldDetermine } from "./words.js";

/** @import { Choice } from "../no-peek/ranking.js" */
/** @import { Limits } from "../machine/limits.js" */
/** @typedef {Choice & { winnable?: boolean | null }} PeekedChoice */

/** @type {import("../question.js").Command} */
export async function hint(record, { peek, ...settings }) {
  const table = tableToAdviseOn(currentTable(record), peek);
  const [view, outcome, allowed] = [
    viewOf(table),
    outcomeOf(table),
    limitsOf(constantsOf("api.advice.hint").HINT_LIMITS, settings),
  ];
  const limits = peek ? halved(allowed) : allowed;
  /** @type {PeekedChoice[]} */
  let choices = outcome ? [] : await ranking(view, limits);
  let cause = outcome !== "won" && isHopeless(choices) ? causeOf(view) : null;
  if (peek && !outcome) {
    choices = await withVerdicts(table, choices, limits);
    cause ??= choices.every(({ winnable }) => winnable === false) ? causeOf(table) : null;
  }
  const { obvious = null, reason = null, captureChances } = outcome ? NO_EXPLANATION : await explanation(view, choices);
  return {
    ...openingKeys(record),
    ...{ phase: table.phase, row: [...table.row], hand: [...table.hand], outcome },
    choices: choices.map((choice) => ({
      ...moveToJson(choice.move, table.hand),
      ...{ chance: choice.chance, exact: choice.exact, reason: certainty(view, choice) },
      ...("discard" in choice.move && { capture_chance: captureChances?.get(packMove(view, choice.move)) }),
      ...(peek && { winnable: choice.winnable }),
    })),
    ...{
      exact: choices.every(({ exact }) => exact),
      cause,
      obvious: obvious && moveToJson(obvious, table.hand),
      why: reason,
    },
  };
}

/** Whether every choice is proved to lose, whatever turns up. @param {Choice[]} choices */
export const isHopeless = (choices) => choices.every(({ exact, chance }) => exact && chance === 0);

/** What the JSON of a hint or a review begins with. @param {GameRecord} record */
export const openingKeys = ({ name, start }) => ({
  format: RESULT_FORMAT,
  ...(name && { name }),
  ...recipeToJson(start),
});

/** @typedef {{ obvious?: Move, reason?: string, captureChances?: Map<bigint, number> }} Explanation */
/** @type {Explanation} */
const NO_EXPLANATION = {};

/** In a determined game, a discard phase with an empty hand is passed over. @param {Table} table @param {boolean} [peek] */
function tableToAdviseOn(table, peek) {
  if (peek && !isDetermined(table)) {
    throw new InputError(`this game is hidden, so there is nothing to peek at: give ${whatWouldDetermine(table)}`);
  }
  const hasNoChoice = table.phase === "discard" && table.hand.length === 0 && !outcomeOf(table);
  return hasNoChoice && isDetermined(table) ? playMove(table, { discard: [] }) : table;
}

/** @param {Table} view @param {Limits} limits @returns {Promise<Choice[]>} */
async function ranking(view, limits) {
  if (!evidentCause(view)) return (await rankInTurn([view], limits))[0];
  const obvious = ruleOfThumb(view);
  return [obvious, ...movesOf(view).filter((move) => !isSameMove(move, obvious))].map((move) => ({
    move,
    chance: 0,
    exact: true,
  }));
}

/** Choices that win come first, and those proved to lose last. @param {Table} table @param {Choice[]} choices @param {Limits} limits */
async function withVerdicts(table, choices, limits) {
  const verdicts = await stillWinnable(table, choices, limits);
  const peeked = choices.map((choice) => ({ ...choice, winnable: verdicts.get(choice) ?? null }));
  return [true, null, false].flatMap((verdict) => peeked.filter(({ winnable }) => winnable === verdict));
}

/** The obvious move, and what the first choice gains over it. @param {Table} view @param {PeekedChoice[]} choices @returns {Promise<Explanation>} */
async function explanation(view, choices) {
  const [[first], obvious] = [choices, ruleOfThumb(view)];
  const [usual] = choices.filter(({ move }) => isSameMove(move, obvious));
  if (first === usual && view.phase === "capture") return { obvious };
  const { gains, captureChances } = await compare(view, first.move, obvious);
  if (first === usual) return { obvious, captureChances };
  const [ours, theirs] = [first, usual].map(
    ({ winnable }) => constantsOf("api.advice.hint").PEEK_VERDICTS[String(winnable)],
  );
  const peeked = `With the cards as they lie, the first choice ${ours} and the obvious move ${theirs}.`;
  return {
    obvious,
    captureChances,
    reason: ours === theirs ? why(view, gains, first.chance - usual.chance, "IN_A_HINT") : peeked,
  };
}

/** A few words on a choice that is proved to win or lose. Once a suit is gone, no choice is to blame. @param {Table} view @param {Choice} choice */
function certainty(view, { move, chance, exact }) {
  if (!exact || (chance > 0 && chance < 1) || lostSuits(view).length) return null;
  if (chance === 1) {
    const isLast = "action" in move && move.action !== "sacrifice" && enemiesOf(view).length === 1;
    return isLast ? "wins the game" : "wins for certain, with best play";
  }
  const [lost] = lostSuits(view, move);
  if (!lost) return "loses for certain, whatever turns up";
  if (lost.owned.length) return `loses for certain, since it puts ${labels(lost.faces)} out of reach`;
  const isSingle = cardsIn(move).filter((card) => suitOf(card) === lost.suit).length === 1;
  return `loses for certain, since it gives up your last ${SUIT_NAMES[lost.suit].slice(0, isSingle ? -1 : undefined)}`;
}
