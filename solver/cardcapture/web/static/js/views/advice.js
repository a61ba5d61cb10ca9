// The panel's advice: hints, verdicts and odds, in a player's words.

import { button, byId, classes, fill, html } from "../dom.js";
import { counted, likelihood, percent, sentence, withCards } from "../words.js";

const HINTS_SHOWN = 5;
const GRADES = {
  easy: "Easy: in the easiest third of deals under these rules.",
  medium: "Medium: in the middle third of deals under these rules.",
  hard: "Hard: in the hardest third of deals under these rules.",
  unwinnable: "Unwinnable: no play wins this deal. That is proved.",
};

export const note = (...text) => html("p", { class: "faint" }, text);
export const heading = (text, tone) => html("h2", { class: tone }, text);
export const working = (text) => html("p", { class: "working" }, text);

export const setAdvice = (...content) => fill(byId("advice"), content);

export const warningsView = ({ warnings = [] }) => warnings.map((text) => html("p", { class: "bad" }, sentence(text)));

export function gradeView({ difficulty, isFair }, onGrade) {
  return [
    isFair && note("A fair deal: our player wins it without peeking."),
    difficulty ? note(GRADES[difficulty.grade]) : button("How hard is this deal?", onGrade),
  ];
}

export function hintView({ choices, cause }, onPick) {
  // Choices that differ only in which joker they use read alike, and are one to a person.
  const distinct = choices.filter((choice, index) => choices.findIndex(({ text }) => text === choice.text) === index);
  const rows = distinct.map((choice, index) => {
    const bar = html("span", { class: "bar" });
    bar.style.width = `${100 * choice.chance}%`;
    const content = [
      html("span", {}, withCards(choice.text), choice.reason && html("small", {}, withCards(sentence(choice.reason)))),
      html(
        "span",
        { class: "chance" },
        percent(choice.chance),
        html("small", {}, choice.exact ? "exact" : "estimated"),
      ),
      bar,
    ];
    return button(content, () => onPick(choice), {
      name: choice.text,
      class: classes("choice", index === 0 && "best"),
    });
  });
  const rest = rows.slice(HINTS_SHOWN);
  return [
    heading("Hint"),
    cause && html("p", { class: "bad" }, withCards(cause.text)),
    rows.slice(0, HINTS_SHOWN),
    rest.length > 0 && html("details", {}, html("summary", {}, `${rest.length} more`), rest),
    note("The chance of winning, without peeking. Choose one to pick its cards."),
  ];
}

/** The answer to "can this be won?": its `brief` for one line, and its `view` for the panel. */
export function verdictOf(result) {
  const { answer, tone, reason } = plainAnswer(result);
  return {
    brief: `${answer}. ${reason}`,
    view: [heading(answer, tone), html("p", {}, withCards(reason)), result.foresight && oddsView(result)],
  };
}

function plainAnswer({ verdict, cause, foresight, no_peek: blind, exact, isFromFile }) {
  if (isFromFile)
    return { answer: "Unwinnable, says the file", tone: "bad", reason: "That has not been checked here." };
  if (verdict === "unwinnable")
    return { answer: "No", tone: "bad", reason: cause?.text ?? "No play wins: that is proved." };
  if (verdict === "winnable") {
    const reason = foresight
      ? "The best play wins, whatever turns up."
      : "There is a win for a player who knows the shuffles.";
    return { answer: "Yes", tone: "good", reason };
  }
  if (exact !== undefined)
    return { answer: likelihood(exact), reason: `The best play wins ${percent(exact)} of the time.` };
  if (blind?.played)
    return {
      answer: likelihood(blind.won / blind.played),
      reason: `Our player won ${blind.won} of ${blind.played} games from here, seeing only what you see.`,
    };
  return { answer: "Not known", reason: "The search ran out of time, with no win found and none ruled out." };
}

function oddsView({ verdict, foresight: { won, lost, unknown }, no_peek: blind }) {
  if (verdict !== "chance") return null;
  const undecided = unknown > 0 && ` For ${unknown}, time ran out before an answer: those are not losses.`;
  return [
    blind.played > 0 &&
      note(`Over many games, our player would win between ${percent(blind.low)} and ${percent(blind.high)}.`),
    note(
      `We also dealt the unseen cards ${won + lost + unknown} ways, and played each with every card face up: `,
      `${won} could be won, and ${lost} could not.`,
      undecided,
    ),
  ];
}

/** A winning line, with what a search or a file says of it. */
export function lineView(line, { result = {}, played, given }) {
  const count = (kind) => line.filter(({ action }) => action === kind).length;
  const counts = { round: line.length, retreat: count("retreat"), sacrifice: count("sacrifice") };
  const figures = Object.entries(counts).map(([noun, number]) =>
    html("div", {}, html("b", {}, number), ` ${noun}${number === 1 ? "" : "s"}`),
  );
  const { optimal, lower_bound: bound, verdict, isFromFile } = result;
  const title = optimal ? "the optimal line" : verdict && !isFromFile ? "the best line found" : "a winning line";
  const scope = played || given?.length ? "after the play so far, " : "";
  const proof = optimal
    ? `${scope}no win is shorter, and none as short has fewer retreats`
    : bound && `${scope}no win is shorter than ${counted(bound.rounds, "round")}`;
  return {
    brief: `Winnable: ${title}${optimal && isFromFile ? ", says the file" : ""}, in ${counted(line.length, "round")}`,
    view: [
      heading(`Winnable: ${title}`, "good"),
      html("div", { class: "figures" }, figures),
      note(
        !optimal && "This line is not proved to be the shortest. ",
        proof && `${isFromFile ? "The file says that" : "Proved:"} ${proof}.`,
      ),
    ],
  };
}
