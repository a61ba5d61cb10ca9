// Every move at a table with its chance of winning: exact where that fits the limits. See no_peek/ranking.py.

import { SUITS, movesOf } from "../../core.js";
import { call, constantsOf, facts, newBlock, newLargeBlock } from "../machine/kernels.js";
import { Budget } from "../machine/limits.js";
import { breathe } from "../machine/pauses.js";
import { borrowing, bytesFree, freeFrom } from "../machine/memory.js";
import { cardsOf, packMove, packView } from "../machine/packing.js";
import { newPlayer } from "./fair.js";

/** @import { Limits } from "../machine/limits.js" */
/**
 * @typedef {object} Choice
 * @property {Move} move
 * @property {number} chance an estimate is never 0 or 1
 * @property {boolean} exact
 * @property {number} [captureChance] of a discard
 * @property {boolean | null} [winnable] with every order known, if that was asked
 */
/**
 * @typedef {object} Ranked
 * @property {Choice[]} choices best first
 * @property {Move} obvious the move of the ten rules
 * @property {number} rule the number of the rule that decided it, or 0 if there is no choice
 * @property {Map<string, Cards>} needed by suit, the cards that it cannot spare, if it has any
 */

/**
 * A ranking for each decision of one game. The limits are for all of them together.
 * @param {Table[]} views
 * @param {Limits} limits
 * @param {Shuffle} shuffle
 * @returns {Promise<Ranked[]>}
 */
export const rankInTurn = (views, limits, shuffle) =>
  borrowing(async () => {
    const rankings = [];
    for (const view of views) {
      rankings.push(await new Ranking(view).estimated());
    }
    const budget = new Budget(limits);
    const endgames = new Endgames(budget, shuffle);
    // The last decision is the cheapest to solve, so it comes first. Each may spend half of the nodes that are left.
    for (const [earlier, ranking] of [...rankings.entries()].reverse()) {
      const nodes = Math.floor((budget.nodes - endgames.nodes) / (earlier ? 2 : 1));
      await endgames.solve(ranking, nodes, constantsOf("no_peek.ranking").ADVICE);
    }
    return rankings.map((ranking) => ranking.read());
  });

/** The moves of a table that is not over. It begins with estimates, and `Endgames.solve` completes it. */
export class Ranking {
  /** @param {Table} view */
  constructor(view) {
    this.view = view;
    this.record = newBlock("ranking").set({ table: packView(view), acting: view.phase === "capture" });
  }

  async estimated() {
    await borrowing(async () => {
      const player = newPlayer();
      do {
        await breathe();
      } while (!call("estimate_moves", player, this.record, constantsOf("no_peek.ranking").BREADTH));
    });
    return this;
  }

  /** @returns {Ranked} */
  read() {
    const { view, record } = this;
    const moves = new Map(movesOf(view).map((move) => [packMove(view, move), move]));
    /** @param {string} name */
    const valueAt = (name, place = 0) => record.field(name).from(place).values(1)[0];
    const order = record.field("order").values(record.get("count")).map(Number);
    const needed = new Map([...SUITS].map((suit, place) => [suit, cardsOf(valueAt("needed", place))]));
    return {
      choices: order.map((place) => ({
        move: /** @type {Move} */ (moves.get(valueAt("moves", place))),
        chance: valueAt("chances", place),
        exact: Boolean(valueAt("exact", place)),
        captureChance: view.phase === "discard" ? valueAt("capture_chances", place) : undefined,
      })),
      obvious: /** @type {Move} */ (moves.get(valueAt("obvious"))),
      rule: record.get("rule"),
      needed: new Map([...needed].filter(([, cards]) => cards.length)),
    };
  }
}

/** The search for chances under one rule set. Its memo grows, so it must be the last block taken while it runs. */
export class Endgames {
  #budget;
  #player = newPlayer();
  #plan = newBlock("plan");
  #stack;
  #mostEntries;
  #memo;

  /**
   * @param {Budget} budget
   * @param {Shuffle} shuffle
   */
  constructor(budget, shuffle) {
    this.#budget = budget;
    this.#stack = newBlock("stack").set({ prunes: true, turns_over: shuffle.generator === "turn-over" });
    this.#mostEntries = Math.min(Math.floor(bytesFree() / facts.layouts.memo.size), budget.nodes);
    this.#memo = newBlock("memo", constantsOf("no_peek.ranking").FIRST_MEMO);
  }

  /** How many it has spent in all. */
  get nodes() {
    return this.#stack.get("nodes");
  }

  /**
   * Makes the ranking's chances as exact as these nodes and the time limit allow.
   * @param {Ranking} ranking
   * @param {number} nodes
   * @param {number} aim
   */
  async solve(ranking, nodes, aim) {
    const { NODES_A_CALL } = constantsOf("no_peek.ranking");
    this.#plan.bytes.fill(0);
    this.#plan.set({ aim, nodes_left: nodes, has_reshuffled: ranking.view.reshuffles > 0 });
    do {
      await this.#makeRoom();
      await breathe();
      if (this.#budget.isOutOfTime) {
        this.#plan.set({ nodes_left: 0 });
      }
    } while (!call("solve_moves", this.#player, ranking.record, this.#plan, this.#stack, this.#memo, NODES_A_CALL));
  }

  /** A large memo is slow to clear, so only a search that has outgrown a small one gets it. */
  async #makeRoom() {
    const { length } = this.#memo;
    const size = Math.min(length * constantsOf("no_peek.ranking").MEMO_GROWTH, this.#mostEntries) & ~1;
    if (2 * this.nodes > length && size > length) {
      freeFrom(this.#memo);
      this.#memo = await newLargeBlock("memo", size);
    }
  }
}
