// The table: the row, the hand, and the four piles.

import { button, byId, classes, fill, html } from "../dom.js";
import { counted, spoken } from "../words.js";
import { cardFace } from "./cards.js";
import { showOnStage } from "./felt.js";
import { sliding } from "./motion.js";
import { showPile } from "./sheets.js";

const SLOTS = [0, 1, 2, 3];
const HAND_KEYS = "QWER";
const PILES = {
  enemy: { title: "Enemy deck", note: "The enemies not yet seen, by suit. Their order is hidden." },
  lost: { title: "Lost", note: "Cards that are out of the game.", faceUp: true },
  draw: { title: "Draw pile", note: "By suit. Their order is hidden." },
  discard: { title: "Discard pile", note: "It becomes the draw pile when that runs out.", faceUp: true },
};
export const BARE_TABLE = { row: [], hand: [], draw: [], discard: [], enemy: [], buried: [], lost: [] };

let drawn, pick;

/**
 * `onPick(card)` makes those for which `canPick(card)` holds into buttons.
 * `rounds` are those that led here, and tell which cards lie on top of the open piles.
 */
export function drawTable(table, { rounds = [], onPick, canPick = () => false } = {}) {
  showOnStage("table");
  pick = onPick;
  // Picking a card leaves the table as it is, so that the card can be seen to rise.
  const picture = JSON.stringify([table, rounds.length, [...table.row, ...table.hand].map(canPick)]);
  if (picture === drawn) return;
  drawn = picture;
  const card = (name, key, where = "") => {
    const attributes = { class: "card", "data-card": name, "aria-label": spoken(name) + where };
    if (!canPick(name)) return html("div", { ...attributes, role: "img" }, cardFace(name));
    return button(cardFace(name), () => pick(name), { ...attributes, name, key, repeats: true });
  };
  const row = SLOTS.map((slot) => {
    const position = SLOTS.length - slot;
    const name = table.row.at(-position);
    return html(
      "div",
      { class: classes("place", position === 1 && "first") },
      html("span", { class: "label", "aria-hidden": "true" }, position === 1 ? "Position 1" : position),
      html("div", { class: "slot" }, name && card(name, position, `, position ${position}`)),
    );
  });
  const held = table.hand_order ?? table.hand;
  const hand = SLOTS.map((slot) => html("div", { class: "slot" }, held[slot] && card(held[slot], HAND_KEYS[slot])));
  const root = byId("table");
  const redraw = () =>
    fill(
      root,
      html(
        "div",
        { class: "row", role: "group", "aria-label": "Enemy row" },
        row,
        table.outcome === "won" && html("div", { class: "banner" }, "Victory"),
      ),
      html("div", { class: "hand", role: "group", "aria-label": "Your hand" }, hand),
      Object.keys(PILES).map((name) => pile(name, table, rounds)),
    );
  sliding(root, redraw, (name) => Object.keys(PILES).find((each) => table[each].includes(name)) ?? "enemy");
}

export function markPicked(cards) {
  for (const element of byId("table").querySelectorAll(".card")) {
    const isPicked = element.classList.toggle("picked", cards.includes(element.dataset.card));
    if (element.matches("button")) element.setAttribute("aria-pressed", isPicked);
  }
}

function pile(name, table, rounds) {
  const { title, note, faceUp } = PILES[name];
  const cards = table[name];
  const buried = name === "enemy" ? table.buried : [];
  const count = cards.length + buried.length;
  const top = faceUp && count > 0 && topCard(name, table, rounds);
  const onclick = () => showPile(`${title}: ${counted(count, "card")}`, note, cards, buried);
  return html(
    "button",
    {
      class: `pile ${name}`,
      "data-top": top,
      onclick,
      "data-name": name,
      "aria-label": `${title}: ${counted(count, "card")}`,
    },
    html("span", { class: "label" }, title),
    html(
      "span",
      { class: classes("stack", "slot", count > 0 && (faceUp ? "open" : "back"), count > 2 && "thick") },
      top && cardFace(top),
      html("span", { class: "count" }, count, buried.length > 0 && html("small", {}, `${buried.length} buried`)),
    ),
  );
}

function topCard(name, table, rounds) {
  const cards = table[name];
  const putDown = rounds.flatMap(({ discard, action }) => [
    ...discard,
    ...(action ? [...action.cards, action.target] : []),
  ]);
  return table[`${name}_order`]?.at(-1) ?? putDown.findLast((card) => cards.includes(card)) ?? cards.at(-1);
}
