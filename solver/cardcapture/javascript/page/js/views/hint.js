// A hint: the choices, best first, and why the first beats the obvious one.

import { button, classes, html } from "../dom.js";
import { describeMove, percent, sentence, withCards } from "../words.js";
import { heading, note, paragraph } from "./panel.js";

/** @import { Choice, Hint } from "../../../lib/index.js" */

const CHOICES_SHOWN = 5;

/**
 * @param {Hint} hint
 * @param {Table} table
 * @param {(move: Move) => void} onPick
 * @returns {Advice}
 */
export function hintAdvice({ choices, cause, obvious, why }, table, onPick) {
  // Choices that differ only in which joker they use read alike, and are one to a person.
  const texts = choices.map((choice) => describeMove(table, choice));
  const obviousText = obvious && describeMove(table, obvious);
  const rows = choices.flatMap((choice, index) => {
    if (texts.indexOf(texts[index]) < index) {
      return [];
    }
    const attributes = { name: texts[index], class: classes("choice", index === 0 && "best") };
    return button(choiceView(choice, texts[index]), () => onPick(choice), attributes);
  });
  const reason = why ? `The obvious move is “${obviousText}”. ${why}` : "The first choice is also the obvious move.";
  const rest = rows.slice(CHOICES_SHOWN);
  return {
    brief: cause
      ? `no choice can win. ${cause.text}`
      : `hint: ${texts[0]} (${percent(choices[0].chance, choices[0].exact)} to win)`,
    view: [
      heading("Hint"),
      cause ? paragraph(cause.text, "bad") : choices.length > 1 && paragraph(reason),
      rows.slice(0, CHOICES_SHOWN),
      rest.length > 0 && html("details", {}, html("summary", {}, `${rest.length} more`), rest),
      note("The chance of winning, without peeking. Choose one to pick its cards."),
    ],
  };
}

/**
 * @param {Choice} choice
 * @param {string} text
 */
export function choiceView({ chance, exact, reason, capture_chance: capture }, text) {
  const bar = html("span", { class: "bar" });
  bar.style.width = `${100 * chance}%`;
  const remarks = [
    reason && sentence(reason),
    typeof capture === "number" && `Chance of a capture this round: ${percent(capture)}.`,
  ];
  return [
    html(
      "span",
      {},
      withCards(text),
      remarks.map((remark) => remark && html("small", {}, withCards(remark))),
    ),
    html("span", { class: "chance" }, percent(chance, exact), html("small", {}, exact ? "exact" : "estimated")),
    bar,
  ];
}
