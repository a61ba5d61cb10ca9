// The table: the row, the hand, and the four piles.

import { counted } from "../../../lib/core.js";
import { button, byId, classes, fill, html } from "../dom.js";
import { spoken } from "../words.js";
import { cardFace } from "./cards.js";
import { showOnStage } from "./felt.js";
import { sliding } from "./motion.js";
import { showPile } from "./sheets.js";

/** @typedef {"enemy" | "lost" | "draw" | "discard"} Stack */
/** @typedef {Pick<Table, Stack | "row" | "hand" | "buried">} Shown */
/** @typedef {(card: Card, key: string, where?: string) => Content} DrawCard */

const SLOTS = [0, 1, 2, 3];
const HAND_KEYS = "QWER";
/** @type {{ name: Stack, title: string, note: string, faceUp?: boolean }[]} */
const PILES = [
  { name: "enemy", title: "Enemy deck", note: "The enemies not yet seen, by suit. Their order is hidden." },
  { name: "lost", title: "Lost", note: "Cards that are out of the game.", faceUp: true },
  { name: "draw", title: "Draw pile", note: "By suit. Their order is hidden." },
  { name: "discard", title: "Discard pile", note: "It becomes the draw pile when that runs out.", faceUp: true },
];
export const BARE_TABLE = { row: [], hand: [], draw: [], discard: [], enemy: [], buried: [], lost: [] };

let drawn = "";
/** @type {((card: Card) => void) | undefined} */
let pick;

/**
 * The `pickable` cards are buttons.
 * @param {Shown} table
 * @param {{ isWon?: boolean, pickable?: Cards, onPick?: typeof pick }} settings
 */
export function drawTable(table, { isWon, pickable = [], onPick } = {}) {
  showOnStage("table");
  pick = onPick;
  // Picking a card leaves the table as it is, so that the card can be seen to rise.
  const picture = JSON.stringify([table, pickable]);
  if (picture === drawn) {
    return;
  }
  drawn = picture;
  /** @type {DrawCard} */
  const card = (name, key, where = "") => {
    const attributes = { class: "card", "data-card": name, "aria-label": spoken(name) + where };
    if (!pickable.includes(name)) {
      return html("div", { ...attributes, role: "img" }, cardFace(name));
    }
    return button(cardFace(name), () => pick?.(name), { ...attributes, name, key, repeats: true });
  };
  const row = [
    SLOTS.map((slot) => placeInRow(table.row, SLOTS.length - slot, card)),
    isWon && html("div", { class: "banner" }, "Victory"),
  ];
  const hand = SLOTS.map((slot) =>
    html("div", { class: "slot" }, table.hand[slot] && card(table.hand[slot], HAND_KEYS[slot])),
  );
  const root = byId("table");
  const redraw = () =>
    fill(
      root,
      html("div", { class: "row", role: "group", "aria-label": "Enemy row" }, row),
      html("div", { class: "hand", role: "group", "aria-label": "Your hand" }, hand),
      PILES.map((each) => pile(each, table)),
    );
  sliding(root, redraw, (gone) => PILES.find(({ name }) => table[name].includes(gone))?.name ?? "enemy");
}

/** @param {readonly unknown[]} cards */
export function markPicked(cards) {
  for (const element of byId("table").querySelectorAll(".card")) {
    const isPicked = element.classList.toggle("picked", cards.includes(element.getAttribute("data-card")));
    if (element.matches("button")) {
      element.setAttribute("aria-pressed", String(isPicked));
    }
  }
}

/**
 * Mark the cards of the hand that a suit cannot spare, until the table changes.
 * @param {Cards} cards
 */
export function markThin(cards) {
  for (const card of cards) {
    const element = byId("table").querySelector(`[data-card="${card}"]`);
    element?.classList.add("thin");
    element?.setAttribute("aria-description", "its suit needs it: do not lose it");
  }
}

/**
 * @param {Cards} row
 * @param {number} position
 * @param {DrawCard} card
 */
function placeInRow(row, position, card) {
  const name = row.at(-position);
  return html(
    "div",
    { class: classes("place", position === 1 && "first") },
    html("span", { class: "label", "aria-hidden": "true" }, `Position ${position}`),
    html("div", { class: "slot" }, name && card(name, String(position), `, position ${position}`)),
  );
}

/**
 * @param {(typeof PILES)[number]} pile
 * @param {Shown} table
 */
function pile({ name, title, note, faceUp }, table) {
  const cards = table[name];
  const buried = name === "enemy" ? table.buried : [];
  const count = cards.length + buried.length;
  const top = faceUp && cards.at(-1);
  const label = `${title}: ${counted(count, "card")}`;
  const content = [
    html("span", { class: "label" }, title),
    html(
      "span",
      { class: classes("stack", "slot", count > 0 && (faceUp ? "open" : "back"), count > 2 && "thick") },
      top && cardFace(top),
      html("span", { class: "count" }, count, buried.length > 0 && html("small", {}, `${buried.length} buried`)),
    ),
  ];
  const attributes = { name, class: `pile ${name}`, "data-top": top, "aria-label": label };
  return button(content, () => showPile(label, note, cards, buried), attributes);
}
