// Puzzles: pick one move, and see every choice's exact chance. They are no games, so nothing goes on the shelf.

import { readRecord } from "../../../lib/core.js";
import { isSameMove } from "../../../lib/solver/advice/moves.js";
import { button, byId, classes } from "../dom.js";
import { isRight, isSolved, loadPuzzles, markSolved } from "../state/puzzles.js";
import { unlessRefused } from "../state/shelf.js";
import { markTab, setControls, setNotice, setPrompt } from "../views/felt.js";
import { setAdvice } from "../views/panel.js";
import { answerView, listPuzzles, questionView } from "../views/puzzles.js";
import { BARE_TABLE, drawTable, markPicked } from "../views/table.js";
import { describeMove, labels, percent } from "../words.js";
import { actionButtons, pickableAt, toggled } from "./picking.js";

/** @import { Choice } from "../../../lib/index.js" */
/** @import { Puzzle } from "../state/puzzles.js" */

const ADDRESS = /^#puzzles(?:\?n=(\d*))?/;

/** @param {string} address */
export const isPuzzleLink = (address) => ADDRESS.test(address);

/** Show, on an empty page, the puzzle that the address names, or else the first that is not yet solved. */
export async function openPuzzles() {
  const address = location.hash;
  markTab("puzzles");
  byId("felt").setAttribute("aria-busy", "true");
  const puzzles = await loadPuzzles().catch(() => null);
  if (location.hash !== address) {
    return;
  }
  byId("felt").removeAttribute("aria-busy");
  if (!puzzles) {
    drawTable(BARE_TABLE);
    const actions = [button("Try again", openPuzzles)];
    return setNotice({ text: "the puzzles could not be loaded: check your connection", tone: "bad", actions });
  }
  const named = Number(ADDRESS.exec(address)?.[1]) - 1;
  const unsolved = puzzles.findIndex((puzzle) => !isSolved(puzzle));
  new Attempt(puzzles, named in puzzles ? named : Math.max(unsolved, 0)).show();
}

/** One try at one puzzle. */
class Attempt {
  /** @type {Draft} */
  draft = {};
  /** @type {Choice | undefined} */
  answer;

  /**
   * @param {Puzzle[]} puzzles
   * @param {number} index
   */
  constructor(puzzles, index) {
    this.puzzles = puzzles;
    this.index = index;
    this.puzzle = puzzles[index];
    this.table = readRecord(this.puzzle).start;
  }

  show() {
    const { puzzles, index, puzzle, table, answer } = this;
    unlessRefused(() => history.replaceState(null, "", `#puzzles?n=${index + 1}`));
    drawTable(table, { pickable: answer ? [] : pickableAt(table), onPick: (card) => this.#toggle(card) });
    this.#drawControls();
    if (answer) {
      this.#tellAnswer(answer);
    } else {
      this.#ask();
    }
    setAdvice(answer ? answerView(puzzle, table, answer) : questionView(puzzle, table));
    listPuzzles(puzzles, index, (picked) => this.#go(picked));
  }

  #ask() {
    const { index, puzzle, table } = this;
    const task = table.phase === "capture" ? "Pick cards, then the best action." : "Pick the best discard, if any.";
    setPrompt(`Puzzle ${index + 1}${isSolved(puzzle) ? " (solved)" : ""}.`, task);
    setNotice({ text: `still to draw, in any order: ${labels(table.draw)}` });
  }

  /** @param {Choice} answer */
  #tellAnswer(answer) {
    const { puzzle, table } = this;
    const [best] = puzzle.choices;
    const hasSolved = isRight(puzzle, answer);
    const [nextBest] = puzzle.choices.filter((choice) => !isRight(puzzle, choice));
    setPrompt(hasSolved ? "Solved!" : "Not the best.", `Your move wins ${percent(answer.chance)}.`);
    const text = hasSolved
      ? `the next best wins only ${percent(nextBest.chance)}`
      : `the solution, “${describeMove(table, best)}”, wins ${percent(best.chance)}`;
    setNotice({ text, tone: hasSolved ? "good" : "bad", hasMore: true });
  }

  #drawControls() {
    const { puzzles, index, table, draft, answer } = this;
    /**
     * @param {string} label
     * @param {number} to
     * @param {string} key
     * @param {string} [look]
     * @returns {HTMLElement}
     */
    const step = (label, to, key, look = "quiet") =>
      button(label, () => this.#go(to), { key, repeats: true, disabled: !(to in puzzles), class: look });
    markPicked([...(draft.cards ?? []), draft.target]);
    setControls(
      [this.#discardButton(), actionButtons(answer ? null : table, draft, (move) => this.#choose(move))],
      [
        step("Previous", index - 1, "P"),
        step("Try again", answer ? index : -1, "U"),
        step("Next", index + 1, "N", answer ? "primary" : "quiet"),
      ],
    );
  }

  #discardButton() {
    const { table, answer } = this;
    const { cards = [] } = this.draft;
    const isDue = !answer && table.phase === "discard";
    const label = table.phase === "capture" ? "Discard" : `Discard ${cards.length || "nothing"}`;
    const attributes = { name: "Discard", key: "D", disabled: !isDue, class: classes(isDue && "primary") };
    return button(label, () => this.#choose({ discard: cards }), attributes);
  }

  /** @param {Card} card */
  #toggle(card) {
    this.draft = toggled(this.draft, card, this.table);
    this.#drawControls();
    this.#ask();
  }

  /** @param {Move} move */
  #choose(move) {
    this.answer = this.puzzle.choices.find((choice) => isSameMove(choice, move));
    if ("target" in move) {
      this.draft.target = move.target;
    }
    if (this.answer && isRight(this.puzzle, this.answer)) {
      markSolved(this.puzzle);
    }
    this.show();
  }

  /** @param {number} index */
  #go(index) {
    new Attempt(this.puzzles, index).show();
    scrollTo(0, 0);
  }
}
