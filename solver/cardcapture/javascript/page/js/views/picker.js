// Asking which cards turned up. It takes the table's place, so that it never opens under a button just pressed.

import { ENEMIES, JOKERS, SUITS, counted, suitOf } from "../../../lib/core.js";
import { byId, classes, fill, html } from "../dom.js";
import { labels } from "../words.js";
import { bySuit, smallCard } from "./cards.js";
import { showOnStage } from "./felt.js";

/**
 * @typedef {object} Offering
 * @property {string} question
 * @property {Cards} among the cards that may be chosen
 * @property {Cards} [picked]
 * @property {Cards} [numbered] those that show their order
 * @property {Content[]} buttons
 * @property {(card: Card) => void} onTap
 */

/**
 * With a `pack`, all its cards are shown. Those that cannot be chosen are dimmed.
 * @param {Step} step
 * @param {Offering} offering
 * @param {Cards | null} pack
 * @param {(card: Card) => void} onDimmed
 */
export function drawPicker(step, { among, picked = [], numbered = [], buttons, onTap }, pack, onDimmed) {
  /** @param {Card} name */
  const card = (name) =>
    smallCard(name, {
      onTap: among.includes(name) ? onTap : onDimmed,
      tag: numbered.includes(name) && String(numbered.indexOf(name) + 1),
      isDimmed: !among.includes(name),
      isPicked: picked.includes(name),
    });
  showOnStage("picker");
  // Every enemy keeps its place, where the hand learns to find it.
  const shown = step === "dealt" ? ENEMIES : among;
  const look = classes("choices", step === "dealt" && "enemies");
  const cards = html("div", { class: pack ? "pack" : look }, pack ? pack.map(card) : bySuit(shown, card));
  const suitSizes = [...SUITS].map((suit) => shown.filter((name) => suitOf(name) === suit).length);
  cards.style.setProperty("--longest-suit", String(Math.max(...suitSizes, JOKERS.length)));
  fill(byId("picker"), cards, buttons.length > 0 && html("div", { class: "buttons" }, buttons));
}

/**
 * @param {Place} place
 * @param {Unseen} unseen
 */
export function questionOf(place, { count, known, isReshuffled }) {
  if (place.step === "dealt") {
    return "Close up the row to the right. Which enemy was dealt?";
  }
  const which = count === 1 ? "card" : counted(count, "card");
  if (!isReshuffled) {
    return `Which ${which} did you draw?`;
  }
  return `${known.length ? `Draw ${labels(known)}, then shuffle` : "Shuffle"} the discards. Which ${which} came from them?`;
}
