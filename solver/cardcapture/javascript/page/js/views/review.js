// The review of a played game: what decided it, a chart of its chances, and its worst mistakes.

import { counted } from "../../../lib/core.js";
import { button, html } from "../dom.js";
import { tableName } from "../rules/follow.js";
import { describeMove, percent, withCards } from "../words.js";
import { chart } from "./chart.js";
import { heading, note, paragraph } from "./panel.js";

/** @typedef {Review["choices"][number] & { table: Table, playedText: string, bestText: string, isMistake: boolean }} Judged */
/**
 * @typedef {object} Exits The ways from a review into Watch.
 * @property {(remark: Remark, phase: Phase, cause?: Cause) => void} showTable `cause` is why the game is now lost
 * @property {(rescue: NonNullable<Review["rescue"]>, round: number) => void} showRescue
 */

const MISTAKES_SHOWN = 5;
/** A choice that costs less is within the error of the estimates. */
const LEAST_MISTAKE = 0.01;

/**
 * @param {Review} review
 * @param {State} state
 * @param {Exits} exits
 */
export function reviewView(review, state, exits) {
  const choices = review.choices.map((choice) => {
    const table = tableAt(state, choice);
    const playedText = describeMove(table, choice.played);
    const bestText = describeMove(table, choice.best);
    return { ...choice, table, playedText, bestText, isMistake: choice.cost >= LEAST_MISTAKE };
  });
  const mistakes = choices.filter(({ isMistake }) => isMistake).sort((one, other) => other.cost - one.cost);
  return [
    heading("Review"),
    review.outcome !== "won" && lossView(review, state, exits),
    choices.length > 0 && chart(choices),
    note(
      "Your chance of winning after each choice, by round. ",
      mistakes.length
        ? `${counted(mistakes.length, "choice")} cost a percentage point or more.`
        : "No choice cost as much as a percentage point.",
      luckText(choices),
    ),
    html(
      "ul",
      { class: "mistakes" },
      mistakes.slice(0, MISTAKES_SHOWN).map((choice) => mistakeView(choice, exits)),
    ),
  ];
}

/**
 * The chart also falls between one choice and the next, which no choice is to blame for.
 * @param {Judged[]} choices
 */
function luckText(choices) {
  const falls = choices.slice(1).map(({ best_chance: best }, index) => choices[index].chance - best);
  const worst = Math.max(...falls);
  if (worst < LEAST_MISTAKE) {
    return null;
  }
  const { round } = choices[falls.indexOf(worst)];
  const points = counted(Math.round(100 * worst), "point");
  return ` The chart also moves with luck: what turned up in round ${round} cost about ${points}, through no choice of yours.`;
}

/**
 * While a game goes on, what only its shuffles show stays folded, whether the news is good or bad.
 * @param {Review} review
 * @param {State} state
 * @param {Exits} exits
 */
function lossView(review, state, exits) {
  const { outcome, lost_from: lostFrom, last_winnable_round: round, rescue } = review;
  const story = [turningPointView(review, state, exits), endingsView(review)];
  const hindsight = round !== null && [
    note(lastWinnable(review, round)),
    rescue && button(`Watch a win from round ${round}, with the coming cards`, () => exits.showRescue(rescue, round)),
  ];
  const hopeless = lostFrom !== null && note(`From round ${lostFrom} on, no play could win, whatever turned up.`);
  if (outcome || hopeless) {
    return [story, hopeless, hindsight];
  }
  const summary = html("summary", {}, "With every shuffle known (this gives away cards to come)");
  return (hindsight || review.cause) && html("details", {}, summary, story, hindsight);
}

/**
 * @param {State} state
 * @param {{ round: number, phase: Phase }} choice
 */
const tableAt = ({ rounds }, { round, phase }) => rounds[round - 1][phase === "discard" ? "before" : "table"];

/**
 * @param {Review} review
 * @param {State} state
 * @param {Exits} exits
 */
function turningPointView({ turning_point: point }, state, { showTable }) {
  if (!point) {
    return null;
  }
  const { round, phase, better, foresight, text } = point;
  const table = tableAt(state, point);
  const gain = foresight ? ", which wins with these shuffles" : "";
  const brief = better ? `Better: ${describeMove(table, better)}${gain}.` : text;
  const remark = { round, title: "The turning point", text, brief, better, table: tableName(table) };
  const show = () => showTable(remark, phase, point.cause);
  return html("p", {}, withCards(text), " ", button("See that table", show, { class: "link" }));
}

/**
 * How the loss came to show, and how the game ended. No cause is given twice.
 * @param {Review} review
 */
function endingsView({ turning_point: point, opening_cause: opening, dead_end: end, cause }) {
  /** @type {[string, Cause | null | undefined][]} */
  const endings = [
    ["No choice lost this game.", opening],
    [`By round ${end?.round} the loss showed in the cards.`, end?.cause],
    ["At the last table:", cause],
  ];
  const said = new Set([point?.cause.text]);
  return endings.map(
    ([lead, each]) => each && !said.has(each.text) && said.add(each.text) && paragraph(`${lead} ${each.text}`, "bad"),
  );
}

/**
 * @param {Review} review
 * @param {number} round
 */
function lastWinnable({ last_winnable_proved: isProved, cause }, round) {
  if (isProved && !cause) {
    return `With every shuffle known, the game can still be won from round ${round}.`;
  }
  const later = isProved ? ", and from no later round." : ". What followed is undecided.";
  return `With every shuffle known, the game could be won from the start of round ${round}${later}`;
}

/**
 * @param {Judged} choice
 * @param {Exits} exits
 */
function mistakeView(choice, { showTable }) {
  const { round, phase, cost, exact, why } = choice;
  const played = `Played: ${choice.playedText} (${percent(choice.chance, exact)}).`;
  const better = `Better: ${choice.bestText} (${percent(choice.best_chance, exact)}).`;
  const text = `${played} ${better} ${why ?? ""}`;
  const title = `A mistake in round ${round}`;
  const remark = { round, title, text, brief: better, better: choice.best, table: tableName(choice.table) };
  const show = () => showTable(remark, phase);
  return html(
    "li",
    {},
    button(`Round ${round}, ${phase === "discard" ? "discard" : "action"}`, show, { class: "link" }),
    exact
      ? ` cost ${(100 * cost).toFixed(1)} percentage points`
      : ` cost about ${counted(Math.round(100 * cost), "percentage point")}`,
    [played, better, why].map((each) => each && note(withCards(each))),
  );
}
