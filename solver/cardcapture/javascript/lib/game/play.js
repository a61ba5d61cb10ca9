// Moves played on a table, and the replay of a line: the last word on everything that a search claims.

import { IllegalMoveError, InputError, refusal, within } from "../errors.js";
import { facesLost, legalActions, whyIllegal, whyImpossible, whyLost, whyNotHeld } from "./actions.js";
import { HAND_SIZE, asHeld, inOrder, isFace, listed, repeated, subsets, without } from "./cards.js";
import { KEYS, keepsOrder, reshuffled } from "./shuffle.js";

/**
 * Null while the game goes on.
 * @param {Table} table
 * @returns {Outcome}
 */
export function outcomeOf(table) {
  if (table.lost.some(isFace)) {
    return "lost";
  }
  if (table.row.length === 0) {
    return "won";
  }
  return table.phase === "capture" && legalActions(table).length === 0 ? "lost" : null;
}

/**
 * Every legal move, in a fixed order.
 * @param {Table} table
 * @returns {Move[]}
 */
export function movesOf(table) {
  if (isOver(table)) {
    return [];
  }
  return table.phase === "capture" ? legalActions(table) : subsets(inOrder(table.hand)).map((discard) => ({ discard }));
}

/**
 * Whether every card that will turn up follows from the moves.
 * @param {Table} table
 */
export const isDetermined = ({ shuffle, seed, isDrawKnown, isEnemyKnown }) =>
  ["turn-over", "listed"].includes(shuffle.generator) ? isDrawKnown && isEnemyKnown : seed !== null;

/** @param {Table} table */
export const enemiesOf = ({ row, enemy, buried }) => [...row, ...enemy, ...buried];

/**
 * The table as its player sees it, with no seed and no order.
 * @param {Table} table
 * @returns {Table}
 */
export function viewOf(table) {
  const hand = inOrder(table.hand);
  const draw = inOrder(table.draw);
  const discard = inOrder(table.discard);
  const enemy = inOrder(table.enemy);
  const forgotten = { shuffle: KEYS, seed: null, random: null, randomUsed: 0, isDrawKnown: false, isEnemyKnown: false };
  return { ...table, hand, draw, discard, enemy, ...forgotten };
}

/**
 * The table after a move, and the draw or deal that follows.
 * @param {Table} table
 * @param {Move} move
 * @param {Cards} [seen]
 * @returns {Table}
 */
export function playMove(table, move, seen) {
  const next = { ...table };
  if ("discard" in move) {
    discardAndDraw(next, move.discard, seen);
  } else {
    actAndDeal(next, move, seen, whyIllegal);
  }
  return next;
}

/**
 * The table at the round's capture phase, and after its action. A round is a record of play, so it may lose a face.
 * @param {Table} table
 * @param {Round} round
 */
export function playRound(table, round) {
  const atCapture = { ...table };
  beginRound(atCapture, round);
  const after = { ...atCapture };
  endRound(after, round);
  return [atCapture, after];
}

/**
 * The table after the line. An error names the first bad round.
 * @param {Table} start
 * @param {Line} line
 */
export function replay(start, line) {
  const table = { ...start };
  for (const [index, round] of line.entries()) {
    within(`round ${index + 1}`, () => {
      const isLast = index === line.length - 1;
      if (!round.action && !isLast) {
        throw new IllegalMoveError(refusal("no_action"));
      }
      beginRound(table, round);
      endRound(table, round);
      const loss = round.action && !isLast && whyLost(round.action);
      if (loss) {
        throw new IllegalMoveError(refusal("round_after_loss", { loss }));
      }
    });
  }
  return table;
}

/**
 * If `played` ends at a capture phase, the first action of the `rest` completes that round.
 * @param {Line} played
 * @param {Line} rest
 * @returns {Line}
 */
export function joinLines(played, rest) {
  const last = played.at(-1);
  if (!last || last.action || rest.length === 0) {
    return [...played, ...rest];
  }
  return [...played.slice(0, -1), { ...last, action: rest[0].action, dealt: rest[0].dealt }, ...rest.slice(1)];
}

/**
 * @param {Line} line
 * @param {Kind} kind
 */
export const countActions = (line, kind) => line.filter(({ action }) => action?.action === kind).length;

// The functions below make their moves on the caller's own copy of a table. They replace its piles, and change none.

/**
 * @param {Table} table
 * @param {Round} round
 */
export function beginRound(table, { discard, drawn }) {
  // A line that starts at a capture phase has an empty first discard.
  if (table.phase === "discard" || discard.length > 0 || drawn?.length) {
    discardAndDraw(table, discard, drawn);
  }
}

/**
 * @param {Table} table
 * @param {Round} round
 */
export function endRound(table, { action, dealt }) {
  if (action) {
    actAndDeal(table, action, dealt ? [dealt] : undefined, whyImpossible);
  }
}

/** @param {Table} table */
const isOver = (table) => table.row.length === 0 || table.lost.some(isFace);

/**
 * @param {Table} table
 * @param {Phase} phase
 */
function requirePhase(table, phase) {
  if (isOver(table)) {
    throw new IllegalMoveError(refusal("game_over", { outcome: outcomeOf(table) }));
  }
  if (table.phase !== phase) {
    throw new IllegalMoveError(refusal(phase === "discard" ? "action_due" : "discard_due"));
  }
}

/**
 * @param {Table} table
 * @param {Cards} cards
 * @param {Cards} [seen]
 */
function discardAndDraw(table, cards, seen) {
  requirePhase(table, "discard");
  if (cards.length > 0) {
    const notHeld = whyNotHeld(cards, table.hand, "discard_not_held");
    if (notHeld) {
      throw new IllegalMoveError(notHeld);
    }
    table.discard = [...table.discard, ...takeFromHand(table, cards)];
  }
  const wanted = Math.min(HAND_SIZE - table.hand.length, table.draw.length + table.discard.length);
  /** @type {Cards} */
  let certain = [];
  if (wanted > table.draw.length) {
    // The last cards of the old pile are drawn before the reshuffle, so they are certain even in a hidden game.
    certain = table.isDrawKnown ? table.draw : asRecorded(table.draw, seen);
    Object.assign(table, reshuffled(table));
  }
  const top = turnUp(table.draw, table.isDrawKnown, wanted - certain.length, certain, seen, "drawn");
  const hand = [...table.hand, ...certain, ...top];
  table.hand = keepsOrder(table.shuffle) ? hand : inOrder(hand);
  table.draw = table.isDrawKnown ? table.draw.slice(top.length) : without(inOrder(table.draw), top);
  table.phase = "capture";
}

/**
 * @param {Table} table
 * @param {Action} action
 * @param {Cards | undefined} seen
 * @param {typeof whyIllegal} whyNot
 */
function actAndDeal(table, action, seen, whyNot) {
  requirePhase(table, "capture");
  const reason = whyNot(table, action);
  if (reason) {
    throw new IllegalMoveError(reason);
  }
  const { action: kind, target } = action;
  const played = takeFromHand(table, action.cards);
  if (kind === "capture") {
    const taken = table.shuffle.captured === "last" ? [...played, target] : [target, ...played];
    table.discard = table.discard.concat(taken);
  } else if (kind === "retreat") {
    table.lost = [...table.lost, ...played, target];
  } else {
    table.lost = [...table.lost, ...played];
    table.buried = [...table.buried, target];
  }
  // Losing a face ends the game before the row is refilled.
  const dealt = !seen && facesLost(action).length ? [] : dealEnemy(table, seen);
  table.row = [...dealt, ...table.row.filter((card) => card !== target)];
  table.phase = "discard";
}

/**
 * The cards in the order in which they leave it.
 * @param {Table} table
 * @param {Cards} cards
 */
function takeFromHand(table, cards) {
  const taken = asHeld(cards, table.hand);
  table.hand = without(table.hand, cards);
  return taken;
}

/**
 * The next enemy, if there is one.
 * @param {Table} table
 * @param {Cards} [seen]
 */
function dealEnemy(table, seen) {
  if (table.enemy.length === 0) {
    const returning = turnUp(table.buried, true, 1, [], seen, "dealt");
    table.buried = table.buried.slice(1);
    return returning;
  }
  const dealt = turnUp(table.enemy, table.isEnemyKnown, 1, [], seen, "dealt");
  table.enemy = table.isEnemyKnown ? table.enemy.slice(1) : without(table.enemy, dealt);
  return dealt;
}

/**
 * The top cards of a pile. `seen` is what was recorded, and includes the `certain` cards taken before.
 * @param {Cards} pile
 * @param {boolean} isKnown
 * @param {number} count
 * @param {Cards} certain
 * @param {Cards | undefined} seen
 * @param {string} verb
 */
function turnUp(pile, isKnown, count, certain, seen, verb) {
  if (isKnown || count === 0 || count === pile.length) {
    const top = (isKnown ? pile : asRecorded(pile, seen)).slice(0, count);
    if (!seen || listed(inOrder(seen)) === listed(inOrder([...certain, ...top]))) {
      return top;
    }
    throw new IllegalMoveError(
      refusal("other_cards_seen", { cards: listed([...certain, ...top]), verb, seen: listed(seen) }),
    );
  }
  if (!seen) {
    throw new InputError(refusal("chance_decides", { verb }));
  }
  if (repeated(seen).length) {
    throw new IllegalMoveError(refusal("seen_twice", { verb, seen: listed(seen) }));
  }
  const due = certain.length + count;
  if (seen.length !== due) {
    throw new IllegalMoveError(refusal("miscounted_seen", { due, verb, count: seen.length, seen: listed(seen) }));
  }
  const skipped = without(certain, seen);
  if (skipped.length) {
    throw new IllegalMoveError(refusal("skipped_in_draw", { cards: listed(skipped) }));
  }
  const top = without(seen, certain);
  const strangers = without(top, pile);
  if (strangers.length) {
    throw new IllegalMoveError(refusal("stranger_seen", { cards: listed(strangers), verb }));
  }
  return top;
}

/**
 * A pile of unknown order that is drawn whole, in the order recorded.
 * @param {Cards} pile
 * @param {Cards} seen
 */
const asRecorded = (pile, seen = []) => [...new Set([...asHeld(pile, seen), ...pile])];
