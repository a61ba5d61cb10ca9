// Watching a line a round at a time. Once a line is found the link holds it, so the link never shows another.

import { button } from "../dom.js";
import { addressOf } from "../state/address.js";
import { before, completedRounds } from "../state/log.js";
import { heading, lineView, note, setAdvice, verdictOf, warningsView, working } from "../views/advice.js";
import { setControls, setPrompt } from "../views/felt.js";
import { listRounds } from "../views/rounds.js";
import { drawTable, markPicked } from "../views/table.js";
import { counted, withCards } from "../words.js";
import { Screen } from "./screen.js";

const LONGER_SECONDS = 60;

/**
 * The draft has the `round` asked for, and `before` if its discard is still to come. The notes have the `result`, the
 * line that was `given` to the search or how many rounds were `played`, and `solve: "no"` if none may run unasked.
 */
export class Watch extends Screen {
  get isFresh() {
    return !this.game.draft.hasStepped;
  }

  get #end() {
    return completedRounds(this.state.rounds) + 1;
  }

  async read(ask) {
    const { game, line } = this.game.log;
    this.state = await ask("table", { game: { ...game, line } });
  }

  show() {
    this.#draw();
    const { table, determined } = this.state;
    const { notes, draft } = this.game;
    if (table.outcome === "won") return this.#report(lineView(this.game.log.line, notes), this.#improveButton());
    if (notes.result) return this.#report(verdictOf(notes.result), this.#retryButton());
    const canSolve = determined && !table.outcome;
    if (canSolve && notes.solve !== "no" && !(draft.round < this.#end)) return this.#solve();
    const brief = this.state.cause?.text ?? "Only the cards seen so far are shown.";
    const view = [heading(table.outcome ? "A lost game" : "An unfinished game"), note(withCards(brief))];
    this.#report({ brief, view }, canSolve && button("Show me a win, and the coming cards", () => this.#solve()));
  }

  #report({ brief, view }, action) {
    setAdvice(view, warningsView(this.game.notes), action);
    this.announce({ text: brief, hasMore: true });
  }

  #retryButton() {
    const { verdict, isFromFile } = this.game.notes.result;
    if (isFromFile) return button("Check that now", () => this.#solve());
    return verdict === "unknown" && button("Search for a minute", () => this.#solve(LONGER_SECONDS));
  }

  #improveButton() {
    const { optimal, isFromFile } = this.game.notes.result ?? {};
    if (!this.state.determined || (optimal && !isFromFile)) return null;
    return button(optimal ? "Check that now" : "Search a minute for a better line", () => this.#improve());
  }

  #solve(seconds) {
    const { log } = this.game;
    const question = { game: this.state.game, time_limit: seconds };
    this.advise(async (ask) => {
      this.#wait("Looking for a win");
      const first = await ask("check", question);
      if (first.verdict !== "winnable") return this.#keep(first);
      this.#wait("Winnable. Looking for the optimal line");
      const best = await ask("solve", question);
      this.game.jot({ round: this.game.draft.round ?? this.#end });
      this.game.note({ given: log.line, played: completedRounds(log.line), solve: undefined });
      this.game.settle({ log: { ...log, line: best.line ?? first.line } });
      this.#keep(best.line ? best : first);
    });
  }

  /** A better line opens as another game, so that this one's link still means this one. */
  #improve() {
    const { log, notes } = this.game;
    const { played = 0, given = log.line.slice(0, played) } = notes;
    this.advise(async (ask) => {
      this.#wait("Looking for a better line");
      const best = await ask("solve", { game: { ...log.game, line: given }, time_limit: LONGER_SECONDS });
      const retreats = log.line.filter(({ action }) => action === "retreat").length;
      const isBetter = best.line && (best.rounds - log.line.length || best.retreats - retreats) < 0;
      if (!isBetter) return this.#keep(best);
      const details = { draft: { round: played + 1 }, given, played, result: gistOf(best) };
      this.start("watch", { ...log, line: best.line }, details);
    });
  }

  #wait(text) {
    setAdvice(working(text));
    this.announce({ text, tone: "working" });
  }

  #keep(result) {
    this.game.note({ result: gistOf(result) });
    this.refresh();
  }

  #go(round, before) {
    if (!this.isCurrent) return;
    this.game.setDraft({ round, before, hasStepped: true });
    this.#draw();
  }

  #draw() {
    const { rounds, table, query, determined } = this.state;
    const { draft, notes } = this.game;
    const end = this.#end;
    const number = Math.min(Math.max(draft.round ?? (table.outcome || !determined ? 1 : end), 1), end);
    const round = rounds[number - 1];
    const hasDiscard = round?.before.phase === "discard" && round.before.hand.length > 0;
    const isEarly = draft.before === "discard" && round?.before.phase === "discard";
    const place = { round: draft.round ?? number, before: isEarly && "discard" };
    this.settle({ address: addressOf("watch", query, { ...notes, ...place }), progress: `round ${number}` });
    const led = [...rounds.slice(0, number - 1), ...(round && !isEarly ? [{ discard: round.discard }] : [])];
    drawTable(isEarly ? round.before : (round?.table ?? table), { rounds: led });
    markPicked(isEarly ? round.discard : round?.action ? [...round.action.cards, round.action.target] : []);
    setPrompt(...this.#prompt(number, isEarly));
    listRounds(rounds, { current: Math.min(number, rounds.length), onPick: (picked) => this.#go(picked) });
    this.#drawControls(number, isEarly, hasDiscard);
    this.showNotice();
  }

  #prompt(number, isEarly) {
    const { rounds, table } = this.state;
    const round = rounds[number - 1];
    if (isEarly)
      return [`Round ${number}, before the discard.`, round.discard.length ? round.story[0] : "Nothing is discarded."];
    if (round?.action) return [`Round ${number} of ${this.#end - 1}.`, round.story.join(" ")];
    if (table.outcome) return [`The game is ${table.outcome}`, `after ${counted(number - 1, "round")}.`];
    return [`Round ${number}.`, "The table as it stands."];
  }

  #drawControls(number, isEarly, hasDiscard) {
    const step = (label, key, to, attributes) => {
      const disabled = (to === number && !isEarly) || to < 1 || to > this.#end;
      return button(label, () => this.#go(to), { key, disabled, repeats: true, ...attributes });
    };
    const isLost = number === this.#end && this.state.table.outcome === "lost";
    setControls(
      [
        step("First", "Home", 1),
        step("Back", "ArrowLeft", number - 1),
        step("Next", "ArrowRight", isEarly ? number : number + 1, { class: "primary" }),
        step("Last", "End", this.#end),
      ],
      [
        button("Before the discard", () => this.#go(number, "discard"), {
          class: "quiet",
          disabled: isEarly || !hasDiscard,
        }),
        button("Play from here", () => this.#takeOver(number, isEarly || isLost), { class: "quiet" }),
      ],
    );
  }

  /** A table that is already lost is no use to play from, so that one opens before its last decision. */
  #takeOver(number, isEarly) {
    const { log } = this.game;
    const round = isEarly ? Math.max(Math.min(number, log.line.length), 1) : number;
    const { difficulty, isFair } = this.game.notes;
    const kept = before(log, { round, step: isEarly ? "discard" : "action" });
    this.start(this.state.determined ? "play" : "mirror", kept, { difficulty, isFair, isFromOtherMode: true });
  }
}

const gistOf = ({ verdict, optimal, lower_bound, cause }) => ({ verdict, optimal, lower_bound, cause });
