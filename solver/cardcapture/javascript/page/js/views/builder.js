// Laying out a game under way, by tapping each card into its pile.

import { HAND_SIZE, ROW_SIZE } from "../../../lib/core.js";
import { button, byId, fill, html } from "../dom.js";
import { PILE_NAMES } from "../state/piles.js";
import { cardLabel, withCards } from "../words.js";
import { smallCard } from "./cards.js";
import { say, showOnStage } from "./felt.js";

/** @import { Piles } from "../state/piles.js" */

/** @type {Record<PileName, { label: string, tag?: string, size?: number, task: string }>} */
const PILES = {
  row: { label: "Row", size: ROW_SIZE, task: "Tap the row from left to right. Position 1 comes last." },
  hand: { label: "Hand", size: HAND_SIZE, task: "Tap the cards in your hand." },
  discard: { label: "Discards", tag: "Disc.", task: "Tap the cards in your discard pile." },
  draw: { label: "Draw", task: "Tap any captured cards that are now in your draw pile." },
  lost: { label: "Lost", task: "Tap the cards lost to retreats and sacrifices." },
  buried: { label: "Buried", tag: "Bur.", task: "Tap what went under the enemy deck, earliest first." },
};

/**
 * @param {Piles} piles
 * @param {PileName} open
 * @param {(draft: Draft) => void} onChange
 */
export function drawBuilder(piles, open, onChange) {
  const tabs = PILE_NAMES.map((pile) => {
    const { label, size } = PILES[pile];
    const count = piles.cards[pile].length + (size ? ` of ${size}` : "");
    const attributes = { name: pile, repeats: true, "aria-pressed": String(pile === open) };
    return button([label, html("small", {}, count)], () => onChange({ pile }), attributes);
  });
  const cards = piles.pack.map((card) => {
    const pile = piles.pileOf(card);
    const isDimmed = !piles.accepts(open, card);
    const onTap = () => (isDimmed ? sayWhyNot(card, open) : onChange({ table: piles.toggled(open, card) }));
    return smallCard(card, { onTap, tag: pile && tagOf(piles, pile, card), isDimmed, isPicked: pile === open });
  });
  showOnStage("builder");
  fill(
    byId("picker"),
    html("div", { class: "tabs", role: "group", "aria-label": "Piles" }, tabs),
    taskOf(piles, open, onChange),
    html("div", { class: "pack" }, cards),
  );
}

/**
 * @param {Piles} piles
 * @param {PileName} open
 * @param {(draft: Draft) => void} onChange
 */
function taskOf(piles, open, onChange) {
  const { placed, hasDrawn } = piles;
  if (open === "hand" && piles.mayHaveDrawn) {
    const onchange = () => onChange({ table: { placed, hasDrawn: !hasDrawn } });
    const box = html("input", { type: "checkbox", "data-name": "drawn", checked: hasDrawn, onchange });
    return html("label", { class: "task" }, box, "I have drawn for this round");
  }
  const places = placed[open].map((card) => (card ? cardLabel(card) : "__")).join(" ");
  const text = placed[open].includes(null) ? `${places}: the next card fills the gap.` : PILES[open].task;
  return html("p", { class: "task" }, withCards(text));
}

/**
 * @param {Piles} piles
 * @param {PileName} pile
 * @param {Card} card
 */
function tagOf(piles, pile, card) {
  const { label, tag = label } = PILES[pile];
  if (pile !== "row" && pile !== "buried") {
    return tag;
  }
  const number = piles.numberAt(pile, piles.placed[pile].indexOf(card));
  return `${tag} ${number > 0 ? number : "?"}`;
}

/**
 * @param {Card} card
 * @param {PileName} open
 */
function sayWhyNot(card, open) {
  const fact =
    open === "draw" ? "is in the draw pile unless you put it in another" : "starts as yours, and is never an enemy";
  say({ text: `${cardLabel(card)} ${fact}`, isBrief: true });
}
