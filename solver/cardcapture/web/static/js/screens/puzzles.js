// Puzzles: pick one move, and see every choice's exact chance. They are no games, so nothing goes on the shelf.

import { KINDS, inOrder, readRecord, whyIllegal } from "../../../lib/core.js";
import { button, byId, classes } from "../dom.js";
import { isSame } from "../state/log.js";
import { isRight, isSolved, loadPuzzles, markSolved } from "../state/puzzles.js";
import { unlessRefused } from "../state/shelf.js";
import { say, setControls, setNotice, setPrompt } from "../views/felt.js";
import { setAdvice } from "../views/panel.js";
import { answerView, listPuzzles, questionView } from "../views/puzzles.js";
import { BARE_TABLE, drawTable, markPicked } from "../views/table.js";
import { capitalised, describeMove, labels, percent, withSigns } from "../words.js";

/** @import { Choice } from "../../../lib/index.js" */
/** @import { Puzzle } from "../state/puzzles.js" */

const ADDRESS = /^#puzzles(?:\?n=(\d*))?/;
const ACTION_KEYS = { capture: "C", retreat: "T", sacrifice: "S" };

/** @param {string} address */
export const isPuzzleLink = (address) => ADDRESS.test(address);

/** Show, on an empty page, the puzzle that the address names, or else the first that is not yet solved. */
export async function openPuzzles() {
  const address = location.hash;
  for (const link of document.querySelectorAll("nav a")) {
    link.setAttribute("aria-current", String(link.id === "to-puzzles"));
  }
  byId("felt").setAttribute("aria-busy", "true");
  const puzzles = await loadPuzzles().catch(() => null);
  if (location.hash !== address) return;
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
  /** The cards picked from the hand. @type {Cards} */
  cards = [];
  /** @type {Card | undefined} */
  target;
  /** @type {Choice | undefined} */
  answer;

  /** @param {Puzzle[]} puzzles @param {number} index */
  constructor(puzzles, index) {
    this.puzzles = puzzles;
    this.index = index;
    this.puzzle = puzzles[index];
    this.table = readRecord(this.puzzle).start;
  }

  show() {
    const { puzzles, index, puzzle, table, answer } = this;
    unlessRefused(() => history.replaceState(null, "", `#puzzles?n=${index + 1}`));
    const pickable = answer ? [] : table.phase === "capture" ? [...table.row, ...table.hand] : table.hand;
    drawTable(table, { pickable, onPick: (card) => this.#toggle(card) });
    this.#drawControls();
    if (answer) this.#tellAnswer(answer);
    else this.#ask();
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
    const [[best], hasSolved] = [puzzle.choices, isRight(puzzle, answer)];
    setPrompt(hasSolved ? "Solved!" : "Not the best.", `Your move wins ${percent(answer.chance)}.`);
    const text = hasSolved
      ? `the next best wins only ${percent(puzzle.runner_up)}`
      : `the solution, “${describeMove(table, best)}”, wins ${percent(best.chance)}`;
    setNotice({ text, tone: hasSolved ? "good" : "bad", hasMore: true });
  }

  #drawControls() {
    const { puzzles, index, cards, target, answer } = this;
    /** @type {(label: string, to: number, key: string, look?: string) => HTMLElement} */
    const step = (label, to, key, look = "quiet") =>
      button(label, () => this.#go(to), { key, repeats: true, disabled: !(to in puzzles), class: look });
    markPicked([...cards, target]);
    setControls(
      [this.#discardButton(), KINDS.map((action) => this.#actionButton(action))],
      [
        step("Previous", index - 1, "P"),
        step("Try again", answer ? index : -1, "U"),
        step("Next", index + 1, "N", answer ? "primary" : "quiet"),
      ],
    );
  }

  #discardButton() {
    const { puzzle, table, cards, answer } = this;
    const isDue = !answer && table.phase === "discard";
    const label = table.phase === "capture" ? "Discard" : cards.length ? `Discard ${cards.length}` : "Discard nothing";
    const choice = puzzle.choices.find((each) => "discard" in each && isSame(inOrder(each.discard), cards));
    const attributes = { name: "Discard", key: "D", disabled: !isDue, class: classes(isDue && "primary") };
    return button(label, () => choice && this.#choose(choice), attributes);
  }

  /** @param {Kind} action */
  #actionButton(action) {
    const { puzzle, table, cards, target, answer } = this;
    const isDue = !answer && table.phase === "capture";
    const fits = puzzle.choices.filter(
      (each) =>
        "action" in each &&
        each.action === action &&
        isSame(inOrder(each.cards), cards) &&
        each.target === (target ?? each.target),
    );
    // An enemy need not be picked where only one can be meant.
    const choice = isDue && fits.length === 1 ? fits[0] : undefined;
    const act = () =>
      choice ? this.#choose(choice) : say({ text: this.#refusal(action), tone: "bad", isBrief: true });
    return button(capitalised(action), act, {
      key: ACTION_KEYS[action],
      disabled: !isDue,
      class: classes(choice && "primary"),
    });
  }

  /** @param {Kind} action */
  #refusal(action) {
    const { table, cards, target = action === "retreat" ? table.row.at(-1) : undefined } = this;
    if (!cards.length || !target) return "pick cards from your hand and an enemy in the row first";
    return withSigns(`not allowed: ${whyIllegal(table, { action, target, cards })}`);
  }

  /** @param {Card} card */
  #toggle(card) {
    const { table, cards, target } = this;
    if (table.row.includes(card)) this.target = card === target ? undefined : card;
    else this.cards = inOrder(cards.includes(card) ? cards.filter((each) => each !== card) : [...cards, card]);
    this.#drawControls();
  }

  /** @param {Choice} choice */
  #choose(choice) {
    this.answer = choice;
    if ("target" in choice) this.target = choice.target;
    if (isRight(this.puzzle, choice)) markSolved(this.puzzle);
    this.show();
  }

  /** @param {number} index */
  #go(index) {
    new Attempt(this.puzzles, index).show();
    scrollTo(0, 0);
  }
}
