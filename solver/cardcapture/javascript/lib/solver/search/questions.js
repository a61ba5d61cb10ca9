// What the rest of the library asks of the search of determined games. See search/questions.py.

import { enemiesOf, keepsOrder, outcomeOf } from "../../core.js";
import { call, constantsOf, facts, factsOf, loadWeights, newBlock } from "../machine/kernels.js";
import { allocate, borrowing } from "../machine/memory.js";
import { fillDealer, packView, requireNumbers, unpackLine } from "../machine/packing.js";
import { Driver, FINISHED } from "./driver.js";
import { Searcher } from "./searcher.js";

/** @import { Limits } from "../machine/limits.js" */
/** @import { Block } from "../machine/memory.js" */
/** @import { Finding } from "./driver.js" */
/** @typedef {(table: Table, limits: Limits, onProgress?: (finding: Finding) => void) => Promise<Finding>} Question */
/** @typedef {{ layout: string, record: Block }} Work The record that the kernels search in, and which of the two it is. */

/** Any win, or the proof that there is none. @type {Question} */
export const findWin = (table, limits, onProgress) =>
  search(new Driver(table, limits, onProgress), async (driver, work) => {
    if (!dive(driver, work, diveNodes(driver))) await new Searcher(driver, work).settle(anyWin());
  });

/** The best win found within the limits, and the bound that was proved. @type {Question} */
export const findOptimal = (table, limits, onProgress) =>
  search(new Driver(table, limits, onProgress), async (driver, work) => {
    const isWon = dive(driver, work, diveNodes(driver));
    const searcher = new Searcher(driver, work);
    if (!isWon) await searcher.settle(anyWin());
    await searcher.optimise();
  });

/** A win of captures alone. If there is none, the bound rises. @type {Question} */
export const findPerfect = (table, limits) =>
  search(new Driver(table, limits), async (driver, work) => {
    dive(driver, work, 0);
    await new Searcher(driver, work).settle([0, 0]);
  });

/** @returns {import("./driver.js").Cost} */
function anyWin() {
  const { UNLIMITED } = constantsOf("search_driver");
  return [UNLIMITED, UNLIMITED];
}

/** @param {Driver} driver @param {(driver: Driver, work: Work) => Promise<void>} plan */
async function search(driver, plan) {
  const outcome = outcomeOf(driver.table);
  if (outcome) return FINISHED[outcome];
  await borrowing(() => plan(driver, newWork(driver.table)));
  return driver.finding();
}

/** @param {Table} table @returns {Work} */
function newWork(table) {
  const [layout, { word, moveOrders }] = [keepsOrder(table.shuffle) ? "ordered" : "keyed", factsOf(table.rules)];
  const record = newBlock(layout).set({
    rules: word,
    threads: 1,
    table: packView(table),
    may_discard: table.phase === "discard",
  });
  fillDealer(record.field("dealer"), table);
  loadWeights(record.field("weights"), "move order", moveOrders[table.shuffle.generator]);
  return { layout, record };
}

/** @param {Driver} driver */
function diveNodes({ table, limits }) {
  const { DIVE_NODES_AN_ENEMY, WITHOUT_JOKERS } = constantsOf("search.questions");
  return Math.min(
    limits.nodes,
    (table.rules.jokers === "0" ? WITHOUT_JOKERS : DIVE_NODES_AN_ENEMY) * enemiesOf(table).length,
  );
}

/** Makes the game the root of the record's searches, and dives into it. True if that wins. @type {(driver: Driver, work: Work, nodes: number) => boolean} */
function dive(driver, { layout, record }, nodes) {
  const dives = Object.fromEntries(
    Object.entries(facts.dives).map(([name, each]) => [name, allocate(each.layout, each.shape)]),
  );
  const seeds = newBlock("word").write([constantsOf("search.dive").LOADED_GAME]);
  call(`dive_into_seeds ${layout}`, record, seeds, Object.values(dives), 0, 1, nodes);
  requireNumbers(record.field("dealer"));
  driver.nodes += record.get("nodes");
  const [isWon] = dives.won.values();
  if (isWon) driver.accept(unpackLine(dives.lines));
  return Boolean(isWon);
}
