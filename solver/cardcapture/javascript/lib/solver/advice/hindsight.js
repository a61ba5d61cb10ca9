// Advice with every order known: which moves still win, and the last decision from which a game could be won.
// See api/advice/hindsight.py.

import { joinLines, outcomeOf, playMove, playRound } from "../../core.js";
import { constantsOf } from "../machine/kernels.js";
import { Budget } from "../machine/limits.js";
import { breathe } from "../machine/pauses.js";
import { FINISHED } from "../search/driver.js";
import { findWin } from "../search/questions.js";
import { evidentCause } from "./causes.js";
import { isSameMove } from "./moves.js";

/** @import { Choice } from "../no-peek/ranking.js" */
/** @import { Limits } from "../machine/limits.js" */
/** @import { Finding } from "../search/driver.js" */
/**
 * @typedef {object} Step A table at which the player chose `move`; or, with no move, the table at which the line ends.
 * @property {number} round
 * @property {Table} table
 * @property {Line} played the rounds that led here
 * @property {Move | null} move
 * @property {Table} after
 */
/**
 * @typedef {object} Hindsight What the search found with every order known. Steps are given by their index in the game.
 * @property {number} firstLost this step and all later ones are proved unwinnable
 * @property {number} lastWon -1 if there is none
 * @property {Line} line it wins from `lastWon`
 */

/** What a search can find of a choice, in the order in which choices are then listed. */
export const PEEK_ORDER = [true, null, false];

/**
 * Each decision of the game, and then its last table. Drawing to an empty hand is no decision.
 * @param {GameRecord} record
 */
export function stepsOf({ start, line }) {
  /** @type {Step[]} */
  const steps = [];
  let table = start;
  for (const [index, { discard, drawn, action }] of line.entries()) {
    const [atCapture, after] = playRound(table, line[index]);
    const round = index + 1;
    const played = line.slice(0, index);
    if (table.phase === "discard" && table.hand.length) {
      steps.push({ round, table, played, move: { discard }, after: atCapture });
    }
    if (action) {
      steps.push({ round, table: atCapture, played: [...played, { discard, drawn }], move: action, after });
    }
    table = after;
  }
  steps.push({
    round: line.length + Number(Boolean(line.at(-1)?.action)),
    table,
    played: line,
    move: null,
    after: table,
  });
  return steps;
}

/**
 * @param {number} firstLost
 * @returns {Hindsight}
 */
export const lostFrom = (firstLost) => ({ firstLost, lastWon: -1, line: [] });

/**
 * Whether some steps are proved neither won nor lost.
 * @param {Hindsight} hindsight
 */
export const hasUndecided = ({ firstLost, lastWon }) => lastWon + 1 < firstLost;

/**
 * @param {Table} table
 * @param {Line} line
 * @returns {Move | null}
 */
export const firstMove = (table, [{ discard, action }]) => (table.phase === "discard" ? { discard } : (action ?? null));

/**
 * Whether the game can be won after each choice. One that the limits leave undecided is left out.
 * @param {Table} table
 * @param {Choice[]} choices
 * @param {Limits} limits
 */
export async function stillWinnable(table, choices, limits) {
  // A chance of exactly 0 or 1 holds for every order.
  const certain = choices.filter(({ exact, chance }) => exact && (chance === 0 || chance === 1));
  const verdicts = new Map(certain.map((choice) => [choice, choice.chance === 1]));
  const searches = new Searches(limits);
  for (const nodes of searches.passes()) {
    if (verdicts.size === choices.length) {
      break;
    }
    for (const choice of choices.filter((each) => !verdicts.has(each))) {
      const { verdict } = await searches.findWin(playMove(table, choice.move), nodes);
      if (verdict !== "unknown") {
        verdicts.set(choice, verdict === "winnable");
      }
    }
  }
  return verdicts;
}

/**
 * Searches the steps from the last to the first, since the nearer the loss, the quicker the proof.
 * @param {Step[]} steps
 * @param {Move[]} advised each step's best move on what could be seen
 * @param {Limits} limits
 */
export async function lookBack(steps, advised, limits) {
  const searches = new Searches(limits);
  const found = lostFrom(steps.length);
  for (const nodes of searches.passes()) {
    if (!hasUndecided(found)) {
      break;
    }
    for (let place = found.firstLost - 1; place > found.lastWon; place--) {
      const { verdict, line } = await searches.findWin(steps[place].table, nodes);
      if (verdict === "unwinnable") {
        found.firstLost = place;
      }
      if (line) {
        found.lastWon = place;
        found.line = line;
      }
    }
  }
  const step = steps[found.lastWon];
  const best = advised[found.lastWon];
  if (!step?.move || isSameMove(step.move, best) || isSameMove(firstMove(step.table, found.line), best)) {
    return found;
  }
  // A way out that the player could have found teaches more than one that only the shuffles justify.
  const { line: rest } = await searches.findWin(playMove(step.table, best), Infinity);
  return rest ? { ...found, line: joinLines(["discard" in best ? best : { discard: [], action: best }], rest) } : found;
}

/** Searches that share one game's limits. */
class Searches {
  #budget;
  #nodesLeft;

  /** @param {Limits} limits */
  constructor(limits) {
    this.#budget = new Budget(limits);
    this.#nodesLeft =
      limits.nodes < Infinity ? limits.nodes : constantsOf("api.advice.hindsight").SEARCH_PACE * this.#budget.nodes;
  }

  get #isSpent() {
    return this.#nodesLeft <= 0 || this.#budget.isOutOfTime;
  }

  /** The nodes for each search of a pass. They grow, so that one hard proof cannot hold up the quick answers. */
  *passes() {
    const { FIRST_SHARE, SHARE_GROWTH } = constantsOf("api.advice.hindsight");
    for (let nodes = Math.max(Math.floor(this.#nodesLeft / FIRST_SHARE), 1); !this.#isSpent; nodes *= SHARE_GROWTH) {
      yield nodes;
    }
  }

  /**
   * @param {Table} table
   * @param {number} nodes
   * @returns {Promise<Finding>}
   */
  async findWin(table, nodes) {
    const outcome = evidentCause(table) ? "lost" : outcomeOf(table);
    if (outcome) {
      return FINISHED[outcome];
    }
    if (this.#isSpent) {
      return { verdict: "unknown", nodes: 0 };
    }
    await breathe();
    const finding = await findWin(table, this.#budget.limits(Math.min(nodes, this.#nodesLeft)));
    this.#nodesLeft -= Math.max(finding.nodes, 1);
    return finding;
  }
}
