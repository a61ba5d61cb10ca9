// The panel of the Puzzles screen: the piles, the answer, and the list of puzzles.

import { button, byId, classes, fill, html } from "../dom.js";
import { isRight, isSolved } from "../state/puzzles.js";
import { describeMove, labels } from "../words.js";
import { chanceView, choiceView, distinctChoices } from "./hint.js";
import { heading, note, paragraph } from "./panel.js";

/** @import { Choice } from "../../../lib/index.js" */
/** @import { Puzzle } from "../state/puzzles.js" */

/**
 * @param {Puzzle} puzzle
 * @param {Table} table
 */
export const questionView = ({ rules }, { draw, discard }) => [
  heading("Find the best move"),
  paragraph("These enemies are the last. One move wins far more often than any other, and it is not the obvious one."),
  paragraph(`Draw pile, in unknown order: ${labels(draw)}`),
  paragraph(`Discard pile: ${labels(discard)}`),
  note(`The puzzles follow the ${rules} rules.`),
];

/**
 * @param {Puzzle} puzzle
 * @param {Table} table
 * @param {Choice} answer
 */
export function answerView(puzzle, table, answer) {
  const yours = describeMove(table, answer);
  const obvious = describeMove(table, puzzle.obvious);
  const rows = distinctChoices(puzzle.choices, table).map(({ text, choice }) => {
    const remarks = [text === yours && "your move", text === obvious && "the obvious move"];
    const look = classes("choice", isRight(puzzle, choice) && "best", text === yours && "yours");
    return html("div", { class: look }, choiceView(text, remarks, chanceView({ chance: choice.chance, exact: true })));
  });
  return [
    heading("The answer"),
    paragraph(`The solution is “${describeMove(table, puzzle.choices[0])}”. ${puzzle.why}`),
    rows,
    note("The chance of winning, with perfect play from then on and no peeking."),
  ];
}

/**
 * @param {Puzzle[]} puzzles
 * @param {number} current
 * @param {(index: number) => void} onPick
 */
export function listPuzzles(puzzles, current, onPick) {
  const solved = puzzles.map(isSolved);
  const items = solved.map((isDone, index) => {
    const attributes = {
      name: `puzzle ${index + 1}`,
      class: classes(isDone && "solved"),
      "aria-label": `Puzzle ${index + 1}${isDone ? ", solved" : ""}`,
      "aria-current": index === current && "step",
    };
    return html(
      "li",
      {},
      button(index + 1, () => onPick(index), attributes),
    );
  });
  const list = html("ol", { class: "puzzles" }, items);
  fill(byId("log"), heading(`${solved.filter(Boolean).length} of ${puzzles.length} solved`), list);
  list.scrollTop = items[current].offsetTop - list.clientHeight / 2;
}
