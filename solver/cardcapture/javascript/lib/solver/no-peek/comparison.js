// Two moves at one table, compared. See no_peek/comparison.py.

import { PACK } from "../../core.js";
import { call, constantsOf, newBlock } from "../machine/kernels.js";
import { borrowing } from "../machine/memory.js";
import { cardsOf, packMove, packView } from "../machine/packing.js";

/** @import { Block } from "../machine/memory.js" */
/** @typedef {{ kind: number, enemy?: Card, cards: Cards, ours: number[], theirs: number[] }} Gain */
/** @typedef {{ gains: Gain[], price?: Gain }} Comparison See result_types/gains.py. */

/**
 * What our move gains over theirs.
 * @param {Table} view
 * @param {Move} ours
 * @param {Move} theirs
 * @param {number} lead how much more often ours wins
 * @returns {Promise<Comparison>}
 */
export const compare = (view, ours, theirs, lead) =>
  borrowing(() => {
    const record = newBlock("comparison").set({
      table: packView(view),
      acting: view.phase === "capture",
      ours: packMove(view, ours),
      theirs: packMove(view, theirs),
      lead,
    });
    call("compare_moves", record);
    const chosen = record.field("chosen");
    return { gains: [0, 1].flatMap((place) => gainOf(chosen.from(place)) ?? []), price: gainOf(chosen.from(2)) };
  });

/**
 * @param {Block} record
 * @returns {Gain | undefined}
 */
function gainOf(record) {
  if (record.get("kind") === constantsOf("no_peek.comparison").NO_GAIN) {
    return undefined;
  }
  return {
    kind: record.get("kind"),
    enemy: record.get("enemy") ? PACK[record.get("enemy")] : undefined,
    cards: cardsOf(record.field("cards").values()[0]),
    ours: record.field("ours").values().map(Number),
    theirs: record.field("theirs").values().map(Number),
  };
}
