// The obvious move: that of the strategy page's ten rules, and nothing else. See game/rule_of_thumb.py.

import {
  HAND_SIZE,
  SUITS,
  enemiesOf,
  inOrder,
  isFace,
  isJoker,
  legalActions,
  suitOf,
  valueOf,
  without,
} from "../../core.js";
import { givenUp, ownedCards } from "./moves.js";

/** Whether to keep a card of the hand. @type {Record<string, (view: Table, card: Card) => boolean>} */
const KEEP_RULES = {
  keepJokers: (_, card) => isJoker(card),
  keepSuitsThatCanCapture: (view, card) =>
    valuesIn(view.row, suitOf(card)).some(
      (value) => value <= strength(view, [...view.hand, ...view.draw], suitOf(card)),
    ),
  keepNumbersAtTheEnd: (view, card) => view.enemy.length + view.buried.length === 0 && !isFace(card) && !isJoker(card),
};

/** How badly an action goes against each rule: the less, the better. @type {Record<string, (view: Table, action: Action) => number>} */
const ACTION_RULES = {
  captureIfYouCan: (_, { action }) => Number(action !== "capture"),
  saveWhatASuitNeeds: (view, action) =>
    action.action === "capture" ? 0 : sum(suitsWithFaces(view).map((suit) => harmTo(suit, view, action))),
  saveJokers: (_, action) => givenUp(action).filter(isJoker).length,
  takeOnTheHighestEnemy: (_, { target }) => -valueOf(target),
  payFromTheSuitWithFewestFaces: (view, action) =>
    sum(givenUp(action).map((card) => valuesIn(enemiesOf(view).filter(isFace), suitOf(card)).length)),
  leaveASuitTwoCards: (view, action) =>
    suitsWithFaces(view).filter(
      (suit) => valuesIn(givenUp(action), suit).length > 0 && valuesIn(ownedAfter(view, action), suit).length < 2,
    ).length,
  useTheLowestCards: (_, { cards }) => sum(cards.map((card) => (isJoker(card) ? 15 : valueOf(card)))),
};

/**
 * Discards every card that no rule keeps. Of the actions, each rule in turn keeps only those that it likes best.
 * @param {Table} view of a game that is not over @returns {Move}
 */
export function ruleOfThumb(view) {
  if (view.phase === "discard") {
    return {
      discard: inOrder(view.hand).filter((card) => !Object.values(KEEP_RULES).some((keeps) => keeps(view, card))),
    };
  }
  let actions = legalActions(view);
  for (const rule of Object.values(ACTION_RULES)) {
    const scores = actions.map((action) => rule(view, action));
    actions = actions.filter((_, place) => scores[place] === Math.min(...scores));
  }
  return actions[0];
}

/** A suit needs, above all, enough to take its lowest enemy; then its best card. @param {string} suit @param {Table} view @param {Action} action */
function harmTo(suit, view, action) {
  const after = ownedAfter(view, action);
  const isTooWeak = strength(view, after, suit) < valuesIn(enemiesOf(view), suit)[0];
  return 3 * Number(isTooWeak) + Number(valuesIn(after, suit).at(-1) !== valuesIn(ownedCards(view), suit).at(-1));
}

/** What the best four of these cards make in a suit, jokers included. @param {Table} view @param {Cards} cards @param {string} suit */
function strength({ rules }, cards, suit) {
  const values = valuesIn(cards, suit);
  const copied = Math.max(0, ...values.filter((value) => value <= 4 || rules.joker !== "low-only"));
  return sum(
    [...values, ...cards.filter(isJoker).map(() => copied)].sort((one, other) => other - one).slice(0, HAND_SIZE),
  );
}

/** Rising. @param {Cards} cards @param {string} suit */
const valuesIn = (cards, suit) => inOrder(cards.filter((card) => suitOf(card) === suit)).map(valueOf);
/** @param {Table} view @param {Action} action */
const ownedAfter = (view, action) => without(ownedCards(view), givenUp(action));
/** @param {Table} view */
const suitsWithFaces = (view) =>
  [...SUITS].filter((suit) => enemiesOf(view).some((card) => isFace(card) && suitOf(card) === suit));
/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
