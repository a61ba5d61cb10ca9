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
import { choiceOf, standingOf, thinSuit } from "./explaining.js";
import { hasUndecided, lookBack, lostFrom, stepsOf } from "./hindsight.js";
import { isHopeless, openingKeys } from "./hint.js";
import { why } from "./reasons.js";
import { turningPoint } from "./turning-point.js";
import { say } from "./words.js";

/** @import { Choice, Ranked } from "../no-peek/ranking.js" */
/** @import { Limits } from "../machine/limits.js" */
/** @import { Hindsight, Step } from "./hindsight.js" */
/**
 * @typedef {object} Judged A choice, on what the player could see.
 * @property {Step} step
 * @property {Move} played
 * @property {number} chance
 * @property {Move} best
 * @property {number} bestChance
 * @property {number} cost how far `chance` is below `bestChance`
 * @property {boolean} exact
 * @property {() => Promise<string>} explain what `best` gains over the move played
 */

/** @type {import("../question.js").Command} */
export async function review(record, settings) {
  if (record.line.length === 0) {
    throw new InputError(say("nothing_to_review"));
  }
  const end = replay(record.start, record.line);
  const steps = stepsOf(record);
  const outcome = outcomeOf(end);
  const rounds = record.line.filter(({ action }) => action).length;
  const isWon = outcome === "won";
  const mustSearch = isDetermined(end) && !isWon;
  const allowed = limitsOf(constantsOf("api.advice.review").REVIEW_LIMITS, settings);
  const limits = mustSearch ? halved(allowed) : allowed;
  const { choices, thinSuits, firstHopeless } = await judgeInTurn(isWon ? steps.slice(0, -1) : steps, limits, end);
  const advised = choices.map(({ best }) => best);
  const open = steps.slice(0, firstHopeless);
  const hindsight = mustSearch ? await lookBack(open, advised, limits) : lostFrom(firstHopeless);
  const answer = {
    ...openingKeys(record),
    outcome,
    rounds,
    choices: await choicesToJson(choices, new Set(thinSuits.map(({ round }) => round)), outcome === "lost"),
    thin_suits: thinSuits,
    last_winnable_round: isDetermined(end) && isWon ? rounds : (steps[hindsight.lastWon]?.round ?? null),
    last_winnable_proved: isDetermined(end) && (isWon || !hasUndecided(hindsight)),
    cause: null,
    lost_from: null,
    turning_point: null,
    opening_cause: null,
    dead_end: null,
    rescue: null,
  };
  if (isWon || hindsight.firstLost === steps.length) {
    return answer;
  }
  const loss = await lossToJson(steps, choices, firstHopeless, hindsight, record.start);
  if ("turning_point" in loss && loss.turning_point) {
    answer.choices[loss.turning_point.choice].quiet = false;
  }
  return { ...answer, ...loss };
}

/**
 * Each choice judged, the suits that became thin, and the index of the first step from which no play can win.
 * @param {Step[]} steps
 * @param {Limits} limits
 * @param {Recipe} recipe
 */
async function judgeInTurn(steps, limits, { shuffle }) {
  const openViews = [];
  for (const { table } of steps) {
    await breathe();
    if (evidentCause(table)) {
      break;
    }
    openViews.push(viewOf(table));
  }
  const rankings = await rankInTurn(openViews, limits, shuffle);
  /** @type {Judged[]} */
  const choices = [];
  let firstHopeless = rankings.length;
  for (const [place, step] of steps.entries()) {
    if (place < firstHopeless && (isHopeless(rankings[place].choices) || choices.at(-1)?.chance === 0)) {
      firstHopeless = place;
    }
    // What follows a hopeless table is hopeless, whether or not its own search finished.
    if (step.move) {
      choices.push(judge(step, step.move, place < firstHopeless ? rankings[place].choices : []));
    }
  }
  const later = rankings.slice(firstHopeless).flatMap((ranked) => ranked.choices);
  if (later.some(({ exact, chance }) => exact && chance > 0)) {
    throw new ContradictionError("it proved a chance of winning after a table that it had proved hopeless");
  }
  return { choices, thinSuits: [...newlyThin(steps, rankings.slice(0, firstHopeless))], firstHopeless };
}

/**
 * @param {Step[]} steps
 * @param {Ranked[]} rankings
 */
function* newlyThin(steps, rankings) {
  for (const [place, { needed }] of rankings.entries()) {
    for (const [suit, cards] of needed) {
      if (!rankings[place - 1]?.needed.has(suit)) {
        yield thinSuit(steps[place].table, suit, cards, steps[place - 1]?.round ?? 0);
      }
    }
  }
}

/**
 * @param {Step} step
 * @param {Move} move
 * @param {Choice[]} ranking
 * @returns {Judged}
 */
function judge(step, move, ranking) {
  const played = choiceOf(ranking, move);
  const best = ranking.reduce((leader, choice) => (choice.chance > leader.chance ? choice : leader), played);
  // A move that was only estimated may be better than the best of those solved.
  const exact = played.exact && (best.chance === 1 || ranking.every((choice) => choice.exact));
  const cost = best.chance - played.chance;
  const explain = async () => {
    await breathe();
    return why(step.table, await compare(step.table, best.move, move, cost), cost, "review_names");
  };
  return { step, played: move, chance: played.chance, best: best.move, bestChance: best.chance, cost, exact, explain };
}

/**
 * @param {Judged[]} choices
 * @param {Set<unknown>} thinning the rounds that left a suit thin
 * @param {boolean} isLost
 */
async function choicesToJson(choices, thinning, isLost) {
  const { LEAST_MISTAKE } = constantsOf("result_types.odds");
  const { SWING_OF_LUCK } = constantsOf("api.advice.review");
  const written = [];
  for (const [place, { step, played, chance, best, bestChance, cost, exact, explain }] of choices.entries()) {
    const isMistake = cost >= LEAST_MISTAKE;
    const isSwing = place > 0 && Math.abs(bestChance - choices[place - 1].chance) >= SWING_OF_LUCK;
    const isFatal = isLost && place === choices.length - 1;
    written.push({
      round: step.round,
      phase: step.table.phase,
      played: moveToJson(played, step.table.hand),
      chance,
      best: moveToJson(best, step.table.hand),
      best_chance: bestChance,
      cost,
      exact,
      why: isMistake ? await explain() : null,
      standing: standingOf(chance, cost),
      quiet: !(isMistake || isSwing || isFatal || thinning.has(step.round)),
    });
  }
  return written;
}

/**
 * What is said of a game that is lost, or proved unwinnable.
 * @param {Step[]} steps
 * @param {Judged[]} choices
 * @param {number} firstHopeless
 * @param {Hindsight} hindsight
 * @param {Table} start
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
  if (hindsight.firstLost === 0) {
    return { ...loss, opening_cause: causeOf(steps[0].table) };
  }
  const rescue = hindsight.lastWon < 0 ? null : joinLines(steps[hindsight.lastWon].played, hindsight.line);
  if (rescue) {
    requireWin(start, rescue);
  }
  const turn = await turningPoint(steps, choices, hasUndecided(hindsight) ? lostFrom(firstHopeless) : hindsight);
  return { ...loss, turning_point: turn, rescue: rescue && lineToJson(rescue, start) };
}

/**
 * A hand whose every action gives up a suit counts only if the line ends there: the next table says more.
 * @param {Step[]} lostSteps
 * @param {number} lastRound
 */
function deadEnd(lostSteps, lastRound) {
  for (const { table, round, move } of lostSteps) {
    const cause = evidentCause(table);
    if (cause?.cards.length && (cause.kind !== "search" || !move)) {
      return { round: Math.min(round, lastRound), cause };
    }
  }
  return null;
}
