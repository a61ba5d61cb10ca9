// The felt: the row, the hand, the four piles, and the lines of text under them.

import { cardFace } from "./cards.js";
import { byId, classes, fill, html } from "./dom.js";
import { sliding } from "./motion.js";
import { showPile } from "./sheets.js";
import { counted, sentence, spoken, withCards } from "./words.js";

const SLOTS = [0, 1, 2, 3];
const PILES = {
  enemy: { title: "Enemy deck", note: "The enemies not yet seen, by suit. Their order is hidden." },
  lost: { title: "Lost", note: "Cards that are out of the game.", faceUp: true },
  draw: { title: "Draw pile", note: "By suit. Their order is hidden." },
  discard: { title: "Discard pile", note: "Shuffled into a new draw pile when that runs out.", faceUp: true },
};
export const BARE_TABLE = { row: [], hand: [], draw: [], discard: [], enemy: [], buried: [], lost: [] };

/**
 * `onPick(card)` makes those for which `canPick(card)` holds into buttons.
 * `rounds` are those that led here, and tell which cards lie on top of the open piles.
 */
export function drawTable(table, { rounds = [], onPick, canPick = () => false } = {}) {
  const card = (name, where) => {
    const isLive = canPick(name);
    const control = isLive ? { onclick: () => onPick(name), "data-focus": name } : { role: "img" };
    return html(
      isLive ? "button" : "div",
      { class: "card", "data-card": name, "aria-label": spoken(name) + where, ...control },
      cardFace(name),
    );
  };
  const row = SLOTS.map((slot) => {
    const position = SLOTS.length - slot;
    const name = table.row.at(-position);
    return html(
      "div",
      { class: classes("place", position === 1 && "first") },
      html("span", { class: "label", "aria-hidden": "true" }, position === 1 ? "Position 1" : position),
      html("div", { class: "slot" }, name && card(name, `, position ${position}`)),
    );
  });
  const hand = SLOTS.map((slot) => html("div", { class: "slot" }, table.hand[slot] && card(table.hand[slot], "")));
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

export const setPrompt = (lead, text) => fill(byId("prompt"), html("strong", {}, lead), " ", withCards(text));

export const setControls = (...groups) =>
  fill(
    byId("controls"),
    groups.filter(Boolean).map((group) => html("div", {}, group)),
  );

export function setNotice(text, tone = "bad") {
  fill(byId("notice"), text ? html("span", { class: tone }, withCards(sentence(text))) : null);
}

function pile(name, table, rounds) {
  const { title, note, faceUp } = PILES[name];
  const cards = table[name];
  const buried = name === "enemy" ? table.buried : [];
  const count = cards.length + buried.length;
  const onclick = () => showPile(`${title}: ${counted(count, "card")}`, note, cards, buried);
  return html(
    "button",
    { class: `pile ${name}`, onclick, "data-focus": name, "aria-label": `${title}: ${counted(count, "card")}` },
    html("span", { class: "label" }, title),
    html(
      "span",
      { class: classes("stack", "slot", count > 0 && (faceUp ? "open" : "back"), count > 2 && "thick") },
      faceUp && count > 0 && cardFace(topCard(cards, rounds)),
      html("span", { class: "count" }, count, buried.length > 0 && html("small", {}, `${buried.length} buried`)),
    ),
  );
}

function topCard(cards, rounds) {
  const played = rounds.flatMap(({ action }) => (action ? [...action.cards, action.target] : []));
  return played.findLast((card) => cards.includes(card)) ?? cards.at(-1);
}
