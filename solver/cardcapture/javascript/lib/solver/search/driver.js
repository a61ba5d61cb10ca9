// What a search runs under: the limits, the best line so far and the proved bound. See search_driver.py.
// No line is accepted until the plain rules have replayed it.

import { InputError, countActions, enemiesOf, isFace, outcomeOf, replay } from "../../core.js";
import { ContradictionError } from "../faults.js";
import { constantsOf } from "../machine/kernels.js";
import { secondsNow } from "../machine/limits.js";
import { breathe } from "../machine/pauses.js";

/** @import { Limits } from "../machine/limits.js" */
/** @typedef {[sacrifices: number, retreats: number]} Cost What a line spends or, as a budget, the most that it may. */
/**
 * @typedef {object} Finding What is known of one table. The line and the bound count from there.
 * @property {"winnable" | "unwinnable" | "unknown" | "chance"} verdict
 * @property {number} nodes
 * @property {Line} [line]
 * @property {boolean} [optimal]
 * @property {{ rounds: number, retreats: number }} [bound]
 */

/**
 * What is known of a game that is over.
 * @type {Record<string, Finding>}
 */
export const FINISHED = {
  won: { verdict: "winnable", nodes: 0, line: [], optimal: true, bound: { rounds: 0, retreats: 0 } },
  lost: { verdict: "unwinnable", nodes: 0 },
};

/**
 * The table after a line of the kernels'.
 * @param {Table} table
 * @param {Line} line
 */
export function replayFound(table, line) {
  try {
    return replay(table, line);
  } catch (error) {
    throw error instanceof InputError
      ? new ContradictionError(`it made a line that the rules refuse (${error.message})`)
      : error;
  }
}

/**
 * @param {Table} table
 * @param {Line} line
 */
export function requireWin(table, line) {
  if (outcomeOf(replayFound(table, line)) !== "won") {
    throw new ContradictionError("it made a line that does not win");
  }
}

/**
 * Whether a winning line sacrifices the last enemy, which then returns at once.
 * @param {Line} line
 */
export const stalls = (line) => line.at(-2)?.action?.action === "sacrifice";

/**
 * Below 0 if the first cost is the better.
 * @param {Cost} one
 * @param {Cost} other
 */
const compare = (one, other) => one[0] - other[0] || one[1] - other[1];

/** One search of one unfinished, determined game. The search adds to `nodes` as it goes. */
export class Driver {
  /**
   * The best win found, and its cost.
   * @type {{ line: Line, cost: Cost } | undefined}
   */
  best;
  /**
   * The lowest cost that no exhaustive search has ruled out.
   * @type {Cost}
   */
  floor = [0, 0];
  isUnwinnable = false;
  nodes = 0;
  #deadline;
  #onProgress;
  #nextReport = 0;

  /**
   * @param {Table} table
   * @param {Limits} limits
   * @param {(finding: Finding) => void} [onProgress]
   */
  constructor(table, limits, onProgress) {
    this.table = table;
    this.limits = limits;
    this.#onProgress = onProgress;
    this.#deadline = secondsNow() + limits.seconds;
  }

  get isOptimal() {
    return this.best !== undefined && compare(this.best.cost, this.floor) === 0;
  }

  /**
   * How many of these nodes may be searched now: 0 once a limit is reached.
   * @param {number} nodes
   */
  async nextSlice(nodes) {
    if (this.#onProgress && secondsNow() >= this.#nextReport) {
      this.#nextReport = secondsNow() + constantsOf("search_driver").PROGRESS_SECONDS;
      this.#onProgress(this.finding());
    }
    await breathe();
    return secondsNow() > this.#deadline ? 0 : Math.max(0, Math.min(nodes, this.limits.nodes - this.nodes));
  }

  /** @param {Line} line */
  accept(line, { atAnyCost = false } = {}) {
    requireWin(this.table, line);
    /** @type {Cost} */
    const cost = [countActions(line, "sacrifice"), countActions(line, "retreat")];
    if (atAnyCost || !this.best || compare(cost, this.best.cost) < 0) {
      this.best = { line, cost };
    }
    this.#requireConsistent();
  }

  /**
   * Only an exhaustive search that found no win within the budget may call this.
   * @param {Cost} budget
   */
  ruleOut([sacrifices, retreats]) {
    if (this.best && this.best.cost[0] <= sacrifices && this.best.cost[1] <= retreats) {
      throw new ContradictionError("one search ruled out a win that another had found");
    }
    // A retreat loses an enemy that is no face, so a budget of this many retreats is no limit.
    const mostRetreats =
      this.table.rules.retreat === "no" ? 0 : enemiesOf(this.table).filter((card) => !isFace(card)).length;
    /** @type {Cost} */
    let floor = this.floor;
    if (retreats >= mostRetreats) {
      this.isUnwinnable ||= sacrifices === constantsOf("search_driver").UNLIMITED;
      floor = [sacrifices + 1, 0];
    } else if (sacrifices === floor[0]) {
      floor = [sacrifices, retreats + 1];
    }
    if (compare(floor, this.floor) > 0) {
      this.floor = floor;
    }
    this.#requireConsistent();
  }

  /** @returns {Finding} */
  finding() {
    const { best, floor, nodes } = this;
    if (this.isUnwinnable) {
      return { verdict: "unwinnable", nodes };
    }
    const bound = { rounds: enemiesOf(this.table).length + floor[0], retreats: floor[1] };
    return { verdict: best ? "winnable" : "unknown", nodes, line: best?.line, optimal: this.isOptimal, bound };
  }

  /** A line below the floor would show that some cut is unsound. */
  #requireConsistent() {
    if (this.best && (this.isUnwinnable || compare(this.best.cost, this.floor) < 0)) {
      throw new ContradictionError("it found a win after a search had ruled that out");
    }
  }
}
