// A pack laid out in the builder. A starter that was not placed is in the draw pile, and any other card in the enemy deck.

import { HAND_SIZE, ROW_SIZE, counted, isStarter, without } from "../../../lib/core.js";

/** @type {PileName[]} */
export const PILE_NAMES = ["row", "hand", "discard", "draw", "lost", "buried"];
/**
 * The piles of enemies, whose order matters.
 * @type {PileName[]}
 */
const ORDERED = ["row", "buried"];

/**
 * @template T
 * @param {(pile: PileName) => T} make
 * @returns {Record<PileName, T>}
 */
const byPile = (make) => /** @type {any} */ (Object.fromEntries(PILE_NAMES.map((pile) => [pile, make(pile)])));

/**
 * The layout of a table, or an empty one.
 * @param {Table} [table]
 * @returns {Layout}
 */
export function layoutOf(table) {
  const placed = byPile((pile) => (table?.[pile] ?? []).filter((card) => pile !== "draw" || !isStarter(card)));
  return { placed, hasDrawn: table?.phase !== "discard" };
}

export class Piles {
  /**
   * @param {Cards} pack
   * @param {Layout} layout
   */
  constructor(pack, { placed, hasDrawn }) {
    this.pack = pack;
    this.hasDrawn = hasDrawn;
    this.placed = byPile((pile) => placed[pile].filter((card) => card === null || pack.includes(card)));
    const own = byPile((pile) => this.placed[pile].filter((card) => card !== null));
    const rest = without(pack, Object.values(own).flat());
    const starters = rest.filter(isStarter);
    this.cards = { ...own, draw: [...starters, ...own.draw], enemy: without(rest, starters) };
  }

  /**
   * Where the card was placed, if it was.
   * @param {Card} card
   */
  pileOf(card) {
    return PILE_NAMES.find((pile) => this.placed[pile].includes(card));
  }

  /**
   * @param {PileName} pile
   * @param {Card} card
   */
  accepts(pile, card) {
    return !(isStarter(card) && (ORDERED.includes(pile) || (pile === "draw" && !this.pileOf(card))));
  }

  /**
   * A place of the row as its position, or one of the buried cards as its turn to come back.
   * @param {PileName} pile
   * @param {number} index
   */
  numberAt(pile, index) {
    if (pile !== "row") {
      return index + 1;
    }
    const { row, enemy, buried } = this.cards;
    if (enemy.length + buried.length === 0) {
      return row.length - this.placed.row.slice(0, index).filter(Boolean).length;
    }
    return ROW_SIZE - index;
  }

  /**
   * The layout once the card has gone into the pile, or out of it if it was there.
   * @param {PileName} pile
   * @param {Card} card
   * @returns {Layout}
   */
  toggled(pile, card) {
    const placed = byPile((name) => taken(name, this.placed[name], card));
    if (this.pileOf(card) !== pile && !(pile === "draw" && isStarter(card))) {
      const gap = placed[pile].indexOf(null);
      placed[pile] = gap < 0 ? [...placed[pile], card] : placed[pile].with(gap, card);
    }
    return { placed, hasDrawn: this.hasDrawn };
  }

  /** Otherwise the draw is still to come. */
  get mayHaveDrawn() {
    const { hand, draw, discard } = this.cards;
    return hand.length === HAND_SIZE || draw.length + discard.length === 0;
  }

  get counts() {
    const { enemy, buried, draw } = this.cards;
    const under = buried.length ? ` (${buried.length} buried)` : "";
    return `The enemy deck should hold ${counted(enemy.length + buried.length, "card")}${under}, and your draw pile ${draw.length}.`;
  }

  /** What must change before the game can start, or null. */
  get problem() {
    const { row, hand, enemy, buried } = this.cards;
    if (row.length > ROW_SIZE) {
      return `the row has ${row.length} cards, and holds at most ${ROW_SIZE}`;
    }
    if (hand.length > HAND_SIZE) {
      return `the hand has ${hand.length} cards, and holds at most ${HAND_SIZE}`;
    }
    const missing = ROW_SIZE - row.length;
    return missing > 0 && enemy.length + buried.length > 0 ? `the row needs ${counted(missing, "more card")}` : null;
  }

  /**
   * As a game file has them.
   * @returns {GameObject}
   */
  get keys() {
    return { phase: this.mayHaveDrawn && this.hasDrawn ? "capture" : "discard", ...this.cards };
  }
}

/**
 * Where order matters, a card leaves its place open for the next one. If that was tapped first, it moves in now.
 * @param {PileName} pile
 * @param {readonly (Card | null)[]} places
 * @param {Card} card
 */
function taken(pile, places, card) {
  const index = places.indexOf(card);
  if (index < 0 || !ORDERED.includes(pile)) {
    return places.filter((each) => each !== card);
  }
  const isOverfull = pile === "row" && places.length > ROW_SIZE;
  const left = isOverfull ? places.with(index, places[places.length - 1]).slice(0, -1) : places.with(index, null);
  return left.slice(0, left.findLastIndex(Boolean) + 1);
}
