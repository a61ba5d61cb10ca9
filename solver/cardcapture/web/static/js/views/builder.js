// Laying out a game under way, by tapping each card into its pile.

import { button, byId, fill, html } from "../dom.js";
import { counted, isJoker } from "../words.js";
import { smallCard } from "./cards.js";
import { showOnStage } from "./felt.js";

const PILES = {
  row: { label: "Row", size: 4, forEnemies: true, task: "Tap the row from left to right. Position 1 comes last." },
  hand: { label: "Hand", size: 4, task: "Tap the cards in your hand." },
  discard: { label: "Discards", tag: "Disc.", task: "Tap the cards in your discard pile." },
  draw: { label: "Draw", task: "Tap any captured cards that are now in your draw pile." },
  lost: { label: "Lost", task: "Tap the cards lost to retreats and sacrifices." },
  buried: {
    label: "Buried",
    tag: "Bur.",
    forEnemies: true,
    task: "Tap what went under the enemy deck, earliest first.",
  },
};

const isStarter = (card) => isJoker(card) || "234".includes(card[0]);

/** A pack laid out. A starter that was not placed is in the draw pile, and any other such card in the enemy deck. */
export class Piles {
  #placed;

  /** What the constructor takes, for a table or for none. */
  static placesOf(table) {
    const own = (pile) => (table?.[pile] ?? []).filter((card) => pile !== "draw" || !isStarter(card));
    const placed = Object.fromEntries(Object.keys(PILES).map((pile) => [pile, own(pile)]));
    return { placed, hasDrawn: table?.phase !== "discard" };
  }

  constructor(pack, { placed, hasDrawn }) {
    const inPack = ([pile, cards]) => [pile, cards.filter((card) => pack.includes(card))];
    this.#placed = Object.fromEntries(Object.entries(placed).map(inPack));
    Object.assign(this, { pack, hasDrawn });
    const rest = pack.filter((card) => !this.pileOf(card));
    this.cards = {
      ...this.#placed,
      draw: [...rest.filter(isStarter), ...this.#placed.draw],
      enemy: rest.filter((card) => !isStarter(card)),
    };
  }

  /** Where the card was placed, if it was. */
  pileOf(card) {
    return Object.keys(PILES).find((pile) => this.#placed[pile].includes(card));
  }

  accepts(pile, card) {
    return !(isStarter(card) && (PILES[pile].forEnemies || (pile === "draw" && !this.pileOf(card))));
  }

  /** The places once the card has gone into the pile, or out of it if it was there. */
  toggled(pile, card) {
    const without = ([name, cards]) => [name, cards.filter((each) => each !== card)];
    const placed = Object.fromEntries(Object.entries(this.#placed).map(without));
    if (this.pileOf(card) !== pile && !(pile === "draw" && isStarter(card))) placed[pile].push(card);
    return { placed, hasDrawn: this.hasDrawn };
  }

  withDrawn(hasDrawn) {
    return { placed: this.#placed, hasDrawn };
  }

  /** Otherwise the draw is still to come. */
  get mayHaveDrawn() {
    const { hand, draw, discard } = this.cards;
    return hand.length === PILES.hand.size || draw.length + discard.length === 0;
  }

  get counts() {
    const { enemy, buried, draw } = this.cards;
    const under = buried.length ? ` (${buried.length} buried)` : "";
    return `The enemy deck should hold ${counted(enemy.length + buried.length, "card")}${under}, and your draw pile ${draw.length}.`;
  }

  /** What must change before the game can start, or null. */
  get problem() {
    const { row, enemy, buried } = this.cards;
    const full = ["row", "hand"].find((pile) => this.cards[pile].length > PILES[pile].size);
    if (full) return `the ${full} has ${this.cards[full].length} cards, and holds at most ${PILES[full].size}`;
    const missing = PILES.row.size - row.length;
    return missing > 0 && enemy.length + buried.length > 0 ? `the row needs ${counted(missing, "more card")}` : null;
  }

  /** As a game file has them. */
  get keys() {
    return { phase: this.mayHaveDrawn && this.hasDrawn ? "capture" : "discard", ...this.cards };
  }
}

export function drawBuilder(piles, open, { onPile, onChange }) {
  const tabs = Object.entries(PILES).map(([pile, { label, size }]) => {
    const count = piles.cards[pile].length + (size ? ` of ${size}` : "");
    const attributes = { name: pile, repeats: true, "aria-pressed": String(pile === open) };
    return button([label, html("small", {}, count)], () => onPile(pile), attributes);
  });
  const card = (name) => {
    const pile = piles.pileOf(name);
    return smallCard(name, {
      onTap: () => onChange(piles.toggled(open, name)),
      tag: pile && tagOf(name, pile, piles.cards[pile]),
      disabled: !piles.accepts(open, name),
      "aria-pressed": String(pile === open),
    });
  };
  const onchange = ({ target }) => onChange(piles.withDrawn(target.checked));
  const drawn = html("input", { type: "checkbox", "data-name": "drawn", checked: piles.hasDrawn, onchange });
  const asksPhase = open === "hand" && piles.mayHaveDrawn;
  showOnStage("builder");
  fill(
    byId("picker"),
    html("div", { class: "tabs", role: "group", "aria-label": "Piles" }, tabs),
    asksPhase
      ? html("label", { class: "task" }, drawn, "I have drawn for this round")
      : html("p", { class: "task" }, PILES[open].task),
    html("div", { class: "pack" }, piles.pack.map(card)),
  );
}

/** Where order matters, the tag has the card's position in the row, or its turn to come back. */
function tagOf(card, pile, cards) {
  const number = { row: cards.length - cards.indexOf(card), buried: cards.indexOf(card) + 1 }[pile];
  return [PILES[pile].tag ?? PILES[pile].label, number].join(" ").trim();
}
