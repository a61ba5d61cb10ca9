// The `Game` that callers hold: a table, and the moves that led to it.

import { IllegalMoveError, attempt, quoted } from "./errors.js";
import { numberings, readingsOf } from "./formats/read-line.js";
import { readCards } from "./formats/values.js";
import { moveToJson, tableToJson } from "./formats/write.js";
import { joinLines, movesOf, outcomeOf, playMove, viewOf } from "./game/play.js";

export class Game {
  #table;
  #record;

  /**
   * @param {Table} table
   * @param {GameRecord} record its line leads to the table
   */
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

  /**
   * @param {unknown} move
   * @param {unknown} [turnedUp]
   * @returns {Game}
   */
  play(move, turnedUp = null) {
    const { discard, action, target, cards } = Object(move);
    if (discard && action) {
      throw new IllegalMoveError("a round is two moves: play {discard}, and then {action, target, cards}");
    }
    if (!discard && !action) {
      throw new IllegalMoveError(`${quoted(move)} is not a move: give either {discard} or {action, target, cards}`);
    }
    // A joker with no number is whichever one the rules allow.
    const sights = turnedUp === null ? [undefined] : numberings(readCards(turnedUp));
    const tries = readingsOf({ discard, action, target, cards }).flatMap((round) =>
      sights.map((seen) => attempt(() => this.#after(round, seen))),
    );
    const game = tries.find((each) => each instanceof Game);
    if (!game) {
      throw tries[0];
    }
    return game;
  }

  /**
   * @param {Round} half only a discard, or only an action
   * @param {Cards} [seen]
   * @returns {Game}
   */
  #after(half, seen) {
    const table = playMove(this.#table, half.action ?? { discard: half.discard }, seen);
    const recorded = half.action ? { ...half, dealt: seen?.[0] } : { ...half, drawn: seen };
    return new Game(table, { ...this.#record, line: joinLines(this.#record.line, [recorded]) });
  }

  view() {
    return new Game(viewOf(this.#table));
  }

  toJSON() {
    return tableToJson(this.#table);
  }
}
