// A hint: the first choice and the reason for it, any suit that is running out, and how the other choices stand.

import { counted } from "../../../lib/core.js";
import { button, classes, html } from "../dom.js";
import { describeMove, percent, sentence, withCards } from "../words.js";
import { heading, note, paragraph } from "./panel.js";

/** @import { Choice, Hint } from "../../../lib/index.js" */

const CHOICES_SHOWN = 5;
const STANDINGS = { good: "as good", weaker: "a little worse", risky: "risky", loses: "losing" };

/**
 * @param {Hint} hint
 * @param {Table} table
 * @param {Lesson | null} lesson what a review said of this table
 * @param {(move: Move) => void} onChoose
 * @returns {Advice}
 */
export function hintAdvice(hint, table, lesson, onChoose) {
  const { choices, cause, thin_suits: thinSuits } = hint;
  const first = describeMove(table, choices[0]);
  const verdict = `${first} (${percent(choices[0].chance, choices[0].exact)} to win).`;
  const isOverruled = lesson && describeMove(table, lesson.better) !== first;
  const whyNot = whyNotText(hint, table);
  const gist = isOverruled ? `${lesson.brief} Without the review, the hint is: ${verdict}` : `Hint: ${verdict}`;
  return {
    brief: cause ? `no choice can win. ${cause.text}` : [gist, whyNot].filter(Boolean).join(" "),
    view: [
      heading("Hint"),
      isOverruled && paragraph(lesson.text),
      cause && paragraph(cause.text, "bad"),
      !cause && !isOverruled && reasonView(hint),
      whyNot && paragraph(whyNot),
      !cause && thinSuits.map(({ text }) => paragraph(text, "warning")),
      choicesView(hint, table, onChoose),
      note("Hints never peek. Choose a move to pick its cards, and to learn what it costs."),
    ],
  };
}

/**
 * What is said of the move that the hint was asked about, unless that is its first choice.
 * @param {Hint} hint
 * @param {Table} table
 */
export function whyNotText({ choices, move, why_not: whyNot }, table) {
  const yours = move && describeMove(table, move);
  return yours && yours !== describeMove(table, choices[0]) ? `You picked “${yours}”. ${whyNot}` : null;
}

/** @param {Hint} hint */
function reasonView({ why, rule }) {
  if (why) {
    return paragraph(why);
  }
  return rule && paragraph(`The obvious move is right, by rule ${rule.number} of our ten rules of thumb: ${rule.text}`);
}

/**
 * Best first, but the obvious move comes straight after the first choice.
 * @param {Hint} hint
 * @param {Table} table
 * @param {(move: Move) => void} onChoose
 */
function choicesView({ choices, obvious }, table, onChoose) {
  const obviousText = obvious && describeMove(table, obvious);
  const [first, ...others] = distinctChoices(choices, table);
  others.sort((one, other) => Number(other.text === obviousText) - Number(one.text === obviousText));
  const ranked = [first, ...others];
  const rows = ranked.map(({ text, choice }, index) => {
    const remarks = [
      index > 0 && text === obviousText && "the obvious move",
      choice.reason,
      choice.standing === "good" && isSacrifice(choice) && !isSacrifice(first.choice) && "it adds a round",
      choice.capture_chance !== undefined && `chance of a capture this round: ${percent(choice.capture_chance)}`,
    ];
    const content = choiceView(text, remarks, index === 0 ? chanceView(choice) : standingView(choice));
    return button(content, () => onChoose(choice), { name: text, class: classes("choice", index === 0 && "best") });
  });
  const folded = ranked.slice(CHOICES_SHOWN).map(({ choice }) => choice.standing);
  const summary = html("summary", {}, `${folded.length} more: ${tallyOf(folded)}`);
  return [rows.slice(0, CHOICES_SHOWN), folded.length > 0 && html("details", {}, summary, rows.slice(CHOICES_SHOWN))];
}

/** @param {Move} move */
const isSacrifice = (move) => "action" in move && move.action === "sacrifice";

/**
 * Such as "3 as good, 9 risky".
 * @param {Choice["standing"][]} standings
 */
function tallyOf(standings) {
  const tallies = [...new Set(standings)].map((standing) => {
    const count = standings.filter((each) => each === standing).length;
    return `${count} ${STANDINGS[standing]}`;
  });
  return tallies.join(", ");
}

/**
 * Choices that differ only in which joker they use read alike, and are one to a person.
 * @param {Choice[]} choices
 * @param {Table} table
 */
export function distinctChoices(choices, table) {
  const texts = choices.map((choice) => describeMove(table, choice));
  const described = choices.map((choice, index) => ({ text: texts[index], choice }));
  return described.filter(({ text }, index) => texts.indexOf(text) === index);
}

/**
 * @param {string} text
 * @param {(string | false | null)[]} remarks
 * @param {Content} rating
 */
export function choiceView(text, remarks, rating) {
  const smallPrint = remarks.map((remark) => remark && html("small", {}, withCards(sentence(remark))));
  return [html("span", {}, withCards(text), smallPrint), rating];
}

/** @param {Pick<Choice, "chance" | "exact">} choice */
export const chanceView = ({ chance, exact }) =>
  html("span", { class: "chance" }, percent(chance, exact), html("small", {}, exact ? "exact" : "estimated"));

/** @param {Choice} choice */
function standingView({ standing, cost }) {
  const price = standing === "risky" && html("small", {}, `costs ${counted(Math.round(100 * cost), "point")}`);
  return html("span", { class: `chance is-${standing}` }, STANDINGS[standing], price);
}
