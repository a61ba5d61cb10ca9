// All that the library adds to the edition: a hint button, and a warning once the game can no longer be won.

import { hint } from "../lib/index.js";
import { label, state } from "./game.js";
import { element } from "./page.js";

/** The edition's state as a game object. It gives no order that the player has not seen. */
function table() {
  const deck = state.deck.toReversed();
  return {
    rules: "mars",
    phase: /** @type {"capture" | "discard"} */ (state.hasDrawn ? "capture" : "discard"),
    row: state.row.toReversed().map(label), // position 1 last
    hand: state.hand.map(label),
    draw: state.stock.map(label),
    discard: state.waste.map(label),
    enemy: deck.filter((card) => !card.isBuried).map(label),
    buried: deck.filter((card) => card.isBuried).map(label), // first to return first
    lost: state.lost.map(label),
  };
}

/**
 * From the library's names, such as "TH" and "X1", to the edition's.
 * @param {readonly string[]} cards
 */
const named = (cards) =>
  cards
    .map(([rank, suit]) => (rank === "X" ? "Joker" : rank.replace("T", "10") + "♣♦♥♠"["CDHS".indexOf(suit)]))
    .join(" ");

/** @param {import("../lib/index.js").Hint} answer */
function inWords({ choices: [best], why }) {
  if (!best) {
    return "There is no move left.";
  }
  const move =
    "discard" in best
      ? `discard ${named(best.discard) || "nothing"}`
      : `${best.action} ${named([best.target])} with ${named(best.cards)}`;
  return `Best: ${move}. Your chance of winning is about ${Math.round(100 * best.chance)}%. ${why ?? ""}`;
}

let thinking = new AbortController();

/** One question about each table serves both the warning and the button. */
function advise() {
  thinking.abort();
  thinking = new AbortController();
  const { signal } = thinking;
  const words = hint(table(), { timeLimit: 0.25, signal }).then(
    (answer) => {
      element("warning").textContent = answer.cause ? `You can no longer win. ${answer.cause.text}` : "";
      return inWords(answer);
    },
    (error) => `There is no hint: ${error.message}`,
  );
  element("advice").textContent = "";
  element("hint").onclick = async () => {
    const text = await words;
    if (!signal.aborted) {
      element("advice").textContent = text;
    }
  };
}

addEventListener("table", advise);
advise();
