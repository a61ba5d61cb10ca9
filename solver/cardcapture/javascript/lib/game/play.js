// Moves played on a table, and the replay of a line: the last word on everything that a search claims.

import { IllegalMoveError, InputError, within } from "../errors.js";
import { facesLost, legalActions, whyIllegal, whyImpossible, whyNotHeld } from "./actions.js";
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
export const playMove = (table, move, seen) =>
  "discard" in move ? discardAndDraw(table, move.discard, seen) : actAndDeal(table, move, seen, whyIllegal);

/**
 * The table at the round's capture phase, and after its action. A round is a record of play, so it may lose a face.
 * @param {Table} table
 * @param {Round} round
 */
export function playRound(table, { discard, drawn, action, dealt }) {
  // A line that starts at a capture phase has an empty first discard.
  const isDue = table.phase === "discard" || discard.length > 0 || drawn?.length;
  const atCapture = isDue ? discardAndDraw(table, discard, drawn) : table;
  return [atCapture, action ? actAndDeal(atCapture, action, dealt ? [dealt] : undefined, whyImpossible) : atCapture];
}

/**
 * The table after the line. An error names the first bad round.
 * @param {Table} start
 * @param {Line} line
 */
export function replay(start, line) {
  let table = start;
  for (const [index, round] of line.entries()) {
    table = within(`round ${index + 1}`, () => {
      const isLast = index === line.length - 1;
      if (!round.action && !isLast) {
        throw new IllegalMoveError("it has no action, and only the last round may lack one");
      }
      const [atCapture, after] = playRound(table, round);
      if (round.action && !isLast && facesLost(round.action).length) {
        throw new IllegalMoveError(`${whyIllegal(atCapture, round.action)}: no round can follow it`);
      }
      return after;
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

/** @param {Table} table */
const isOver = (table) => table.row.length === 0 || table.lost.some(isFace);

/**
 * @param {Table} table
 * @param {Phase} phase
 * @param {string} otherwise
 */
function requirePhase(table, phase, otherwise) {
  if (isOver(table)) {
    throw new IllegalMoveError(`the game is already ${outcomeOf(table)}`);
  }
  if (table.phase !== phase) {
    throw new IllegalMoveError(otherwise);
  }
}

/**
 * @param {Table} table
 * @param {Cards} cards
 * @param {Cards} [seen]
 * @returns {Table}
 */
function discardAndDraw(table, cards, seen) {
  requirePhase(table, "discard", "the cards are already drawn, so an action is due and not a discard");
  const notHeld = whyNotHeld(cards, table.hand);
  if (notHeld) {
    throw new IllegalMoveError(notHeld);
  }
  const kept = without(table.hand, cards);
  table = { ...table, discard: [...table.discard, ...asHeld(cards, table.hand)] };
  const wanted = Math.min(HAND_SIZE - kept.length, table.draw.length + table.discard.length);
  const runsOut = wanted > table.draw.length;
  // The last cards of the old pile are drawn before the reshuffle, so they are certain even in a hidden game.
  const certain = runsOut ? (table.isDrawKnown ? table.draw : asRecorded(table.draw, seen)) : [];
  if (runsOut) {
    table = reshuffled(table);
  }
  const top = turnUp(table.draw, table.isDrawKnown, wanted - certain.length, certain, seen, "drawn");
  const hand = [...kept, ...certain, ...top];
  return {
    ...table,
    phase: "capture",
    hand: keepsOrder(table.shuffle) ? hand : inOrder(hand),
    draw: without(table.isDrawKnown ? table.draw : inOrder(table.draw), top),
  };
}

/**
 * @param {Table} table
 * @param {Action} action
 * @param {Cards | undefined} seen
 * @param {typeof whyIllegal} whyNot
 * @returns {Table}
 */
function actAndDeal(table, action, seen, whyNot) {
  requirePhase(table, "capture", "a discard is due before the action (it may be of nothing)");
  const reason = whyNot(table, action);
  if (reason) {
    throw new IllegalMoveError(reason);
  }
  const { target } = action;
  const played = asHeld(action.cards, table.hand);
  const { discard, lost, buried } = pilesAfter(table, action.action, played, target);
  const [deck, isKnown] = table.enemy.length ? [table.enemy, table.isEnemyKnown] : [buried, true];
  // Losing a face ends the game before the row is refilled.
  const dealt = !seen && facesLost(action).length ? [] : turnUp(deck, isKnown, 1, [], seen, "dealt");
  return {
    ...table,
    phase: "discard",
    row: [...dealt, ...without(table.row, [target])],
    hand: without(table.hand, played),
    discard,
    lost,
    enemy: without(table.enemy, dealt),
    buried: without(buried, dealt),
  };
}

/**
 * Where an action puts the cards played and its target.
 * @param {Table} table
 * @param {Kind} kind
 * @param {Cards} played
 * @param {Card} target
 */
function pilesAfter({ shuffle, discard, lost, buried }, kind, played, target) {
  if (kind === "sacrifice") {
    return { discard, lost: [...lost, ...played], buried: [...buried, target] };
  }
  if (kind === "retreat") {
    return { discard, lost: [...lost, ...played, target], buried };
  }
  const taken = shuffle.captured === "last" ? [...played, target] : [target, ...played];
  return { discard: [...discard, ...taken], lost, buried };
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
    throw new IllegalMoveError(`the game has ${listed([...certain, ...top])} ${verb} here, not ${listed(seen)}`);
  }
  if (!seen) {
    throw new InputError(`with no seed, chance decides here: say what was ${verb}`);
  }
  const due = certain.length + count;
  const skipped = without(certain, seen);
  const top = without(seen, certain);
  const strangers = without(top, pile);
  const fault =
    (repeated(seen).length && `a card is named twice among those ${verb} (${listed(seen)})`) ||
    (seen.length !== due && `${due} must be ${verb} here, not ${seen.length} (${listed(seen)})`) ||
    (skipped.length && `${listed(skipped)} must be drawn before the discard pile is reshuffled`) ||
    (strangers.length && `${listed(strangers)} cannot be ${verb}: not among the unseen cards of that pile`);
  if (fault) {
    throw new IllegalMoveError(fault);
  }
  return top;
}

/**
 * A pile of unknown order that is drawn whole, in the order recorded.
 * @param {Cards} pile
 * @param {Cards} seen
 */
const asRecorded = (pile, seen = []) => [...new Set([...asHeld(pile, seen), ...pile])];
