// Watching a line a round at a time. Once a line is found the link holds it, so the link never shows another.

import { counted, isDetermined } from "../../../lib/core.js";
import { check, solve } from "../../../lib/index.js";
import { causeOf } from "../../../lib/solver/advice/causes.js";
import { button } from "../dom.js";
import { linkTo } from "../formats/link.js";
import { stateOf } from "../rules/follow.js";
import { storyOf } from "../rules/story.js";
import { answerTo, waitingText } from "../solver.js";
import { before, completedRounds, gameOf, logOf } from "../state/log.js";
import { setControls, setPrompt } from "../views/felt.js";
import { heading, note, paragraph, setAdvice, warningsView, working } from "../views/panel.js";
import { listRounds } from "../views/rounds.js";
import { drawTable, markPicked } from "../views/table.js";
import { lineAdvice, verdictAdvice } from "../views/verdict.js";
import { picksOf } from "./picking.js";
import { bestTryButton, notesOnDeal, watch } from "./questions.js";
import { Screen } from "./screen.js";

/** @typedef {{ number: number, end: number, round?: Played, isEarly: boolean }} Spot The round on show, of `end`. */

const LONGER_SECONDS = 60;

export class Watch extends Screen {
  get isFresh() {
    return !this.game.draft.hasStepped;
  }

  show() {
    const state = stateOf(this.game.log);
    this.state = state;
    const { notes, draft } = this.game;
    const canSolve = isDetermined(state.table) && !state.outcome;
    const isPlayed = (draft.round ?? Infinity) <= completedRounds(state.line);
    const mustSolve = canSolve && !notes.result && notes.solve !== "no" && !isPlayed;
    if (!mustSolve) {
      this.#requireRound(state);
    }
    this.#draw(state);
    if (mustSolve) {
      return this.#solve(state);
    }
    const [{ brief, view }, action] = this.#report(state, canSolve);
    const { remark } = notes;
    setAdvice(remark ? [heading(remark.title), paragraph(remark.text)] : view, warningsView(this.game.notes), action);
    if (!remark && brief) {
      this.announce({ text: brief, hasMore: true });
    }
  }

  /**
   * @param {State} state
   * @param {boolean} canSolve
   * @returns {[Advice, Content]}
   */
  #report(state, canSolve) {
    const { notes } = this.game;
    if (state.outcome === "won") {
      return [lineAdvice(state.line, notes), this.#improveButton(state)];
    }
    if (notes.result) {
      return [verdictAdvice(notes.result), this.#retryButton(state, notes.result)];
    }
    if (state.outcome) {
      const ending = `It ends in round ${Math.max(state.line.length, 1)}. ${causeOf(state.table).text}`;
      return [{ brief: "", view: [heading("A lost game"), paragraph(ending)] }, null];
    }
    const brief = "Only the cards seen so far are shown.";
    const action = canSolve && button("Look for a win, and show the coming cards", () => this.#solve(state));
    return [{ brief, view: [heading("An unfinished game"), note(brief)] }, action];
  }

  /**
   * A link may ask for a round that its game does not have.
   * @param {State} state
   */
  #requireRound(state) {
    const { round = 1 } = this.game.draft;
    const { warnings = [] } = this.game.notes;
    const { end } = this.#spotIn(state);
    if (round <= end) {
      return;
    }
    const length = counted(end - 1, "round");
    this.game.note({
      warnings: [
        ...warnings,
        `the link asks for round ${round}, but this game has ${length}, so its last table is shown`,
      ],
    });
    this.game.jot({ round: end });
  }

  /**
   * @param {State} state
   * @param {Gist} result
   */
  #retryButton(state, result) {
    if (result.isFromFile) {
      return button("Check that now", () => this.#solve(state));
    }
    if (result.verdict === "unknown") {
      return button("Search for a minute", () => this.#solve(state, LONGER_SECONDS));
    }
    return bestTryButton(this, state, result);
  }

  /** @param {State} state */
  #improveButton(state) {
    const { verdict, optimal, isFromFile } = this.game.notes.result ?? {};
    if (!isDetermined(state.table) || (optimal && !isFromFile)) {
      return null;
    }
    return button(verdict && !isFromFile ? "Search a minute for a better line" : "Check that now", () =>
      this.#improve(),
    );
  }

  /**
   * @param {State} state
   * @param {number} [timeLimit]
   */
  #solve(state, timeLimit) {
    const played = completedRounds(state.line);
    this.advise(async (signal) => {
      this.#wait("Looking for a win");
      const first = await answerTo(check(gameOf(state), { timeLimit, signal }), signal);
      if (first.verdict !== "winnable") {
        return this.#keep(first);
      }
      this.#wait("Winnable. Looking for the optimal line");
      const best = await answerTo(solve(gameOf(state), { timeLimit, signal }), signal);
      const found = best.verdict === "winnable" ? best : first;
      this.game.jot({ round: this.game.draft.round ?? played + 1 });
      this.game.note({ given: state.line, played, solve: undefined });
      this.game.settle({ log: logOf({ ...state.game, line: found.line }) });
      this.#keep(found);
    });
  }

  /** A better line opens as another game, so that this one's link still means this one. */
  #improve() {
    const { log, notes } = this.game;
    const { played = 0, given = log.line.slice(0, played) } = notes;
    const retreats = log.line.filter(({ action }) => action === "retreat").length;
    this.advise(async (signal) => {
      this.#wait("Looking for a better line");
      const best = await answerTo(solve({ ...log.game, line: given }, { timeLimit: LONGER_SECONDS, signal }), signal);
      const excess = (best.rounds ?? Infinity) - log.line.length || (best.retreats ?? 0) - retreats;
      if (excess >= 0) {
        return this.#keep(best);
      }
      const details = { draft: { round: played + 1 }, given, played, result: gistOf(best) };
      watch(this, { game: log.game, line: best.line }, details);
    });
  }

  /** @param {string} task */
  #wait(task) {
    setAdvice(working(waitingText(task)));
    this.announce({ text: waitingText(task), tone: "working" });
  }

  /** @param {Result} result */
  #keep(result) {
    this.game.note({ result: gistOf(result), remark: undefined });
    this.refresh();
  }

  /**
   * @param {State} state
   * @returns {Spot}
   */
  #spotIn({ rounds, table, outcome }) {
    const { draft } = this.game;
    const end = completedRounds(rounds) + 1;
    const number = Math.min(draft.round ?? (outcome || !isDetermined(table) ? 1 : end), end);
    const round = rounds.at(number - 1);
    return { number, end, round, isEarly: draft.before === "discard" && round?.before.phase === "discard" };
  }

  /**
   * @param {State} state
   * @param {number} round
   * @param {"discard"} [before]
   */
  #go(state, round, before) {
    this.game.setDraft({ round, before, hasStepped: true });
    this.#draw(state);
  }

  /** @param {State} state */
  #draw(state) {
    const { draft, notes } = this.game;
    const spot = this.#spotIn(state);
    const { number, end, round, isEarly } = spot;
    const address = linkTo("watch", state, { ...notes, round: draft.round ?? number, before: isEarly && "discard" });
    this.settle({ address, progress: `round ${number}` });
    const outcome = number === end && !isEarly ? state.outcome : null;
    const table = tableAt(state, spot);
    const lesson = this.lessonAt(table);
    const move = lesson?.better ?? (isEarly && round ? { discard: round.discard } : round?.action);
    const { cards = [], target } = move ? picksOf(move) : {};
    drawTable(table, { isWon: outcome === "won" });
    markPicked([...cards, target]);
    setPrompt(...promptOf(spot, outcome));
    listRounds(state.rounds, Math.min(number, state.rounds.length), (picked) => this.#go(state, picked));
    this.#drawControls(state, spot);
    // What is said under a table is about that table.
    const remark = notes.remark?.round === number ? notes.remark : undefined;
    const said = lesson ? `${lesson.brief} Its cards are marked.` : (remark?.brief ?? remark?.text);
    const text = outcome === "lost" ? causeOf(state.table).text : said;
    this.showNotice(text ? { text, hasMore: !outcome } : null);
  }

  /**
   * @param {State} state
   * @param {Spot} spot
   */
  #drawControls(state, { number, end, round, isEarly }) {
    /**
     * @param {string} label
     * @param {string} key
     * @param {number} to
     * @param {string} [look]
     */
    const step = (label, key, to, look) => {
      const disabled = (to === number && !isEarly) || to < 1 || to > end;
      return button(label, () => this.#go(state, to), { key, disabled, repeats: true, class: look });
    };
    const hasDiscard = round?.before.phase === "discard" && round.before.hand.length > 0;
    const isLost = number === end && state.outcome === "lost";
    setControls(
      [
        step("First", "Home", 1),
        step("Back", "ArrowLeft", number - 1),
        step("Next", "ArrowRight", isEarly ? number : number + 1, "primary"),
        step("Last", "End", end),
      ],
      [
        button("Before the discard", () => this.#go(state, number, "discard"), {
          class: "quiet",
          disabled: isEarly || !hasDiscard,
        }),
        button("Play from here", () => this.#takeOver(state, number, isEarly || isLost), { class: "quiet" }),
      ],
    );
  }

  /**
   * A table that is already lost is no use to play from, so that one opens before its last decision.
   * @param {State} state
   * @param {number} number
   * @param {boolean} isEarly
   */
  #takeOver(state, number, isEarly) {
    const { log, notes } = this.game;
    const round = isEarly ? Math.max(Math.min(number, log.line.length), 1) : number;
    const kept = before(log, { round, step: isEarly ? "discard" : "action" });
    const lesson = this.lessonAt(stateOf(kept).table);
    const draft = lesson ? picksOf(lesson.better) : {};
    const details = { ...notesOnDeal(notes), isFromOtherMode: true, remark: notes.remark, draft };
    this.start(isDetermined(state.table) ? "play" : "mirror", kept, details);
  }
}

/**
 * @param {State} state
 * @param {Spot} spot
 */
const tableAt = (state, { round, isEarly }) => round?.[isEarly ? "before" : "table"] ?? state.table;

/**
 * @param {Spot} spot
 * @param {Outcome} outcome
 * @returns {[string, string]}
 */
function promptOf({ number, end, round, isEarly }, outcome) {
  if (round && isEarly) {
    return [`Round ${number}, before the discard.`, round.discard.length ? storyOf(round)[0] : "Nothing is discarded."];
  }
  if (round?.action) {
    return [`Round ${number} of ${end - 1}.`, storyOf(round).join(" ")];
  }
  if (outcome) {
    return [`The game is ${outcome}`, `after ${counted(number - 1, "round")}.`];
  }
  return [`Round ${number}.`, "The table as it stands."];
}

/**
 * @param {Result} result
 * @returns {Gist}
 */
const gistOf = ({ verdict, optimal, lower_bound, cause, best_try }) => ({
  verdict,
  optimal,
  lower_bound,
  cause,
  best_try,
});
