// The edition's own page. It knows nothing of the library either, and announces each new table with a "table" event.

import { act, draw, isAllowed, label, state } from "./game.js";

/** @import { PlayingCard } from "./game.js" */

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {Set<PlayingCard>} */
const picked = new Set();

/**
 * @param {string} textContent
 * @param {() => void} onclick
 */
const button = (textContent, onclick) => Object.assign(document.createElement("button"), { textContent, onclick });

/** @param {PlayingCard} card */
function cardButton(card) {
  const shown = button(label(card), () => {
    if (!picked.delete(card)) {
      picked.add(card);
    }
    shown.ariaPressed = String(picked.has(card));
  });
  shown.classList.toggle("red", /[♦♥]/.test(card.suit));
  return shown;
}

/** @param {string} move */
function play(move) {
  const targets = state.row.filter((card) => picked.has(card));
  const cards = state.hand.filter((card) => picked.has(card));
  if (move === "draw") {
    draw(cards);
  } else if (targets.length === 1 && isAllowed(move, targets[0], cards)) {
    act(move, targets[0], cards);
  } else {
    element("message").textContent = `Those cards do not make a ${move}.`;
    return;
  }
  show();
}

function show() {
  const isWon = state.row.length === 0;
  const moves = state.hasDrawn ? ["capture", "retreat", "sacrifice"] : ["draw"];
  const prompt = state.hasDrawn ? "Pick one enemy and the cards to play." : "Pick any cards to discard, then draw.";
  picked.clear();
  element("row").replaceChildren(...state.row.toReversed().map(cardButton));
  element("hand").replaceChildren(...state.hand.map(cardButton));
  element("moves").replaceChildren(...(isWon ? [] : moves).map((move) => button(move, () => play(move))));
  element("message").textContent = isWon ? "You won!" : prompt;
  dispatchEvent(new Event("table"));
}

show();
