// Every move at a table with its chance of winning: exact where that fits the limits. See no_peek/ranking.py.

import { movesOf } from "../../core.js";
import { ruleOfThumb } from "../advice/rule-of-thumb.js";
import { call, constantsOf, facts, newBlock, newLargeBlock } from "../machine/kernels.js";
import { Budget } from "../machine/limits.js";
import { breathe } from "../machine/pauses.js";
import { borrowing, bytesFree, freeFrom } from "../machine/memory.js";
import { packMove, packView } from "../machine/packing.js";
import { newPlayer } from "./fair.js";

/** @import { Limits } from "../machine/limits.js" */
/** @typedef {{ move: Move, chance: number, exact: boolean }} Choice An estimate is never 0 or 1. */

/** The most nodes between two looks at the clock and the signal. */
const NODES_A_CALL = 20_000;

/** Every legal move, best first, at each of a game's decisions. They share the limits. @type {(views: Table[], limits: Limits) => Promise<Choice[][]>} */
export const rankInTurn = (views, limits) =>
  borrowing(async () => {
    const rankings = [];
    for (const view of views) rankings.push(await new Ranking(view).estimated());
    const budget = new Budget(limits);
    const endgames = new Endgames(budget);
    // The last decision is the cheapest to solve, so it comes first. Each may spend half of the nodes that are left.
    for (const [earlier, ranking] of [...rankings.entries()].reverse()) {
      const nodes = Math.floor((budget.nodes - endgames.nodes) / (earlier ? 2 : 1));
      await endgames.solve(ranking, Math.trunc(nodes * ranking.shareOfNodes));
    }
    return rankings.map((ranking) => ranking.choices());
  });

/** The moves of one table. It begins with estimates, and `Endgames.solve` completes it. */
export class Ranking {
  /** How much of the node limit is worth spending on exact chances. */
  shareOfNodes = 0;
  #moves;

  /** @param {Table} view */
  constructor(view) {
    this.#moves = new Map(movesOf(view).map((move) => [packMove(view, move), move]));
    const obvious = packMove(view, ruleOfThumb(view));
    this.record = newBlock("ranking").set({ table: packView(view), acting: view.phase === "capture", obvious });
  }

  async estimated() {
    const { ROUND_COST, BREADTH, UNFINISHED } = constantsOf("no_peek.ranking");
    await borrowing(async () => {
      const player = newPlayer(ROUND_COST);
      do {
        await breathe();
        this.shareOfNodes = call("estimate_moves", player, this.record, BREADTH);
      } while (this.shareOfNodes === UNFINISHED);
    });
    return this;
  }

  /** @returns {Choice[]} */
  choices() {
    const count = this.record.get("count");
    const [order, moves, chances, exact] = ["order", "moves", "chances", "exact"].map((name) =>
      this.record.field(name).values(count),
    );
    return order.map((place) => ({
      move: /** @type {Move} */ (this.#moves.get(moves[place])),
      chance: chances[place],
      exact: Boolean(exact[place]),
    }));
  }
}

/** The search for exact chances under one rule set. Its memo grows, so it must be the last block taken while it runs. */
export class Endgames {
  #budget;
  #stack = newBlock("stack");
  #mostEntries;
  #memo;

  /** @param {Budget} budget */
  constructor(budget) {
    this.#budget = budget;
    this.#mostEntries = Math.min(Math.floor(bytesFree() / facts.layouts.memo.size), budget.nodes);
    this.#memo = newBlock("memo", constantsOf("no_peek.ranking").FIRST_MEMO);
  }

  /** How many it has spent in all. */
  get nodes() {
    return this.#stack.get("nodes");
  }

  /** Makes as many of the ranking's chances exact as these nodes and the time limit allow. @param {Ranking} ranking @param {number} nodes */
  async solve(ranking, nodes) {
    let [lastNode, isDone] = [this.nodes + nodes, 0];
    while (!isDone) {
      await this.#makeRoom();
      await breathe();
      if (this.#budget.isOutOfTime) lastNode = 0;
      isDone = call("solve_moves", ranking.record, this.#stack, this.#memo, this.nodes + NODES_A_CALL, lastNode);
    }
  }

  /** A large memo is slow to clear, so only a search that has outgrown a small one gets it. */
  async #makeRoom() {
    const { length } = this.#memo;
    const size = Math.min(length * constantsOf("no_peek.ranking").MEMO_GROWTH, this.#mostEntries) & ~1;
    if (2 * this.nodes <= length || size <= length) return;
    freeFrom(this.#memo);
    this.#memo = await newLargeBlock("memo", size);
  }
}
