// Playing a game: picking cards, and moving.

import { counted, enemiesOf, isDetermined } from "../../../lib/core.js";
import { causeOf } from "../../../lib/solver/advice/causes.js";
import { button, classes } from "../dom.js";
import { linkTo } from "../formats/link.js";
import { follow } from "../rules/follow.js";
import { storyOf } from "../rules/story.js";
import { completedRounds, settled, written } from "../state/log.js";
import { setControls, setPrompt } from "../views/felt.js";
import { gradeView, heading, paragraph, setAdvice, warningsView } from "../views/panel.js";
import { listRounds } from "../views/rounds.js";
import { drawTable, markPicked } from "../views/table.js";
import { actionButtons, pickableAt, toggled } from "./picking.js";
import { askGrade, askHint, askReview, askVerdict } from "./questions.js";
import { Screen } from "./screen.js";

export class Play extends Screen {
  /** The state whose table is on the felt, or null while something else is. */
  get shown() {
    return this.state;
  }

  /** The game as it now stands, or null while the felt shows another table, on which advice would mislead. */
  get standing() {
    return this.state;
  }

  /**
   * What stands under the table until the game moves on.
   * @returns {Message | null}
   */
  get message() {
    const { shown } = this;
    if (shown?.outcome === "lost") {
      return { text: causeOf(shown.table).text, tone: "bad", hasMore: true };
    }
    const lesson = shown && this.lessonAt(shown.table);
    return lesson ? { text: lesson.brief, hasMore: true } : null;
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
    this.state = state;
    this.stop = stop;
    const outcome = !stop && state?.outcome;
    this.settle({
      log: settled(log, state, stop),
      address: state ? linkTo(mode, state) : `#${mode}?rules=${log.game.rules}`,
      progress: outcome || (state ? `round ${completedRounds(log.line) + 1}` : "setting up"),
      isOver: Boolean(outcome),
    });
  }

  /** Everything on the felt, which follows the draft. */
  draw() {
    const { shown } = this;
    if (!shown) {
      return;
    }
    const { table, outcome } = shown;
    const { cards = [], target } = this.game.draft;
    const pickable = outcome ? [] : pickableAt(table);
    /** @param {Card} card */
    const onPick = (card) => this.jot(toggled(this.game.draft, card, table));
    drawTable(table, { isWon: outcome === "won", pickable, onPick });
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
      [this.#drawButton(table), actionButtons(table, game.draft, (move) => this.#move(move))],
      [
        quiet("Undo", game.canUndo ? () => this.undo() : null, { key: "U", repeats: true }),
        quiet("Redo", game.canRedo ? () => this.#redo() : null, { key: "Y", repeats: true }),
        quiet("Hint", open && (() => askHint(this, open)), { key: "H" }),
        quiet("Can this still be won?", open && (() => askVerdict(this, open))),
        quiet("Review", standing?.line.length ? () => askReview(this, standing, true) : null),
      ],
    );
  }

  /**
   * The panel, until advice is asked for.
   * @param {Content} [more]
   */
  introduce(more) {
    const { state } = this;
    const { notes } = this.game;
    if (!state) {
      return;
    }
    const last = state.rounds.at(-1);
    const isNewDeal = isDetermined(state.table) && !state.game.row;
    if (state.outcome && last) {
      return askReview(this, state, false);
    }
    const lesson = this.lessonAt(state.table);
    if (lesson) {
      return setAdvice(heading(lesson.title), paragraph(lesson.text));
    }
    setAdvice(
      heading(`${enemiesOf(state.table).length} left to clear`),
      last && storyOf(last).map((text) => paragraph(text)),
      more,
      warningsView(notes),
      isNewDeal &&
        !last && [gradeView(notes), !notes.difficulty && button("How hard is this deal?", () => askGrade(this, state))],
    );
  }

  /**
   * @param {Log} log
   * @param {Draft} [draft]
   */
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

  /** @param {Table | null} table */
  #drawButton(table) {
    const { cards = [] } = this.game.draft;
    const isDue = table?.phase === "discard";
    let label = "Draw";
    if (isDue && table.hand.length > 0) {
      label = cards.length ? `Discard ${cards.length} and draw` : "Keep and draw";
    }
    const attributes = { name: "Draw", key: "D", disabled: !isDue, class: classes(isDue && "primary") };
    return button(label, () => this.#move({ discard: cards }), attributes);
  }

  /** @param {Move} move */
  #move(move) {
    this.write(written(this.game.log, completedRounds(this.shown?.line ?? []) + 1, move));
  }
}

/**
 * @param {State} state
 * @returns {[string, string]}
 */
function promptOf({ table, line, outcome }) {
  const played = completedRounds(line);
  if (outcome === "won") {
    return ["You won!", `Every enemy is cleared, in ${counted(played, "round")}.`];
  }
  if (outcome) {
    return ["The game is lost.", line.length ? "The review shows where it turned." : ""];
  }
  const lead = `Round ${played + 1}.`;
  if (table.phase === "capture") {
    return [lead, "Pick cards from your hand and an enemy, then an action."];
  }
  return [lead, table.hand.length ? "Pick any cards to discard, then draw." : "Draw your hand."];
}
