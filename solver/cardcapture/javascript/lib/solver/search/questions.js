// What the rest of the library asks of the search of determined games. See search/questions.py.

import { PACK, enemiesOf, keepsOrder, numberOf, outcomeOf, replay, unshuffled } from "../../core.js";
import { call, constantsOf, facts, factsOf, loadWeights, newBlock } from "../machine/kernels.js";
import { allocate, borrowing } from "../machine/memory.js";
import { fillDealer, packView, requireNumbers, unpackLine } from "../machine/packing.js";
import { Driver, FINISHED, stalls } from "./driver.js";
import { Searcher } from "./searcher.js";

/** @import { Limits } from "../machine/limits.js" */
/** @import { Block } from "../machine/memory.js" */
/** @import { Finding } from "./driver.js" */

/**
 * @typedef {object} Work
 * @property {Block} record the record that the kernels search in
 * @property {string} layout which of its two kinds it is
 * @property {Block} seeds the one seed to dive into, or `LOADED_GAME`
 * @property {Record<string, Block>} dives where a dive leaves what it found
 */

/**
 * Any win, or the proof that there is none.
 * A line `toShow` sacrifices the last enemy only if a short search finds no other way.
 * @param {Table} table
 * @param {Limits} limits
 * @param {{ toShow?: boolean, onProgress?: (finding: Finding) => void }} options
 */
export function findWin(table, limits, { toShow = false, onProgress } = {}) {
  return search(new Driver(table, limits, onProgress), async (driver, work) => {
    if (firstDive(driver, work, toShow)) {
      return;
    }
    await borrowing(() => new Searcher(driver, work).settle(anyWin()));
    if (toShow && driver.best && stalls(driver.best.line)) {
      await replanEnding(driver, driver.best.line);
    }
  });
}

/**
 * The best win found within the limits, and the bound that was proved.
 * @param {Table} table
 * @param {Limits} limits
 * @param {{ onProgress?: (finding: Finding) => void }} options
 */
export function findOptimal(table, limits, { onProgress } = {}) {
  return search(new Driver(table, limits, onProgress), async (driver, work) => {
    const isWon = firstDive(driver, work, false);
    const searcher = new Searcher(driver, work);
    if (!isWon) {
      await searcher.settle(anyWin());
    }
    await searcher.optimise();
  });
}

/**
 * A win of captures alone. If there is none, the bound rises.
 * @param {Table} table
 * @param {Limits} limits
 */
export function findPerfect(table, limits) {
  return search(new Driver(table, limits), async (driver, work) => {
    dive(driver, work, 0, 0);
    await new Searcher(driver, work).settle([0, 0]);
  });
}

/**
 * For many seeds under one rule set and shuffle, which then share a record. The function that it returns gives a new
 * game's finding as `findWin` would show it, or null if that takes more than a dive.
 * @param {Table} first one of those games
 * @param {Limits} limits
 */
export function seedDiver(first, limits) {
  const work = newWork(first);
  work.record.field("dealer").set({
    enemies_first: first.shuffle.first === "enemies",
    unshuffled: unshuffled(PACK, first.shuffle).map(numberOf),
  });
  return (/** @type {Table} */ table) => {
    const driver = new Driver(table, limits);
    work.seeds.write([Number(table.seed)]);
    return firstDive(driver, work, true) ? driver.finding() : null;
  };
}

/** @returns {import("./driver.js").Cost} */
function anyWin() {
  const { UNLIMITED } = constantsOf("search_driver");
  return [UNLIMITED, UNLIMITED];
}

/**
 * @param {Driver} driver
 * @param {(driver: Driver, work: Work) => Promise<void>} plan
 * @returns {Promise<Finding>}
 */
async function search(driver, plan) {
  const outcome = outcomeOf(driver.table);
  if (outcome) {
    return FINISHED[outcome];
  }
  await borrowing(() => plan(driver, newWork(driver.table)));
  return driver.finding();
}

/**
 * @param {Table} table
 * @returns {Work}
 */
function newWork(table) {
  const layout = keepsOrder(table.shuffle) ? "ordered" : "keyed";
  const { word, moveOrders } = factsOf(table.rules);
  const record = newBlock(layout).set({
    rules: word,
    threads: 1,
    table: packView(table),
    may_discard: table.phase === "discard",
  });
  fillDealer(record.field("dealer"), table);
  loadWeights(record.field("weights"), "move order", moveOrders[table.shuffle.generator]);
  const seeds = newBlock("word").write([constantsOf("search.dive").LOADED_GAME]);
  const dives = Object.fromEntries(
    Object.entries(facts.dives).map(([name, each]) => [name, allocate(each.layout, each.shape)]),
  );
  return { layout, record, seeds, dives };
}

/**
 * The dive with which a search begins. True if it wins.
 * @param {Driver} driver
 * @param {Work} work
 * @param {boolean} toShow
 */
function firstDive(driver, work, toShow) {
  const { DIVE_NODES_AN_ENEMY, ENDING_NODES, WITHOUT_JOKERS } = constantsOf("search.questions");
  const { table, limits } = driver;
  const usual = (table.rules.jokers === "0" ? WITHOUT_JOKERS : DIVE_NODES_AN_ENEMY) * enemiesOf(table).length;
  const most = Math.min(usual + ENDING_NODES, limits.nodes);
  const line = dive(driver, work, Math.min(usual, most), toShow ? most : 0);
  if (line.length > 0) {
    driver.accept(line);
  }
  return line.length > 0;
}

/**
 * Dives from ever earlier in a line that stalls, until one wins and does not.
 * @param {Driver} driver
 * @param {Line} line
 */
async function replanEnding(driver, line) {
  const { ENDING_NODES, ROUNDS_REPLANNED } = constantsOf("search.questions");
  for (const rounds of ROUNDS_REPLANNED) {
    const opening = line.slice(0, -rounds);
    const nodes = await driver.nextSlice(ENDING_NODES);
    const ending = await borrowing(() => dive(driver, newWork(replay(driver.table, opening)), nodes, nodes));
    if (ending.length > 0 && !stalls(ending)) {
      driver.accept([...opening, ...ending], { atAnyCost: true });
      return;
    }
  }
}

/**
 * Makes a game the root of the record's searches, and dives into it. The line is empty if that finds no win.
 * @param {Driver} driver
 * @param {Work} work
 * @param {number} nodes
 * @param {number} endingLimit the nodes in all for a win that does not stall
 */
function dive(driver, { layout, record, seeds, dives }, nodes, endingLimit) {
  dives.lines.bytes.fill(0);
  call(`dive_into_seeds ${layout}`, record, seeds, Object.values(dives), 0, 1, nodes, endingLimit);
  requireNumbers(record.field("dealer"));
  driver.nodes += Number(dives.nodes.values()[0]);
  return unpackLine(dives.lines);
}
