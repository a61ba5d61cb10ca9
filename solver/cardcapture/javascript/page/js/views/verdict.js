// Verdicts, odds and winning lines in a player's words: what was proved, and what was not.

import { counted } from "../../../lib/core.js";
import { html } from "../dom.js";
import { likelihood, percent } from "../words.js";
import { heading, note, paragraph } from "./panel.js";

/** @typedef {Gist & Pick<Result, "foresight" | "no_peek" | "exact">} Finding */

/** With fewer games than this, the share won can be ten points out. */
const ENOUGH_GAMES = 100;

/**
 * The answer to "can this be won?".
 * @param {Finding} result
 * @returns {Advice}
 */
export function verdictAdvice(result) {
  const [answer, reason, tone] = plainAnswer(result);
  const tried = result.best_try;
  return {
    brief: `${answer}. ${reason}`,
    view: [
      heading(answer, tone),
      paragraph(reason),
      tried && paragraph(bestTryText(tried, Boolean(result.foresight))),
      result.verdict === "chance" && oddsView(result),
    ],
  };
}

/**
 * @param {NonNullable<Result["best_try"]>} tried
 * @param {boolean} isHidden
 */
export function bestTryText({ line, cause }, isHidden) {
  const ending = cause.kind === "suit" ? "every action gives up a suit" : "no action is possible";
  const luck = isHidden ? ", for one way that the cards could fall," : "";
  return `The longest try found${luck} reaches round ${line.length}, where ${ending}. ${cause.text}`;
}

/**
 * @param {Finding} result
 * @returns {[answer: string, reason: string, tone?: string]}
 */
function plainAnswer({ verdict, cause, foresight, no_peek: blind, exact, isFromFile }) {
  if (isFromFile) {
    return ["Unwinnable, says the file", "That has not been checked here.", "bad"];
  }
  if (verdict === "unwinnable") {
    return ["This game cannot be won", cause?.text ?? "That is proved.", "bad"];
  }
  if (verdict === "winnable") {
    const reason = foresight
      ? "The best play wins, whatever turns up."
      : "There is a win for a player who knows the shuffles.";
    return ["Yes", reason, "good"];
  }
  if (typeof exact === "number") {
    return [likelihood(exact), `The best play wins ${percent(exact)} of the time.`];
  }
  if (!blind?.played) {
    return ["Not known", "The search ran out of time, with no win found and none ruled out."];
  }
  const tally = `Our player won ${blind.won} of ${counted(blind.played, "game")} from here, seeing only what you see.`;
  if (blind.played < ENOUGH_GAMES) {
    return ["Too few games to tell", `The search ran out of time. ${tally}`];
  }
  return [likelihood(blind.won / blind.played), tally];
}

/** @param {Finding} result */
function oddsView({ foresight, no_peek: blind }) {
  if (!foresight) {
    return null;
  }
  const { won, lost, unknown } = foresight;
  return [
    blind?.played
      ? note(
          `Over many games, our player would win between ${percent(blind.low, false)} and ${percent(blind.high, false)}.`,
        )
      : null,
    note(
      `We also dealt the unseen cards ${counted(won + lost + unknown, "way")}, and played each with every card face up: `,
      `${won} could be won, and ${lost} could not.`,
      unknown > 0 && ` For ${unknown}, time ran out before an answer: those are not losses.`,
    ),
  ];
}

/**
 * A winning line, with what a search or a file says of it.
 * @param {readonly Entry[]} line
 * @param {Notes} notes
 * @returns {Advice}
 */
export function lineAdvice(line, { result = {}, played, given }) {
  /** @param {Kind} kind */
  const count = (kind) => line.filter(({ action }) => action === kind).length;
  const counts = { round: line.length, retreat: count("retreat"), sacrifice: count("sacrifice") };
  const figures = Object.entries(counts).map(([noun, number]) =>
    html("div", {}, html("b", {}, number), ` ${noun}${number === 1 ? "" : "s"}`),
  );
  const { optimal, verdict, isFromFile } = result;
  const unproved = verdict && !isFromFile ? "the best line found" : "a winning line";
  const title = optimal ? "the optimal line" : unproved;
  const scope = played || given?.length ? "after the play so far, " : "";
  return {
    brief: `Winnable: ${title}${optimal && isFromFile ? ", says the file" : ""}, in ${counted(line.length, "round")}`,
    view: [
      heading(`Winnable: ${title}`, "good"),
      html("div", { class: "figures" }, figures),
      note(proofText(result, line.length, scope)),
    ],
  };
}

/**
 * @param {Gist} result
 * @param {number} rounds
 * @param {string} scope
 */
function proofText({ verdict, optimal, lower_bound: bound, isFromFile }, rounds, scope) {
  const source = `${isFromFile ? "The file says that" : "Proved:"} ${scope}no win is shorter`;
  if (optimal) {
    return `${source}, and none as short has fewer retreats.${isFromFile ? " That has not been checked here." : ""}`;
  }
  if (!verdict || isFromFile) {
    return "The line is replayed, and wins. Whether a better one exists has not been checked here.";
  }
  if (bound?.rounds === rounds) {
    return `${source}. The search stopped before it could rule out one with fewer retreats.`;
  }
  return `This line is not proved to be the shortest.${bound ? ` ${source} than ${counted(bound.rounds, "round")}.` : ""}`;
}
