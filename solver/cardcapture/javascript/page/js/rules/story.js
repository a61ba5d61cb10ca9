// A round in a player's words.

import { without } from "../../../lib/core.js";
import { capitalised, cardLabel, describeMove, labels } from "../words.js";

/**
 * A sentence for each thing that happened.
 * @param {Played} round
 */
export function storyOf({ before, table, discard, drawn, certain, action, dealt }) {
  const isReshuffled = table.reshuffles > before.reshuffles;
  const first = isReshuffled ? certain : drawn;
  const verb = table.shuffle.generator === "turn-over" ? "Turn over" : "Reshuffle";
  const sentences = [
    discard.length > 0 && `Discard ${labels(discard)}.`,
    first.length > 0 && `Draw ${labels(first)}.`,
    isReshuffled && `${verb} the discard pile, and draw ${labels(without(drawn, certain))}.`,
    action && capitalised(`${action.action === "capture" ? "capture: " : ""}${describeMove(table, action)}.`),
    dealt && `${cardLabel(dealt)} joins the row.`,
  ];
  return sentences.filter((each) => typeof each === "string");
}
