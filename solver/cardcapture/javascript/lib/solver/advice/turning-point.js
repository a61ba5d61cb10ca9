// The last choice before a game was proved lost, told as a story. See `TurningPoint` in api/advice/reviewed.py.

import { moveToJson, viewOf, without } from "../../core.js";
import { ContradictionError } from "../faults.js";
import { constantsOf } from "../machine/kernels.js";
import { causeOf, evidentCause, scopeOfProof } from "./causes.js";
import { firstMove } from "./hindsight.js";
import { cardsIn, isSameMove } from "./moves.js";
import { describeMove, labels, say } from "./words.js";

/** @import { Hindsight, Step } from "./hindsight.js" */
/** @import { Judged } from "./review.js" */

/**
 * Null if no step is proved lost. With `foresight`, the orders were used: `better` is proved to win, and the choice
 * played to lose. Without, `better` is the best choice on what could be seen, or null if that was played.
 * @param {Step[]} steps
 * @param {Judged[]} choices
 * @param {Hindsight} hindsight
 */
export async function turningPoint(steps, choices, { firstLost, lastWon, line }) {
  if (firstLost === steps.length) {
    return null;
  }
  const choice = choices[firstLost - 1];
  const foresight = lastWon >= 0;
  const { step, played, best } = choice;
  const { round, table, after } = step;
  const better = foresight ? firstMove(table, line) : choice.cost ? best : null;
  if (isSameMove(better, played)) {
    throw new ContradictionError("it found a win after a move that it had proved to lose");
  }
  const following = evidentCause(after) ? after : steps[firstLost].table;
  const cause = causeOf(foresight ? following : viewOf(following));
  const why = isSameMove(better, best) ? await choice.explain() : null;
  const wasOpen = foresight || choice.bestChance >= constantsOf("api.advice.reviewed").SLIM_CHANCE;
  const headline = say(wasOpen ? "decided" : "sealed", { round });
  const sentences = [
    say("chose", { headline, move: describeMove(table, played) }),
    ...turnedUp(choice, following),
    evidentCause(following) ? cause.text : say("no_play_wins", { scope: scopeOfProof(foresight) }),
    blame(choice, better, foresight),
    better && say("better_was", { move: describeMove(table, better) }),
    why,
  ];
  return {
    round,
    phase: table.phase,
    played: moveToJson(played, table.hand),
    better: better && moveToJson(better, table.hand),
    foresight,
    cause,
    text: sentences.filter(Boolean).join(" "),
    why,
    choice: firstLost - 1,
  };
}

/**
 * What chance added after the choice. If the choice lost for certain, the next enemy made no difference.
 * @param {Judged} choice
 * @param {Table} following
 */
function* turnedUp({ step: { table }, played, chance }, following) {
  const dealt = without(following.row, table.row);
  const drawn = without(following.hand, without(table.hand, cardsIn(played)));
  if (chance && dealt.length) {
    yield say("dealt", { cards: labels(dealt) });
  }
  if (drawn.length) {
    yield say("drew", { cards: labels(drawn) });
  }
}

/**
 * Says so if the player could not have known better.
 * @param {Judged} choice
 * @param {Move | null} better
 * @param {boolean} foresight
 */
function blame({ cost, best }, better, foresight) {
  if (!better) {
    return say("bad_luck");
  }
  if (foresight && !cost) {
    return say("only_foresight");
  }
  return foresight && !isSameMove(better, best) ? say("not_advised") : null;
}
