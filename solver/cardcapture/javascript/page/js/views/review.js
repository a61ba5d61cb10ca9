// The review of a played game: what decided it, a chart of its chances, and its course.

import { counted } from "../../../lib/core.js";
import { button, html } from "../dom.js";
import { tableName } from "../rules/follow.js";
import { describeMove, withCards } from "../words.js";
import { chart } from "./chart.js";
import { heading, note, paragraph } from "./panel.js";
import { timeline } from "./timeline.js";

/** @typedef {Review["choices"][number] & { table: Table, playedText: string, bestText: string, isMistake: boolean }} Judged */
/**
 * @typedef {object} Exits The ways from a review into Watch.
 * @property {(remark: Remark, phase: Phase) => void} showTable
 * @property {(rescue: NonNullable<Review["rescue"]>, round: number) => void} showRescue
 */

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
  const mistakes = choices.filter(({ isMistake }) => isMistake).length;
  const tally = mistakes ? `${counted(mistakes, "choice")} cost a percentage point or more` : "No choice cost a point";
  return [
    heading("Review"),
    review.outcome !== "won" && lossView(review, state, exits),
    choices.length > 0 && chart(choices),
    note(
      `Your chance of winning after each choice, by round. ${tally}. Any other rise or fall is the luck of the cards.`,
    ),
    timeline(choices, review, exits),
  ];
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
  const show = () => showTable(remark, phase);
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
  const texts = endings.map(([, each]) => each?.text);
  return endings.map(([lead], index) => {
    const text = texts[index];
    const isNews = text && text !== point?.cause.text && texts.indexOf(text) === index;
    return isNews && paragraph(`${lead} ${text}`, "bad");
  });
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
