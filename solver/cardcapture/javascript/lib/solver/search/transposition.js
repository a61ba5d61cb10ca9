// The size of the transposition table, whose entries only kernels touch. See search/transposition.py.

import { call, constantsOf, facts, newBlock, newLargeBlock } from "../machine/kernels.js";
import { breathe } from "../machine/pauses.js";
import { Block, freeFrom } from "../machine/memory.js";

/** The most words that are copied between two looks at the signal. */
const WORDS_A_CALL = 2 ** 18;

/** It starts small, so that it stays in the processor's cache, and doubles up to its limit. */
export class TranspositionTable {
  #mostWords;

  /** @param {number} memory in bytes. A third as much again must be free after it whenever it grows */
  constructor(memory) {
    const { BUCKET_WORDS, FIRST_BUCKETS } = constantsOf("search.transposition");
    const limit = Math.floor(memory / (facts.layouts.word.size * BUCKET_WORDS));
    const doublings = Math.max(0, Math.floor(Math.log2(limit / FIRST_BUCKETS)));
    this.words = newBlock("word", (limit >> doublings) * BUCKET_WORDS);
    this.#mostWords = this.words.length * 2 ** doublings;
  }

  /**
   * Whether it could grow, and has room for less than half of the entries ever stored.
   * @param {number} entries
   */
  isCrowded(entries) {
    return (
      this.words.length < this.#mostWords &&
      entries * constantsOf("search.transposition").ENTRY_WORDS > 2 * this.words.length
    );
  }

  /** It must be the last block taken. The last step is fourfold, so that the old table fits behind the new one. */
  async grow() {
    const { layout, address, length, bytes } = this.words;
    const size = 4 * length >= this.#mostWords ? this.#mostWords : 2 * length;
    await newLargeBlock("word", size - length);
    const old = await newLargeBlock("word", length);
    old.bytes.set(bytes);
    bytes.fill(0);
    this.words = new Block(layout, address, [size]);
    for (let first = 0; first < length; first += WORDS_A_CALL) {
      call("rehash", old, this.words, first, Math.min(length, first + WORDS_A_CALL));
      await breathe();
    }
    freeFrom(old);
  }
}
