// The dialog that lists a pile, or asks which cards turned up.

import { smallCard } from "./cards.js";
import { button, byId, fill, html } from "./dom.js";
import { SUIT_NAMES, suitOf } from "./words.js";

const ENEMY_RANKS = "56789TJQKA";
const sheet = byId("sheet");

export const closeSheet = () => sheet.close();

export function showPile(title, note, cards, buried = []) {
  open(
    title,
    note,
    bySuit(cards, smallCard),
    strip("Buried, first to return first", buried),
    button("Close", closeSheet),
  );
}

/** Resolves to the cards picked, or to null if the player backs out. The caller closes the sheet. */
export function pickCards({ key, count, among, known }, { title, note, knownLabel }) {
  return new Promise((resolve) => {
    const picked = new Set();
    const toggle = (card) => {
      if (picked.size === count) return;
      if (!picked.delete(card)) picked.add(card);
      draw();
      if (picked.size === count) resolve([...picked]);
    };
    const choice = (card) => {
      const element = smallCard(card, {
        onclick: () => toggle(card),
        "aria-pressed": String(picked.has(card)),
        "data-focus": card,
      });
      // An enemy is always in the same column, where the hand learns to find it.
      if (key === "dealt") element.style.gridColumn = ENEMY_RANKS.indexOf(card[0]) + 1;
      return element;
    };
    const draw = () => open(title, note, strip(knownLabel, known), bySuit(among, choice), button("Cancel", closeSheet));
    // The event comes a moment after closing, by when the sheet may be asking something else.
    sheet.onclose = () => sheet.open || resolve(null);
    draw();
  });
}

function open(title, note, ...content) {
  fill(sheet, html("h2", { id: "sheet-title" }, title), html("p", { class: "faint" }, note), content);
  if (!sheet.open) sheet.showModal();
}

function bySuit(cards, show) {
  const suits = [...Object.keys(SUIT_NAMES), "X"].map((suit) => cards.filter((card) => suitOf(card) === suit));
  return suits
    .filter((suit) => suit.length)
    .map((suit) =>
      html(
        "div",
        { class: "suit-line" },
        suit.map((card) => show(card)),
      ),
    );
}

function strip(label, cards) {
  if (!cards.length) return null;
  return html(
    "div",
    { class: "strip" },
    html("h3", {}, label),
    html(
      "div",
      { class: "suit-line" },
      cards.map((card) => smallCard(card)),
    ),
  );
}
