// `review`: where a played game went wrong, and how it could have been won. See api/advice/review.py.

import { InputError, isDetermined, joinLines, lineToJson, moveToJson, outcomeOf, replay, viewOf } from "../../core.js";
import { ContradictionError } from "../faults.js";
import { compare } from "../no-peek/comparison.js";
import { rankInTurn } from "../no-peek/ranking.js";
import { constantsOf } from "../machine/kernels.js";
import { halved, limitsOf } from "../machine/limits.js";
import { breathe } from "../machine/pauses.js";
import { requireWin } from "../search/driver.js";
import { causeOf, evidentCause } from "./causes.js";
import { hasUndecided, lookBack, lostFrom, stepsOf } from "./hindsight.js";
import { isHopeless, openingKeys } from "./hint.js";
import { isSameMove } from "./moves.js";
import { why } from "./reasons.js";
import { turningPoint } from "./turning-point.js";

/** @import { Choice } from "../no-peek/ranking.js" */
/** @import { Limits } from "../machine/limits.js" */
/** @import { Hindsight, Step } from "./hindsight.js" */
/**
 * @typedef {object} Judged A choice, on what the player could see. `cost` is how far `chance` is below `bestChance`.
 * @property {Step} step
 * @property {Move} played
 * @property {number} chance
 * @property {Move} best
 * @property {number} bestChance
 * @property {number} cost
 * @property {boolean} exact
 * @property {() => Promise<string>} explain what `best` gains over the move played
 */

const NO_LOSS = {
  cause: null,
  lost_from: null,
  turning_point: null,
  opening_cause: null,
  dead_end: null,
  rescue: null,
};

/** @type {import("../question.js").Command} */
export async function review(record, settings) {
  if (record.line.length === 0)
    throw new InputError("there is nothing to review: give a game with a `line` of the rounds played");
  const [end, steps] = [replay(record.start, record.line), stepsOf(record)];
  const [outcome, rounds] = [outcomeOf(end), record.line.filter(({ action }) => action).length];
  const [isWon, allowed] = [outcome === "won", limitsOf(constantsOf("api.advice.review").REVIEW_LIMITS, settings)];
  const mustSearch = isDetermined(end) && !isWon;
  const limits = mustSearch ? halved(allowed) : allowed;
  const { choices, firstHopeless } = await judgeInTurn(isWon ? steps.slice(0, -1) : steps, limits);
  const advised = choices.map(({ best }) => best);
  const hindsight = mustSearch
    ? await lookBack(steps.slice(0, firstHopeless), advised, limits)
    : lostFrom(firstHopeless);
  const written = [];
  for (const choice of choices) written.push(await choiceToJson(choice));
  return {
    ...{ ...openingKeys(record), outcome, rounds, choices: written },
    last_winnable_round: isDetermined(end) && isWon ? rounds : (steps[hindsight.lastWon]?.round ?? null),
    last_winnable_proved: isDetermined(end) && (isWon || !hasUndecided(hindsight)),
    ...NO_LOSS,
    ...(!isWon &&
      hindsight.firstLost < steps.length &&
      (await lossToJson(steps, choices, firstHopeless, hindsight, record.start))),
  };
}

/** Each choice judged, and the index of the first step from which no play wins, whatever turns up. @param {Step[]} steps @param {Limits} limits */
async function judgeInTurn(steps, limits) {
  const openViews = [];
  for (const { table } of steps) {
    await breathe();
    if (evidentCause(table)) break;
    openViews.push(viewOf(table));
  }
  const rankings = await rankInTurn(openViews, limits);
  /** @type {Judged[]} */
  const choices = [];
  let firstHopeless = rankings.length;
  for (const [place, step] of steps.entries()) {
    if (place < firstHopeless && (isHopeless(rankings[place]) || choices.at(-1)?.chance === 0)) firstHopeless = place;
    // What follows a hopeless table is hopeless, whether or not its own search finished.
    if (step.move) choices.push(judge(step, step.move, place < firstHopeless ? rankings[place] : []));
  }
  if (
    rankings
      .slice(firstHopeless)
      .flat()
      .some(({ exact, chance }) => exact && chance > 0)
  ) {
    throw new ContradictionError("it proved a chance of winning after a table that it had proved hopeless");
  }
  return { choices, firstHopeless };
}

/** A move that the ranking lacks loses for certain. @param {Step} step @param {Move} move @param {Choice[]} ranking @returns {Judged} */
function judge(step, move, ranking) {
  const played = ranking.find((choice) => isSameMove(choice.move, move)) ?? { move, chance: 0, exact: true };
  const best = ranking.reduce((leader, choice) => (choice.chance > leader.chance ? choice : leader), played);
  // A move that was only estimated may be better than the best of those solved.
  const exact = played.exact && (best.chance === 1 || ranking.every((choice) => choice.exact));
  const cost = best.chance - played.chance;
  const explain = async () => {
    await breathe();
    return why(step.table, (await compare(step.table, best.move, move)).gains, cost, "IN_A_REVIEW");
  };
  return { step, played: move, chance: played.chance, best: best.move, bestChance: best.chance, cost, exact, explain };
}

/** @param {Judged} choice */
async function choiceToJson({ step: { round, table }, played, chance, best, bestChance, cost, exact, explain }) {
  const isMistake = cost >= constantsOf("api.advice.review").LEAST_MISTAKE;
  return {
    ...{
      round,
      phase: table.phase,
      played: moveToJson(played, table.hand),
      chance,
      best: moveToJson(best, table.hand),
    },
    ...{ best_chance: bestChance, cost, exact, why: isMistake ? await explain() : null },
  };
}

/**
 * What is said of a game that is lost, or proved unwinnable.
 * @type {(steps: Step[], choices: Judged[], firstHopeless: number, hindsight: Hindsight, start: Table) => Promise<Keys>}
 */
async function lossToJson(steps, choices, firstHopeless, hindsight, start) {
  const cause = causeOf(steps[steps.length - 1].table);
  // No decision follows the action that loses a face.
  const decisions = cause.kind === "face-lost" ? steps.slice(0, -1) : steps;
  const lastRound = (decisions.at(-1) ?? steps[0]).round;
  const loss = {
    cause,
    lost_from: decisions[firstHopeless]?.round ?? null,
    dead_end: deadEnd(steps.slice(hindsight.firstLost), lastRound),
  };
  if (hindsight.firstLost === 0) return { ...loss, opening_cause: causeOf(steps[0].table) };
  const rescue = hindsight.lastWon < 0 ? null : joinLines(steps[hindsight.lastWon].played, hindsight.line);
  if (rescue) requireWin(start, rescue);
  const turn = await turningPoint(steps, choices, hasUndecided(hindsight) ? lostFrom(firstHopeless) : hindsight);
  return { ...loss, turning_point: turn, rescue: rescue && lineToJson(rescue, start) };
}

/** A hand whose every action gives up a suit counts only if the line ends there: the next table says more. @param {Step[]} lostSteps @param {number} lastRound */
function deadEnd(lostSteps, lastRound) {
  for (const { table, round, move } of lostSteps) {
    const cause = evidentCause(table);
    if (cause?.cards.length && (cause.kind !== "search" || !move)) return { round: Math.min(round, lastRound), cause };
  }
  return null;
}
