// One game's search: it runs the schedule's turns, and tells the driver of each line and each refutation.
// See search/searcher.py. It takes all the memory that is free: first the transposition table, and after that a beam.

import { call, constantsOf, facts, newBlock } from "../machine/kernels.js";
import { allocate, bytesFor, bytesFree, freeFrom } from "../machine/memory.js";
import { requireNumbers, unpackLine } from "../machine/packing.js";
import { TranspositionTable } from "./transposition.js";

/** @import { Block } from "../machine/memory.js" */
/** @import { Cost, Driver } from "./driver.js" */
/** @import { Work } from "./questions.js" */

/** The most nodes between two looks at the clock and the signal. */
const LONGEST_SLICE = 2 ** 13;

export class Searcher {
  #driver;
  #work;
  #schedule;
  #table;
  #mostBeamStates;
  /** @type {Block[]} */
  #beam = [];
  #beamStates = 0;
  #isStopped = false;

  /**
   * @param {Driver} driver
   * @param {Work} work a dive has loaded the driver's game into it
   */
  constructor(driver, work) {
    this.#driver = driver;
    this.#work = work;
    this.#schedule = newBlock("schedule").set({ keeps_order: work.layout === "ordered" });
    const memory = bytesFree();
    const { TABLE_SHARE } = constantsOf("search.searcher");
    this.#table = new TranspositionTable(memory * TABLE_SHARE);
    this.#mostBeamStates = mostBeamStates(work.layout, memory * (1 - TABLE_SHARE));
  }

  /**
   * Finds a win within the budget, or proves that there is none, unless a limit comes first.
   * @param {Cost} budget
   */
  async settle(budget) {
    const { NO_LINE } = constantsOf("search.searcher");
    let isSettled = false;
    while (!this.#isStopped && !isSettled) {
      isSettled = await this.#takeTurn(budget, [NO_LINE, 0]);
    }
  }

  /** Closes the gap between a winning line and the floor, from both sides. */
  async optimise() {
    const driver = this.#driver;
    while (!this.#isStopped && driver.best && !driver.isOptimal) {
      await this.#takeTurn(driver.floor, driver.best.cost);
    }
  }

  /**
   * True if the turn answered its question.
   * @param {Cost} floor
   * @param {Cost} best
   */
  async #takeTurn(floor, best) {
    const { PAUSED, WON, REFUTED } = constantsOf("search.searcher");
    call("plan_turn", this.#schedule, this.#driver.nodes, ...floor, ...best);
    const turn = this.#schedule.field("turn");
    const sacrifices = turn.get("sacrifices");
    const retreats = turn.get("retreats");
    const width = turn.get("width");
    const { SACRIFICE_TIERS, RETREAT_TIERS } = constantsOf("search.beam");
    const beamStates = width * Math.min(sacrifices + 1, SACRIFICE_TIERS) * Math.min(retreats + 1, RETREAT_TIERS);
    let status = PAUSED;
    while (status === PAUSED && !this.#isStopped) {
      status = (await this.#playSlice(beamStates)) ?? PAUSED;
    }
    if (status === WON) {
      this.#driver.accept(unpackLine(this.#work.record.field("line")));
    }
    if (status === REFUTED) {
      this.#driver.ruleOut([sacrifices, retreats]);
    }
    return status === WON || status === REFUTED;
  }

  /**
   * How the slice ended, or null if the limits allow none.
   * @param {number} beamStates 0 for a depth-first search
   */
  async #playSlice(beamStates) {
    const driver = this.#driver;
    const { layout, record } = this.#work;
    while (!beamStates && this.#table.isCrowded(record.get("stored"))) {
      this.#dropBeam(); // growing borrows its memory
      await this.#table.grow();
    }
    this.#makeBeam(beamStates);
    const nodes = await driver.nextSlice(LONGEST_SLICE);
    this.#isStopped = nodes === 0;
    if (this.#isStopped) {
      return null;
    }
    const before = record.get("nodes");
    const status = call(`play_turn ${layout}`, record, this.#schedule, this.#table.words, this.#beam, nodes);
    driver.nodes += record.get("nodes") - before;
    requireNumbers(record.field("dealer"));
    return status;
  }

  /**
   * A beam narrows itself to the room that it is given.
   * @param {number} wanted
   */
  #makeBeam(wanted) {
    const { layout } = this.#work;
    const states = Math.max(Math.min(wanted, this.#mostBeamStates), facts.beams[layout].fewestStates);
    if (states <= this.#beamStates) {
      return;
    }
    this.#dropBeam();
    this.#beam = beamArrays(layout, states).map((each) => allocate(each.layout, each.shape));
    this.#beamStates = states;
  }

  #dropBeam() {
    if (this.#beam.length) {
      freeFrom(this.#beam[0]);
    }
    this.#beam = [];
    this.#beamStates = 0;
  }
}

/**
 * @param {string} layout
 * @param {number} states
 */
function beamArrays(layout, states) {
  const { arrays, fewestStates } = facts.beams[layout];
  return arrays.map((each) => ({
    ...each,
    shape: each.shape.map((size, axis) => size + (states - fewestStates) * each.growth[axis]),
  }));
}

/**
 * @param {string} layout
 * @param {number} memory
 */
function mostBeamStates(layout, memory) {
  /** @param {number} states */
  const bytesOf = (states) =>
    beamArrays(layout, states).reduce((all, each) => all + bytesFor(each.layout, each.shape), 0);
  // A beam takes a fixed part and so much a state, so scaling down a larger one's cost leaves out only that part.
  const { mostStates, fewestStates } = facts.beams[layout];
  return Math.min(mostStates, Math.floor((mostStates * (memory - 2 * bytesOf(fewestStates))) / bytesOf(mostStates)));
}
