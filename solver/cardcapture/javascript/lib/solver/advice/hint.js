// `hint`: what to play, without peeking. See api/advice/hint.py.

import {
  InputError,
  RESULT_FORMAT,
  currentTable,
  definedOnly,
  isDetermined,
  moveToJson,
  outcomeOf,
  playMove,
  recipeToJson,
  viewOf,
} from "../../core.js";
import { rankInTurn } from "../no-peek/ranking.js";
import { constantsOf } from "../machine/kernels.js";
import { halved, limitsOf } from "../machine/limits.js";
import { causeOf } from "./causes.js";
import { certainty, standingOf, thinSuit, whyFirst, whyNot } from "./explaining.js";
import { PEEK_ORDER, stillWinnable } from "./hindsight.js";
import { possibleMove } from "./moves.js";
import { say, whatWouldDetermine } from "./words.js";

/** @import { Choice } from "../no-peek/ranking.js" */
/** @import { Limits } from "../machine/limits.js" */

/** @type {import("../question.js").Command} */
export async function hint(record, settings) {
  const table = tableToAdviseOn(currentTable(record), settings.peek);
  const move = settings.move === undefined ? undefined : possibleMove(table, settings.move);
  const outcome = outcomeOf(table);
  const answer = {
    ...openingKeys(record),
    phase: table.phase,
    row: [...table.row],
    hand: [...table.hand],
    outcome,
    choices: [],
    exact: true,
    cause: outcome === "lost" ? causeOf(table) : null,
    obvious: null,
    why: null,
    rule: null,
    thin_suits: [],
  };
  const limits = limitsOf(constantsOf("api.advice.hint").HINT_LIMITS, settings);
  return outcome ? answer : { ...answer, ...(await adviceOn(table, limits, settings.peek, move)) };
}

/**
 * Whether every choice is proved to lose, whatever turns up.
 * @param {Choice[]} choices
 */
export const isHopeless = (choices) => choices.every(({ chance }) => chance === 0);

/**
 * What the JSON of a hint or a review begins with.
 * @param {GameRecord} record
 */
export const openingKeys = ({ name, start }) =>
  definedOnly({ format: RESULT_FORMAT, name: name || undefined, ...recipeToJson(start) });

/**
 * In a determined game, a discard phase with an empty hand is passed over.
 * @param {Table} table
 * @param {boolean} [peek]
 */
function tableToAdviseOn(table, peek) {
  if (peek && !isDetermined(table)) {
    throw new InputError(say("nothing_to_peek_at", { missing: whatWouldDetermine(table) }));
  }
  const hasNoChoice = table.phase === "discard" && table.hand.length === 0 && !outcomeOf(table);
  return hasNoChoice && isDetermined(table) ? playMove(table, { discard: [] }) : table;
}

/**
 * The keys of a game that is not over.
 * @param {Table} table
 * @param {Limits} limits
 * @param {boolean} [peek]
 * @param {Move} [move]
 */
async function adviceOn(table, limits, peek, move) {
  const view = viewOf(table);
  const [ranked] = await rankInTurn([view], peek ? halved(limits) : limits, table.shuffle);
  const { obvious, rule, needed } = ranked;
  const choices = peek ? await withVerdicts(table, ranked.choices, halved(limits)) : ranked.choices;
  const isLost = isHopeless(choices) || choices.every(({ winnable }) => winnable === false);
  return definedOnly({
    choices: choices.map((choice) => choiceToJson(table, choice, ranked.choices[0].chance - choice.chance)),
    exact: choices.every(({ exact }) => exact),
    cause: isLost ? causeOf(isHopeless(choices) ? view : table) : null,
    obvious: moveToJson(obvious, table.hand),
    why: await whyFirst(view, choices, obvious),
    rule: rule ? { number: rule, text: constantsOf("api.advice.hint").RULE_TEXTS[rule - 1] } : null,
    thin_suits: [...needed].map(([suit, cards]) => thinSuit(view, suit, cards)),
    move: move && moveToJson(move, table.hand),
    why_not: move && (await whyNot(view, choices, move)),
  });
}

/**
 * @param {Table} table
 * @param {Choice} choice
 * @param {number} cost
 */
const choiceToJson = (table, choice, cost) =>
  definedOnly({
    ...moveToJson(choice.move, table.hand),
    chance: choice.chance,
    exact: choice.exact,
    reason: certainty(table, choice),
    cost,
    standing: standingOf(choice.chance, cost),
    capture_chance: choice.captureChance,
    winnable: choice.winnable,
  });

/**
 * Choices that win come first, and those proved to lose last.
 * @param {Table} table
 * @param {Choice[]} choices
 * @param {Limits} limits
 */
async function withVerdicts(table, choices, limits) {
  const verdicts = await stillWinnable(table, choices, limits);
  const peeked = choices.map((choice) => ({ ...choice, winnable: verdicts.get(choice) ?? null }));
  return PEEK_ORDER.flatMap((verdict) => peeked.filter(({ winnable }) => winnable === verdict));
}
