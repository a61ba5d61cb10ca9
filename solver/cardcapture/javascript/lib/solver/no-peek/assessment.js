// The odds of a hidden game: sampled orders, played with foresight and without, and the exact chance if it fits.
// See no_peek/assessment.py.

import { ENEMY_PILE, STARTER_PILE, definedOnly, enemiesOf, maxSeed, shuffled, viewOf } from "../../core.js";
import { ContradictionError } from "../faults.js";
import { constantsOf } from "../machine/kernels.js";
import { Budget } from "../machine/limits.js";
import { borrowing } from "../machine/memory.js";
import { requireWin } from "../search/driver.js";
import { findWin } from "../search/questions.js";
import { playOut } from "./fair.js";
import { Endgames, Ranking } from "./ranking.js";

/** @import { Limits } from "../machine/limits.js" */
/** @import { Finding } from "../search/driver.js" */
/** @typedef {{ won: number, lost: number, played: number, fairWins: number, nodes: number }} Tally */

/**
 * For a game that is not over. The samples keep any order that it gives, and share the nodes evenly with `exact`.
 * @param {Table} table
 * @param {Limits} limits
 * @param {number} [samples]
 * @returns {Promise<Finding & { odds: Keys }>}
 */
export const assess = (table, limits, samples = constantsOf("result_types.odds").DEFAULT_SAMPLES) =>
  borrowing(async () => {
    const { ENDGAME_ENEMIES, GLANCE_NODES, LONG_SHOT_SHARE, MOST_FOR_A_LONG_SHOT } = constantsOf("no_peek.assessment");
    const ranking = await new Ranking(viewOf(table)).estimated();
    const budget = new Budget(limits);
    const endgames = new Endgames(budget, table.shuffle);
    let exactNodes = Math.floor(budget.nodes / 2);
    if (enemiesOf(table).length > ENDGAME_ENEMIES) {
      exactNodes = Math.min(Math.floor(exactNodes / LONG_SHOT_SHARE), MOST_FOR_A_LONG_SHOT);
    }

    let exact = await exactChance(ranking, endgames, Math.min(exactNodes, GLANCE_NODES));
    const hopeless = { won: 0, lost: samples, played: samples, fairWins: 0, nodes: 0 };
    const tally = exact === 0 ? hopeless : await sample(table, samples, budget, exact === 1);
    exact ??= await exactChance(ranking, endgames, exactNodes - endgames.nodes);
    const verdict = exact === 1 ? "winnable" : exact === 0 ? "unwinnable" : "chance";
    return {
      verdict,
      nodes: tally.nodes + endgames.nodes,
      odds: oddsToJson(withProof(tally, samples, exact), samples, exact),
    };
  });

/**
 * The n-th sample: its seed decides the reshuffles, and each order that the game leaves open.
 * @param {Table} table
 * @param {number} nth
 * @returns {Table}
 */
export function determinised(table, nth) {
  const seed = constantsOf("no_peek.assessment").FIRST_SAMPLE_SEED + nth;
  const enemy = table.isEnemyKnown ? table.enemy : shuffled(table.enemy, seed, ENEMY_PILE);
  const draw = table.isDrawKnown ? table.draw : shuffled(table.draw, seed, STARTER_PILE + table.reshuffles);
  return { ...table, seed: seed % (maxSeed(table.shuffle) + 1), enemy, draw, isEnemyKnown: true, isDrawKnown: true };
}

/**
 * With `isWon` every order is known to be winnable, so none is searched.
 * @param {Table} table
 * @param {number} samples
 * @param {Budget} budget
 * @param {boolean} isWon
 * @returns {Promise<Tally>}
 */
async function sample(table, samples, budget, isWon) {
  const tally = { won: 0, lost: 0, played: 0, fairWins: 0, nodes: 0 };
  const nodesEach = Math.max(Math.floor(budget.nodes / 2 / samples), 1);
  for (; tally.played < samples && !budget.isOutOfTime; tally.played++) {
    const game = determinised(table, tally.played);
    const fairLine = await playOut(game);
    const { verdict, nodes } = isWon
      ? { verdict: "winnable", nodes: 0 }
      : await findWin(game, budget.limits(nodesEach));
    if (fairLine && verdict === "unwinnable") {
      throw new ContradictionError(
        `the no-peek player won sample ${tally.played + 1}, which the search called unwinnable`,
      );
    }
    if (fairLine && tally.played % constantsOf("no_peek.assessment").REPLAY_EVERY === 0) {
      requireWin(game, fairLine);
    }
    // The player's own win settles a sample that the search left open.
    tally.won += Number(Boolean(fairLine) || verdict === "winnable");
    tally.lost += Number(verdict === "unwinnable");
    tally.fairWins += Number(Boolean(fairLine));
    tally.nodes += nodes;
  }
  return tally;
}

/**
 * The best move's chance is the table's if it is 1, or if no other move is only estimated.
 * @param {Ranking} ranking
 * @param {Endgames} endgames
 * @param {number} nodes
 */
async function exactChance(ranking, endgames, nodes) {
  await endgames.solve(ranking, nodes, constantsOf("no_peek.assessment").BEST_CHANCE);
  const { choices } = ranking.read();
  return choices[0].chance === 1 || choices.every(({ exact }) => exact) ? choices[0].chance : null;
}

/**
 * An exact chance of 0 or 1 holds for every order, so it decides every sample.
 * @param {Tally} tally
 * @param {number} samples
 * @param {number | null} exact
 * @returns {Tally}
 */
function withProof(tally, samples, exact) {
  if (exact !== 0 && exact !== 1) {
    return tally;
  }
  if (exact ? tally.lost : tally.won) {
    throw new ContradictionError(`the exact chance is ${exact}, yet a sample is ${exact ? "lost" : "won"}`);
  }
  return { ...tally, won: exact * samples, lost: (1 - exact) * samples };
}

/**
 * Unknown samples count as lost for `low`, and as won for `high`.
 * @param {Tally} tally
 * @param {number} samples
 * @param {number | null} exact
 * @returns {Keys}
 */
function oddsToJson({ won, lost, played, fairWins }, samples, exact) {
  return definedOnly({
    foresight: {
      won,
      lost,
      unknown: samples - won - lost,
      low: wilson(won, samples).low,
      high: wilson(samples - lost, samples).high,
    },
    no_peek: { won: fairWins, played, ...wilson(fairWins, played) },
    exact: exact ?? undefined,
  });
}

/**
 * The 95% Wilson interval for the chance of a win. With no games it is the whole scale.
 * @param {number} won
 * @param {number} games
 */
function wilson(won, games) {
  const { Z_95 } = constantsOf("result_types.odds");
  const spread = Z_95 * Z_95;
  const centre = (won + spread / 2) / (games + spread);
  const reach = (Z_95 * Math.sqrt((won * (games - won)) / games + spread / 4)) / (games + spread);
  return { low: won === 0 ? 0 : centre - reach, high: won === games ? 1 : centre + reach };
}
