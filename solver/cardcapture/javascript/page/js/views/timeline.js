// A reviewed game in order: its mistakes, swings of luck and thin suits, with the rounds between them folded.

import { counted } from "../../../lib/core.js";
import { button, html } from "../dom.js";
import { tableName } from "../rules/follow.js";
import { percent, withCards } from "../words.js";
import { note, paragraph } from "./panel.js";

/** @import { Exits, Judged } from "./review.js" */

/** The costliest. The others are told in a line each. */
const MISTAKES_EXPLAINED = 5;
const GREAT_SWING = 0.1;

/**
 * @param {Judged[]} choices
 * @param {Review} review
 * @param {Exits} exits
 */
export function timeline(choices, { thin_suits: thinSuits }, exits) {
  const byCost = choices.toSorted((one, other) => other.cost - one.cost);
  /** @param {number} round */
  const thinningIn = (round) =>
    thinSuits.filter((suit) => suit.round === round).map(({ text }) => html("li", {}, paragraph(text, "warning")));
  const items = runsOf(choices).map(({ first, last, summary }) => {
    if (summary) {
      return html("li", { class: "faint" }, first === last ? `Round ${first}` : `Rounds ${first} to ${last}`, summary);
    }
    const events = choices.map((choice, index) => {
      const isExplained = byCost.indexOf(choice) < MISTAKES_EXPLAINED;
      const isInRound = choice.round === first;
      return isInRound && [luckView(choices[index - 1], choice), mistakeView(choice, isExplained, exits)];
    });
    return [events, thinningIn(first)];
  });
  return html("ol", { class: "timeline" }, thinningIn(0), items);
}

/**
 * Each round with something to tell, and each run of rounds that one `summary` tells.
 * @param {Judged[]} choices
 */
function runsOf(choices) {
  /** @type {{ first: number, last: number, summary: string | null }[]} */
  const runs = [];
  for (const round of new Set(choices.map((choice) => choice.round))) {
    const summary = summaryOf(choices.filter((choice) => choice.round === round));
    const run = runs.at(-1);
    if (summary && run?.summary === summary) {
      run.last = round;
    } else {
      runs.push({ first: round, last: round, summary });
    }
  }
  return runs;
}

/** @param {Judged[]} round its choices */
function summaryOf(round) {
  if (!round.every(({ quiet }) => quiet)) {
    return null;
  }
  return round[0].best_chance === 0 ? ": already lost, whatever was played." : ": no mistake, and no great luck.";
}

/**
 * @param {Judged | undefined} previous
 * @param {Judged} choice
 */
function luckView(previous, { round, phase, best_chance: chance, exact }) {
  if (!previous || Math.abs(chance - previous.chance) < GREAT_SWING) {
    return null;
  }
  const luck = chance > previous.chance ? "good luck" : "bad luck";
  // An empty hand has no discard to judge, so then both came between two choices.
  const causes = [previous.phase === "capture" && "the new enemy", phase === "capture" && "the draw"];
  const cards = causes.filter(Boolean).join(" and ");
  const change = `from ${percent(previous.chance, previous.exact)} to ${percent(chance, exact)}`;
  return html("li", {}, `Round ${round}, ${luck}: ${cards} took your chance ${change}.`);
}

/**
 * @param {Judged} choice
 * @param {boolean} isExplained
 * @param {Exits} exits
 */
function mistakeView(choice, isExplained, { showTable }) {
  const { round, phase, cost, exact, why, isMistake } = choice;
  if (!isMistake) {
    return null;
  }
  const played = `Played: ${choice.playedText} (${percent(choice.chance, exact)}).`;
  const better = `Better: ${choice.bestText} (${percent(choice.best_chance, exact)}).`;
  const title = `A mistake in round ${round}`;
  const text = `${played} ${better} ${why ?? ""}`;
  const remark = { round, title, text, brief: better, better: choice.best, table: tableName(choice.table) };
  const label = `Round ${round}, ${phase === "discard" ? "discard" : "action"}`;
  const points = exact ? `${(100 * cost).toFixed(1)} points` : `about ${counted(Math.round(100 * cost), "point")}`;
  return html(
    "li",
    {},
    button(label, () => showTable(remark, phase), { class: "link" }),
    ` cost ${points}`,
    isExplained && [played, better, why].map((each) => each && note(withCards(each))),
  );
}
