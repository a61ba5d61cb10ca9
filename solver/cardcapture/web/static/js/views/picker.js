// Asking which cards turned up. It takes the table's place, so that it never opens under a button just pressed.

import { byId, classes, fill, html } from "../dom.js";
import { isOpeningRow } from "../state/log.js";
import { SUIT_NAMES, counted, signed } from "../words.js";
import { bySuit, smallCard } from "./cards.js";
import { showOnStage } from "./felt.js";

const ENEMIES = Object.keys(SUIT_NAMES).flatMap((suit) => [..."56789TJQKA"].map((rank) => rank + suit));

/** Offer the cards `among`. Those `picked` are marked, and those `numbered` show their order. */
export function drawPicker({ step, among, picked = [], numbered = [], buttons, onTap }) {
  const card = (name) =>
    smallCard(name, {
      onTap,
      tag: numbered.includes(name) && String(numbered.indexOf(name) + 1),
      disabled: !among.includes(name),
      "aria-pressed": String(picked.includes(name)),
    });
  showOnStage("picker");
  // Every enemy keeps its place, where the hand learns to find it.
  const cards = bySuit(step === "dealt" ? ENEMIES : among, card);
  fill(
    byId("picker"),
    html("div", { class: classes("choices", step === "dealt" && "enemies") }, cards),
    buttons.length > 0 && html("div", { class: "buttons" }, buttons),
  );
}

export function questionOf({ round, step, count, known, reshuffle }) {
  if (isOpeningRow({ round, step })) return "Tap each enemy in the order dealt, buried faces too.";
  if (step === "dealt") return "Close up the row to the right. Which enemy was dealt?";
  const which = count === 1 ? "card" : counted(count, "card");
  if (!reshuffle) return `Which ${which} did you draw?`;
  const first = known.length ? `Draw ${known.map(signed).join(" ")}, then shuffle` : "Shuffle";
  return `${first} the discards. Which ${which} came from them?`;
}
