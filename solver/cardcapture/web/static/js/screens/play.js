// Playing a game: picking cards, and moving.

import { KINDS, counted, enemiesOf, inOrder, isDetermined, legalActions, whyIllegal } from "../../../lib/core.js";
import { causeOf } from "../../../lib/solver/advice/causes.js";
import { button, classes } from "../dom.js";
import { linkTo } from "../formats/link.js";
import { follow } from "../rules/follow.js";
import { storyOf } from "../rules/story.js";
import { completedRounds, isSame, settled, written } from "../state/log.js";
import { say, setControls, setPrompt } from "../views/felt.js";
import { gradeView, heading, paragraph, setAdvice, warningsView } from "../views/panel.js";
import { listRounds } from "../views/rounds.js";
import { drawTable, markPicked } from "../views/table.js";
import { capitalised, withSigns } from "../words.js";
import { askGrade, askHint, askReview, askVerdict } from "./questions.js";
import { Screen } from "./screen.js";

const ACTION_KEYS = { capture: "C", retreat: "T", sacrifice: "S" };

export class Play extends Screen {
  /** The state whose table is on the felt, or null while something else is. */
  get shown() {
    return this.state;
  }

  /** The game as it now stands, or null while the felt shows another table, on which advice would mislead. */
  get standing() {
    return this.state;
  }

  /** What stands under the table until the game moves on. @returns {Message | null} */
  get message() {
    const { shown } = this;
    return shown?.outcome === "lost" ? { text: causeOf(shown.table).text, tone: "bad", hasMore: true } : null;
  }

  show() {
    this.read();
    this.draw();
    listRounds(this.state?.rounds.toReversed() ?? []);
    this.introduce();
  }

  read() {
    const { log, mode } = this.game;
    const { state, stop } = follow(log);
    [this.state, this.stop] = [state, stop];
    const outcome = !stop && state?.outcome;
    this.settle({
      log: settled(log, state),
      address: state ? linkTo(mode, state) : `#${mode}?rules=${log.game.rules}`,
      progress: outcome || (state ? `round ${completedRounds(log.line) + 1}` : "setting up"),
      isOver: Boolean(outcome),
    });
  }

  /** Everything on the felt, which follows the draft. */
  draw() {
    const { shown } = this;
    if (!shown) return;
    const [{ table, outcome }, { cards = [], target }] = [shown, this.game.draft];
    const pickable = outcome ? [] : table.phase === "capture" ? [...table.row, ...table.hand] : table.hand;
    drawTable(table, { isWon: outcome === "won", pickable, onPick: (card) => this.#toggle(card, table) });
    markPicked([...cards, target]);
    setPrompt(...promptOf(shown));
    this.drawControls();
    this.showNotice(this.message);
  }

  /** The same buttons in the same places, whatever the phase. */
  drawControls() {
    const { game, standing } = this;
    const table = this.shown && !this.shown.outcome ? this.shown.table : null;
    /** @type {typeof button} */
    const quiet = (label, action, attributes) =>
      button(label, action, { class: "quiet", disabled: !action, ...attributes });
    const open = standing && !standing.outcome ? standing : null;
    setControls(
      [this.#drawButton(table), KINDS.map((action) => this.#actionButton(action, table))],
      [
        quiet("Undo", game.canUndo ? () => this.undo() : null, { key: "U", repeats: true }),
        quiet("Redo", game.canRedo ? () => this.#redo() : null, { key: "Y", repeats: true }),
        quiet("Hint", open && (() => askHint(this, open, (move) => this.#pick(move))), { key: "H" }),
        quiet("Can this still be won?", open && (() => askVerdict(this, open))),
        quiet("Review", standing?.line.length ? () => askReview(this, standing, true) : null),
      ],
    );
  }

  /** The panel, until advice is asked for. @param {Content} [more] */
  introduce(more) {
    const [{ state }, { notes }] = [this, this.game];
    if (!state) return;
    const [last, isNewDeal] = [state.rounds.at(-1), isDetermined(state.table) && !state.game.row];
    if (state.outcome && last) return askReview(this, state, false);
    setAdvice(
      heading(`${enemiesOf(state.table).length} left to clear`),
      last && storyOf(last).map((text) => paragraph(text)),
      more,
      warningsView(notes),
      isNewDeal &&
        !last && [gradeView(notes), !notes.difficulty && button("How hard is this deal?", () => askGrade(this, state))],
    );
  }

  /** @param {Log} log @param {Draft} [draft] */
  write(log, draft) {
    this.game.write(log, draft);
    this.refresh();
  }

  /** @param {Draft} draft */
  jot(draft) {
    this.game.jot(draft);
    this.draw();
  }

  undo() {
    this.game.undo();
    this.refresh();
  }

  #redo() {
    this.game.redo();
    this.refresh();
  }

  /** @param {Move} move */
  #pick(move) {
    if ("discard" in move) this.jot({ cards: move.discard, target: null, hinted: null });
    else this.jot({ cards: move.cards, target: move.target, hinted: move.action });
  }

  /** @param {Card} card @param {Table} table */
  #toggle(card, table) {
    const { cards = [], target } = this.game.draft;
    if (table.row.includes(card)) return this.jot({ target: card === target ? null : card, hinted: null });
    this.jot({ cards: cards.includes(card) ? cards.filter((each) => each !== card) : [...cards, card], hinted: null });
  }

  /** @param {Table | null} table */
  #drawButton(table) {
    const { cards = [] } = this.game.draft;
    const isDue = table?.phase === "discard";
    const hasChoice = isDue && table.hand.length > 0;
    const label = hasChoice ? (cards.length ? `Discard ${cards.length} and draw` : "Keep and draw") : "Draw";
    const attributes = { name: "Draw", key: "D", disabled: !isDue, class: classes(isDue && "primary") };
    return button(label, () => this.#move({ discard: cards }), attributes);
  }

  /** @param {Kind} action @param {Table | null} table */
  #actionButton(action, table) {
    const [label, key] = [capitalised(action), ACTION_KEYS[action]];
    if (table?.phase !== "capture") return button(label, null, { key, disabled: true });
    const { cards = [], target: picked, hinted } = this.game.draft;
    const fits = legalActions(table).filter(
      (move) => move.action === action && isSame(inOrder(move.cards), inOrder(cards)),
    );
    // An enemy need not be picked where only one can be meant.
    const target = picked ?? (action === "retreat" ? table.row.at(-1) : fits.length === 1 ? fits[0].target : null);
    const legal = fits.find((move) => move.target === target);
    const act = () => (legal ? this.#move(legal) : say({ text: refusalOf(table, action, target, cards), tone: "bad" }));
    return button(label, act, { key, class: classes(legal && (hinted ?? action) === action && "primary") });
  }

  /** @param {Move} move */
  #move(move) {
    this.write(written(this.game.log, completedRounds(this.shown?.line ?? []) + 1, move));
  }
}

/** @param {State} state @returns {[string, string]} */
function promptOf({ table, line, outcome }) {
  const played = completedRounds(line);
  if (outcome === "won") return ["You won!", `Every enemy is cleared, in ${counted(played, "round")}.`];
  if (outcome) return ["The game is lost.", line.length ? "The review shows where it turned." : ""];
  const lead = `Round ${played + 1}.`;
  if (table.phase === "capture") return [lead, "Pick cards from your hand and an enemy, then an action."];
  return [lead, table.hand.length ? "Pick any cards to discard, then draw." : "Draw your hand."];
}

/** @param {Table} table @param {Kind} action @param {Card | null | undefined} target @param {Cards} cards */
function refusalOf(table, action, target, cards) {
  if (!cards.length) return "pick the cards from your hand first";
  if (!target) return "pick an enemy in the row first";
  return withSigns(`not allowed: ${whyIllegal(table, { action, target, cards })}`);
}
