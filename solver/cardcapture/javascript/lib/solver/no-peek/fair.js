// The no-peek player's games. See no_peek/fair.py.

import { call, constantsOf, loadWeights, newBlock } from "../machine/kernels.js";
import { breathe } from "../machine/pauses.js";
import { borrowing } from "../machine/memory.js";
import { newDealer, packView, requireNumbers, unpackMoves } from "../machine/packing.js";

/** @param {number} roundCost the risk that it will run to save one round */
export function newPlayer(roundCost = constantsOf("no_peek.fair").ROUND_COST) {
  const player = newBlock("player");
  loadWeights(player.field("network"), "network");
  player.field("network").set({ round_cost: roundCost });
  return player;
}

/**
 * The player's line from a determined game that is not over, or null if it loses. The line is not yet replayed.
 * @param {Table} table
 * @param {number} [roundCost]
 * @returns {Promise<Line | null>}
 */
export const playOut = (table, roundCost) =>
  borrowing(async () => {
    await breathe();
    const start = newBlock("start").set({ table: packView(table), acting: table.phase === "capture" });
    const dealer = newDealer(table);
    const played = newBlock("played game");
    call("play_games", newPlayer(roundCost), start, dealer, newBlock("word").write([table.seed ?? 0]), played);
    requireNumbers(dealer);
    return played.get("won") ? unpackMoves(played, table.phase) : null;
  });

/**
 * Sacrifices buy safety but make a long line. So the player tries again in a hurry, and the shorter win is given.
 * @param {Table} table
 */
export async function playFair(table) {
  const line = await playOut(table);
  const hurried = line && (await playOut(table, constantsOf("no_peek.fair").HURRIED_ROUND_COST));
  return hurried && hurried.length < line.length ? hurried : line;
}
