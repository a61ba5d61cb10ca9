// The `Game` that callers hold: a table, and the moves that led to it.

import { IllegalMoveError, InputError, quoted } from "./errors.js";
import { numberings, readingsOf } from "./formats/read-line.js";
import { readCards } from "./formats/values.js";
import { moveToJson, tableToJson } from "./formats/write.js";
import { joinLines, movesOf, outcomeOf, playMove, viewOf } from "./game/play.js";

export class Game {
  #table;
  #record;

  /** @param {Table} table @param {GameRecord} record its line leads to the table */
  constructor(table, record = { start: table, line: [], stacked: null, name: "" }) {
    this.#table = table;
    this.#record = record;
    this.phase = table.phase;
    this.outcome = outcomeOf(table);
    this.row = Object.freeze([...table.row]);
    this.hand = Object.freeze([...table.hand]);
    Object.freeze(this);
  }

  /** @param {Game} game */
  static recordOf(game) {
    return game.#record;
  }

  moves() {
    return movesOf(this.#table).map((move) => moveToJson(move, this.hand));
  }

  /** @param {unknown} move @param {unknown} [turnedUp] @returns {Game} */
  play(move, turnedUp) {
    const { discard, action, target, cards } = Object(move);
    if (!discard === !action) {
      throw new IllegalMoveError(`${quoted(move)} is not a move: give either {discard} or {action, target, cards}`);
    }
    const sights = turnedUp === undefined || turnedUp === null ? [undefined] : numberings(readCards(turnedUp));
    // A joker with no number is whichever one the rules allow.
    let refusal;
    for (const round of readingsOf({ discard, action, target, cards })) {
      for (const seen of sights) {
        try {
          const table = playMove(this.#table, round.action ?? { discard: [...round.discard] }, seen);
          const line = joinLines(this.#record.line, [
            { ...round, ...(action ? { dealt: seen?.[0] } : { drawn: seen }) },
          ]);
          return new Game(table, { ...this.#record, line });
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
          refusal ??= error;
        }
      }
    }
    throw refusal;
  }

  view() {
    return new Game(viewOf(this.#table));
  }

  toJSON() {
    return tableToJson(this.#table);
  }
}
