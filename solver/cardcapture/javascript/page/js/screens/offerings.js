// What the picker offers in Real pack, and what a tap on it does: entering the cards that turned up, or correcting them.

import { ENEMIES, isFace, openingRow, parseRules, without } from "../../../lib/core.js";
import { button } from "../dom.js";
import { corrected } from "../state/corrections.js";
import { cardsAt, isOpeningRow, isSame, writtenCards } from "../state/log.js";
import { questionOf } from "../views/picker.js";
import { cardLabel } from "../words.js";

/** @import { Offering } from "../views/picker.js" */
/** @import { RealPack } from "./real-pack.js" */

/**
 * @param {RealPack} screen
 * @param {Stop} stop
 * @param {Unseen} unseen
 * @returns {Offering}
 */
export function offeringAt(screen, stop, unseen) {
  const { editing } = screen.game.draft;
  if (editing?.card) {
    return correction(screen, stop, editing.card, unseen);
  }
  if (!isOpeningRow(stop)) {
    return turnUp(screen, stop, unseen);
  }
  return editing ? buriedFaces(screen, stop) : opening(screen, stop, unseen);
}

/**
 * The opening row is entered a card at a time, since the rules say how many there are only as they turn up.
 * @param {RealPack} screen
 * @param {Stop} stop
 * @param {Unseen} unseen
 * @returns {Offering}
 */
function opening(screen, stop, { among, known }) {
  const { log, draft } = screen.game;
  return {
    question: "Tap each enemy in the order dealt, buried faces too.",
    among,
    numbered: known,
    onTap: (card) => screen.write(writtenCards(log, stop, [...known, card]), { table: draft.table }),
    buttons: [button("Or start from a game under way", () => screen.build())],
  };
}

/**
 * The last card needed makes the entry, unless it mends one: then the player says when it is right.
 * @param {RealPack} screen
 * @param {Stop} stop
 * @param {Unseen} unseen
 * @returns {Offering}
 */
function turnUp(screen, stop, unseen) {
  const { among, known, count } = unseen;
  const { log, draft } = screen.game;
  const { turned = cardsAt(log, stop).filter((card) => among.includes(card)) } = draft;
  /** @param {Cards} cards */
  const enter = (cards) => screen.write(corrected(log, stop, [...known, ...cards]));
  /** @param {Card} card */
  const onTap = (card) => {
    const others = count === 1 ? [] : without(turned, [card]);
    const cards = turned.includes(card) ? others : [...others, card];
    if (cards.length === count && !stop.reason) {
      enter(cards);
    } else {
      screen.jot({ turned: cards });
    }
  };
  const mend = button("Mend", () => enter(turned), { class: "primary", disabled: turned.length !== count });
  return { question: questionOf(stop, unseen), among, picked: turned, onTap, buttons: stop.reason ? [mend] : [] };
}

/**
 * In the opening row order matters, so choosing another of its cards makes the two change places.
 * @param {RealPack} screen
 * @param {Place} place
 * @param {Card} wrong
 * @param {Unseen} unseen
 * @returns {Offering}
 */
function correction(screen, place, wrong, { among }) {
  const { log, draft } = screen.game;
  const old = cardsAt(log, place);
  const [chosen = wrong] = draft.turned ?? [];
  const exchange = { [wrong]: chosen, [chosen]: wrong };
  const cards = old.map((card) => exchange[card] ?? card);
  const isOrdered = isOpeningRow(place);
  return {
    question: `Which card was it, instead of ${cardLabel(wrong)}?`,
    among: isOrdered ? among : without(among, without(old, [wrong])),
    numbered: isOrdered ? cards : [],
    picked: [chosen],
    onTap: (card) => screen.jot({ turned: [card] }),
    buttons: correctionButtons(screen, place, cards, chosen !== wrong),
  };
}

/**
 * The set-up with other faces buried, and the same row.
 * @param {RealPack} screen
 * @param {Place} place
 * @returns {Offering}
 */
function buriedFaces(screen, place) {
  const { log, draft } = screen.game;
  const rules = parseRules(log.game.rules);
  const { row, buried } = openingRow(cardsAt(log, place), rules);
  const { turned = buried } = draft;
  const dealt = [...turned, ...row.toReversed()];
  const isPossible = isSame(openingRow(dealt, rules).row, row);
  return {
    question: isPossible
      ? "Tap the faces that you buried, first to last."
      : "These rules do not bury just those faces.",
    among: without(ENEMIES.filter(isFace), row),
    numbered: turned,
    picked: turned,
    onTap: (card) => screen.jot({ turned: turned.includes(card) ? without(turned, [card]) : [...turned, card] }),
    buttons: correctionButtons(screen, place, dealt, isPossible && !isSame(turned, buried)),
  };
}

/**
 * @param {RealPack} screen
 * @param {Place} place
 * @param {Cards} cards
 * @param {boolean} isReady
 */
function correctionButtons(screen, place, cards, isReady) {
  const correct = () => screen.write(corrected(screen.game.log, place, cards));
  return [button("Cancel", () => screen.undo()), button("Correct", correct, { class: "primary", disabled: !isReady })];
}
