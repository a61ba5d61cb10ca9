// What a player may ask the solver about the game on the table.

import { isDetermined, tableToJson, viewOf } from "../../../lib/core.js";
import { check, hint, review } from "../../../lib/index.js";
import { button } from "../dom.js";
import { answerTo, waitingText } from "../solver.js";
import { completedRounds, gameOf, isSame, logOf } from "../state/log.js";
import { say } from "../views/felt.js";
import { hintAdvice, whyNotText } from "../views/hint.js";
import { setAdvice, working } from "../views/panel.js";
import { reviewView } from "../views/review.js";
import { markThin } from "../views/table.js";
import { bestTryText, verdictAdvice } from "../views/verdict.js";
import { describeMove } from "../words.js";
import { pickedMove, picksOf } from "./picking.js";

/** @import { Play } from "./play.js" */
/** @import { Screen } from "./screen.js" */
/** @import { Exits } from "../views/review.js" */

/** So many that small endgames are solved exactly, and so few that a slow phone answers within a second. */
const HINT_NODES = 100_000;
/** A won game has no loss to explain, and its review comes unasked, so it gets a quarter of the usual nodes. */
const WON_REVIEW_NODES = 1_000_000;

/**
 * What is known of a deal, and holds for any line of it.
 * @param {Notes} notes
 * @returns {Notes}
 */
export const notesOnDeal = ({ difficulty, isFair }) => ({ difficulty, isFair });

/**
 * Open a line of the deal on the table in Watch.
 * @param {Screen} screen
 * @param {{ game: GameObject, line: GameObject["line"] }} played
 * @param {Parameters<Start>[2]} [details]
 */
export const watch = (screen, { game, line }, details) =>
  screen.start("watch", logOf({ ...game, line }), { ...notesOnDeal(screen.game.notes), ...details });

/**
 * It judges any move whose cards are picked, and then picks the best, unless the player has picked others meanwhile.
 * A review that found a better move has the last word.
 * @param {Play} screen
 * @param {State} state
 */
export function askHint(screen, { table }) {
  const draftThen = screen.game.draft;
  const lesson = screen.lessonAt(table);
  consult(screen, "Weighing the choices", async (signal) => {
    const answer = await hintAt(table, lesson ? undefined : pickedMove(table, draftThen), signal);
    if (isSame(draftThen, screen.game.draft)) {
      screen.jot(picksOf(lesson?.better ?? answer.choices[0]));
    }
    markThin(answer.thin_suits.flatMap(({ cards }) => cards));
    return hintAdvice(answer, table, lesson, (move) => askWhyNot(screen, table, move));
  });
}

/**
 * The hint stays in the panel. On a phone that lies below the table, where the answer and the cards picked are.
 * @param {Play} screen
 * @param {Table} table
 * @param {Move} move
 */
function askWhyNot(screen, table, move) {
  screen.jot(picksOf(move));
  scrollTo(0, 0);
  screen.advise(async (signal) => {
    say({ text: "Weighing that move", tone: "working" });
    const answer = await hintAt(table, move, signal);
    say({ text: whyNotText(answer, table) ?? `the first choice: ${describeMove(table, move)}` });
  });
}

/**
 * It is asked of the view: given a seed, a hint would pass over a discard from an empty hand.
 * @param {Table} table
 * @param {Move | undefined} move
 * @param {AbortSignal} signal
 */
const hintAt = (table, move, signal) =>
  answerTo(hint(tableToJson(viewOf(table)), { move, nodeLimit: HINT_NODES, signal }), signal);

/**
 * @param {Screen} screen
 * @param {State} state
 */
export function askVerdict(screen, state) {
  const watchWin = () => watch(screen, state);
  consult(screen, "Looking for a win", async (signal) => {
    const result = await answerTo(check(gameOf(state), { signal }), signal);
    const { brief, view } = verdictAdvice(result);
    const showWin =
      "rounds" in result && isDetermined(state.table) && button("Show me the win, and the coming cards", watchWin);
    return { brief, view: [view, showWin, bestTryButton(screen, state, result)] };
  });
}

/**
 * @param {Screen} screen
 * @param {State} state
 * @param {Gist} result
 */
export function bestTryButton(screen, { game, line, table }, { verdict, cause, best_try: tried }) {
  if (!tried) {
    return null;
  }
  const remark = { title: "The longest try", text: bestTryText(tried, !isDetermined(table)), round: tried.line.length };
  const draft = { round: completedRounds(line) + 1 };
  const watchTry = () =>
    watch(screen, { game, line: tried.line }, { draft, remark, result: { verdict, cause }, solve: "no" });
  return button("Watch that try, and the coming cards", watchTry);
}

/**
 * @param {Screen} screen
 * @param {State} state
 * @param {boolean} isAsked
 */
export function askReview(screen, state, isAsked) {
  const task = async (/** @type {AbortSignal} */ signal) => {
    const nodeLimit = state.outcome === "won" ? WON_REVIEW_NODES : undefined;
    const answer = await answerTo(review(gameOf(state), { nodeLimit, signal }), signal);
    return { brief: "the review is ready", view: reviewView(answer, state, exitsOf(screen, state, answer)) };
  };
  consult(screen, "Reviewing your game", task, isAsked);
}

/**
 * @param {Screen} screen
 * @param {State} state
 * @param {Review} answer
 * @returns {Exits}
 */
function exitsOf(screen, state, { cause }) {
  /** @type {Gist | undefined} */
  const result = cause ? { verdict: "unwinnable", cause } : undefined;
  return {
    showTable(remark, phase) {
      const draft = { round: remark.round, before: phase === "discard" && phase };
      watch(screen, state, { draft, remark, result, solve: "no" });
    },
    showRescue(line, round) {
      const isSameDiscard = isSame(line[round - 1].discard, state.line[round - 1]?.discard);
      /** @type {Draft} */
      const draft = { round, before: !isSameDiscard && "discard" };
      watch(screen, { game: state.game, line }, { draft, played: round - 1 });
    },
  };
}

/**
 * @param {Screen} screen
 * @param {State} state
 */
export function askGrade(screen, state) {
  screen.advise(async (signal) => {
    setAdvice(working(waitingText("Grading the deal")));
    const { difficulty } = await answerTo(check(state.game, { grade: true, signal }), signal);
    screen.game.note({ difficulty });
    screen.refresh();
  });
}

/**
 * The answer goes in the panel, and its gist under the table, where a phone shows it without scrolling.
 * @param {Screen} screen
 * @param {string} waiting
 * @param {(signal: AbortSignal) => Promise<Advice>} task
 */
function consult(screen, waiting, task, isAsked = true) {
  screen.advise(async (signal) => {
    setAdvice(working(waitingText(waiting)));
    if (isAsked) {
      say({ text: waitingText(waiting), tone: "working" });
    }
    const { brief, view } = await task(signal);
    setAdvice(view);
    if (isAsked) {
      say({ text: brief, hasMore: true });
    }
  });
}
