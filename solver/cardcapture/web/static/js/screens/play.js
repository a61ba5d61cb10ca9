// Playing a game: picking cards, moving, and asking for advice.

import { ask, reporting } from "../api.js";
import { button, classes, html } from "../dom.js";
import { addressOf } from "../state/address.js";
import { completedRounds, isSame, logOf, settled, written } from "../state/log.js";
import { gradeView, heading, hintView, note, setAdvice, verdictOf, warningsView, working } from "../views/advice.js";
import { say, setControls, setPrompt } from "../views/felt.js";
import { reviewView } from "../views/review.js";
import { listRounds } from "../views/rounds.js";
import { drawTable, markPicked } from "../views/table.js";
import { capitalised, counted, percent, withCards, withSigns } from "../words.js";
import { Screen } from "./screen.js";

const ACTION_KEYS = { capture: "C", retreat: "T", sacrifice: "S" };

export class Play extends Screen {
  /** Where the server had to stop following the log, if it did. */
  stop = null;
  /** Every card of the game. */
  pack = [];

  /** The state that is on the table. */
  get shown() {
    return this.state;
  }

  get canMove() {
    return !this.shown.table.outcome;
  }

  /** Whether the table is not the game as it now stands, so that advice on it would mislead. */
  get isWaiting() {
    return false;
  }

  get isFresh() {
    return this.game.isUntouched;
  }

  /** What stands under the table until the game moves on. */
  get message() {
    const { cause } = this.shown;
    return cause && { text: cause.text, tone: "bad", hasMore: true };
  }

  get #picks() {
    const { cards = [], target = null } = this.game.draft;
    return { cards, target };
  }

  async read(ask) {
    const { log, mode } = this.game;
    const { state, stop, pack } = await ask("replay", log);
    Object.assign(this, { state, stop, pack });
    const outcome = !stop && state.table.outcome;
    this.settle({
      log: settled(log, state),
      address: addressOf(mode, state?.query ?? new URLSearchParams(log.game)),
      progress: outcome || (state ? `round ${completedRounds(log.line) + 1}` : "setting up"),
      isOver: Boolean(outcome),
    });
  }

  show() {
    this.draw();
    listRounds(this.state.rounds.toReversed());
    this.introduce();
  }

  /** Everything on the felt, which follows the draft. */
  draw() {
    const { table, rounds } = this.shown;
    const canPick = (card) => this.canMove && (table.phase === "capture" || table.hand.includes(card));
    drawTable(table, { rounds, canPick, onPick: (card) => this.#toggle(card) });
    markPicked([...this.#picks.cards, this.#picks.target]);
    setPrompt(...this.#prompt());
    this.drawControls();
    this.showNotice(this.message);
  }

  /** The same buttons in the same places, whatever the phase. */
  drawControls() {
    const { game } = this;
    const quiet = (label, action, attributes) => button(label, action, { class: "quiet", ...attributes });
    const step = (move) => () => {
      move.call(game);
      this.refresh();
    };
    const isOpen = !this.isWaiting && !this.state.table.outcome;
    setControls(
      [this.#drawButton(), ...Object.keys(ACTION_KEYS).map((action) => this.#actionButton(action))],
      [
        quiet("Undo", step(game.undo), { key: "U", repeats: true, disabled: !game.canUndo }),
        quiet("Redo", step(game.redo), { key: "Y", repeats: true, disabled: !game.canRedo }),
        quiet("Hint", () => this.#hint(), { key: "H", disabled: !isOpen }),
        quiet("Can this still be won?", () => this.#check(), { disabled: !isOpen }),
        quiet("Review", () => this.#review(true), { disabled: this.isWaiting || !game.log.line.length }),
      ],
    );
  }

  /** The panel, until advice is asked for. */
  introduce(...more) {
    const { table, rounds, determined } = this.state;
    if (table.outcome && rounds.length) return void this.#review();
    const { notes, log } = this.game;
    const grade = () => this.#grade();
    setAdvice(
      heading(`${table.row.length + table.enemy.length + table.buried.length} left to clear`),
      rounds.at(-1)?.story.map((text) => html("p", {}, withCards(text))),
      more,
      warningsView(notes),
      determined && !rounds.length && !log.game.row && gradeView(notes, grade),
    );
  }

  write(log) {
    this.game.write(log);
    this.refresh();
  }

  jot(draft) {
    if (!this.isCurrent) return;
    this.game.jot(draft);
    this.draw();
  }

  #toggle(card) {
    const { cards, target } = this.#picks;
    if (this.shown.table.row.includes(card)) return this.jot({ target: card === target ? null : card, hinted: null });
    this.jot({ cards: cards.includes(card) ? cards.filter((each) => each !== card) : [...cards, card], hinted: null });
  }

  #prompt() {
    const { table, rounds } = this.shown;
    const played = completedRounds(rounds);
    if (table.outcome === "won") return ["You won!", `Every enemy is cleared, in ${counted(played, "round")}.`];
    if (table.outcome) return ["The game is lost.", rounds.length ? "The review shows where it turned." : ""];
    const lead = `Round ${played + 1}.`;
    if (table.phase === "capture") return [lead, "Pick cards from your hand and an enemy, then an action."];
    return [lead, table.hand.length ? "Pick any cards to discard, then draw." : "Draw your hand."];
  }

  #drawButton() {
    const { cards } = this.#picks;
    const isDue = this.canMove && this.shown.table.phase === "discard";
    const hasChoice = isDue && this.shown.table.hand.length > 0;
    const label = hasChoice ? (cards.length ? `Discard ${cards.length} and draw` : "Keep and draw") : "Draw";
    const attributes = { name: "Draw", key: "D", disabled: !isDue, class: classes(isDue && "primary") };
    return button(label, () => this.#move({ discard: cards }), attributes);
  }

  #actionButton(action) {
    const attributes = { key: ACTION_KEYS[action] };
    if (!this.canMove || this.shown.table.phase !== "capture")
      return button(capitalised(action), null, { ...attributes, disabled: true });
    const { table, moves } = this.shown;
    const { cards, target: picked } = this.#picks;
    const fits = moves.filter((move) => move.action === action && isSame(move.cards.toSorted(), cards.toSorted()));
    // An enemy need not be picked where only one can be meant.
    const target = picked ?? (action === "retreat" ? table.row.at(-1) : fits.length === 1 ? fits[0].target : null);
    const legal = fits.find((move) => move.target === target);
    const act = () => (legal ? this.#move(legal) : this.#refuse({ action, target, cards }));
    const isMarked = legal && (this.game.draft.hinted ?? action) === action;
    return button(capitalised(action), act, { ...attributes, class: classes(isMarked && "primary") });
  }

  #move(move) {
    if (this.isCurrent) this.write(written(this.game.log, completedRounds(this.shown.rounds) + 1, move));
  }

  #refuse(move) {
    const { shown } = this;
    const tell = (text) => this.isCurrent && shown === this.shown && say({ text, tone: "bad" });
    if (!move.cards.length) return tell("pick the cards from your hand first");
    if (!move.target) return tell("pick an enemy in the row first");
    reporting(
      async () => tell(`not allowed: ${withSigns((await ask("move", { game: shown.game, move })).reason)}`),
      ({ message }) => tell(message),
    );
  }

  #hint() {
    const picksThen = this.#picks;
    const pick = ({ discard, cards, target, action }) => this.jot({ cards: discard ?? cards, target, hinted: action });
    this.#consult("hint", "Weighing the choices", (hint) => {
      const [best] = hint.choices;
      if (isSame(picksThen, this.#picks)) pick(best);
      const brief = hint.cause
        ? `no choice can win. ${hint.cause.text}`
        : `hint: ${best.text} (${percent(best.chance)} to win)`;
      return { brief, view: hintView(hint, pick) };
    });
  }

  #check() {
    const watch = () => this.start("watch", logOf(this.state.game));
    this.#consult("check", "Looking for a win", (result) => {
      const { brief, view } = verdictOf(result);
      return { brief, view: [view, "rounds" in result && button("Show me the win, and the coming cards", watch)] };
    });
  }

  #review(isAsked = false) {
    const { query, game } = this.state;
    const linkTo = ({ round, phase }) =>
      addressOf("watch", query, { round, before: phase === "discard" && phase, solve: "no" });
    const watchRescue = ({ rescue, last_winnable_round: round }) => {
      const isSameDiscard = isSame(rescue[round - 1].discard, game.line[round - 1]?.discard);
      const draft = { round, before: !isSameDiscard && "discard" };
      this.start("watch", logOf({ ...game, line: rescue }), { draft, played: round - 1 });
    };
    const present = (review) => ({ brief: "the review is ready", view: reviewView(review, linkTo, watchRescue) });
    this.#consult("review", "Reviewing your game", present, isAsked);
  }

  #grade() {
    this.advise(async (ask) => {
      setAdvice(working("Grading the deal"));
      const { difficulty } = await ask("check", { game: this.state.game, grade: true });
      this.game.note({ difficulty });
      this.refresh();
    });
  }

  /** The answer goes in the panel, and its gist under the table, where a phone shows it without scrolling. */
  #consult(route, waiting, present, isAsked = true) {
    if (!this.isCurrent) return;
    this.advise(async (ask) => {
      setAdvice(working(waiting));
      if (isAsked) say({ text: waiting, tone: "working" });
      const { brief, view } = present(await ask(route, { game: this.state.game }));
      setAdvice(view);
      if (isAsked) say({ text: brief, hasMore: true });
    });
  }
}
