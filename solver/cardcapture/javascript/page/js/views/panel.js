// The panel beside the table, and the pieces that its advice is made of.

import { byId, fill, html } from "../dom.js";
import { sentence, withCards } from "../words.js";

/** @type {Record<string, string>} */
const GRADES = {
  easy: "Easy: in the easiest third of deals under these rules.",
  medium: "Medium: in the middle third of deals under these rules.",
  hard: "Hard: in the hardest third of deals under these rules.",
  unwinnable: "Unwinnable: no play wins this deal. That is proved.",
};

/** @param {Content[]} content */
export const setAdvice = (...content) => fill(byId("advice"), content);

/** @param {Content[]} text */
export const note = (...text) => html("p", { class: "faint" }, text);
/**
 * @param {string} text
 * @param {string} [tone]
 */
export const heading = (text, tone) => html("h2", { class: tone }, text);
/**
 * @param {string} text
 * @param {string} [tone]
 */
export const paragraph = (text, tone) => html("p", { class: tone }, withCards(text));
/** @param {string} text */
export const working = (text) => html("p", { class: "working" }, text);

/** @param {Notes} notes */
export const warningsView = ({ warnings = [] }) => warnings.map((text) => paragraph(sentence(text), "bad"));

/** @param {Notes} notes */
export const gradeView = ({ difficulty, isFair }) => [
  isFair && note("A fair deal: our player wins it without peeking."),
  difficulty && note(GRADES[difficulty.grade]),
];
