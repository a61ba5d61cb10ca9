// Two moves at one table, compared. See no_peek/comparison.py.

import { PACK } from "../../core.js";
import { call, constantsOf, newBlock } from "../machine/kernels.js";
import { borrowing } from "../machine/memory.js";
import { cardsOf, packMove, packView } from "../machine/packing.js";

/** @typedef {{ kind: number, enemy?: Card, cards: Cards, ours: number[], theirs: number[] }} Gain See result_types/gains.py. */

/**
 * What our move gains over theirs: at most two facts, the weightier first. At a discard phase, also each discard's
 * chance of a capture, by its packed form.
 * @type {(view: Table, ours: Move, theirs: Move) => Promise<{ gains: Gain[], captureChances: Map<bigint, number> }>}
 */
export const compare = (view, ours, theirs) =>
  borrowing(() => {
    const acting = view.phase === "capture";
    const record = newBlock("comparison").set({
      table: packView(view),
      acting,
      ours: packMove(view, ours),
      theirs: packMove(view, theirs),
    });
    call("compare_moves", record);
    const [discards, chances] = ["discards", "capture_chances"].map((name) =>
      record.field(name).values(acting ? 0 : 2 ** view.hand.length),
    );
    const kinds = record
      .field("chosen")
      .values()
      .map(Number)
      .filter((kind) => kind !== constantsOf("no_peek.comparison").NO_GAIN);
    return {
      gains: kinds.map((kind) => gainOf(kind, record.field("gains").from(kind))),
      captureChances: new Map(discards.map((discard, place) => [discard, chances[place]])),
    };
  });

/** @param {number} kind @param {import("../machine/memory.js").Block} record @returns {Gain} */
function gainOf(kind, record) {
  const [ours, theirs] = ["ours", "theirs"].map((name) => record.field(name).values().map(Number));
  const enemy = record.get("enemy") ? PACK[record.get("enemy")] : undefined;
  return { kind, enemy, cards: cardsOf(record.field("cards").values()[0]), ours, theirs };
}
