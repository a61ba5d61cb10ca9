// The types that the library's modules share. They are global, so that JSDoc can name them, and are not exported.

type Card = string;
type Cards = readonly Card[];
type Words = readonly string[];
/** An object's keys, before they are read. */
type Keys = Record<string, unknown>;
/** The piles that a game object lists, by key. */
type Piles = Record<string, Cards | undefined>;

type Phase = import("./index.js").Phase;
type Outcome = import("./index.js").Outcome;
type Action = import("./index.js").Action;
type Move = import("./index.js").Move;
type Kind = Action["action"];

/** Each option's value, by its name in the rules' text. */
type Rules = Readonly<Record<string, string>>;

interface Shuffle {
  generator: string;
  captured: string;
  top: string;
  first: string;
  suits: string;
  ace: string;
  reseed: number | null;
}

/** What decides the deal and the reshuffles. */
interface Recipe {
  rules: Rules;
  shuffle: Shuffle;
  seed: number | null;
  /** The numbers that the `listed` shuffle uses in turn. */
  random: readonly number[] | null;
}

/** Where each card is. A table that has been handed on is never changed: a move makes a new one. */
interface Table extends Recipe {
  phase: Phase;
  reshuffles: number;
  /** How many numbers the shuffle's one stream has given; 0 if it has no such stream. */
  randomUsed: number;
  /** Left to right, so that the last card is position 1. */
  row: Cards;
  /** In the order drawn under a shuffle that keeps order, and otherwise sorted. */
  hand: Cards;
  /** From the first card discarded. */
  discard: Cards;
  lost: Cards;
  /** Top first if `isDrawKnown`, and otherwise sorted. */
  draw: Cards;
  isDrawKnown: boolean;
  /** The unseen enemies: top first if `isEnemyKnown`, and otherwise sorted. */
  enemy: Cards;
  isEnemyKnown: boolean;
  /** Under the unseen enemies, first to return first. */
  buried: Cards;
}

/** Only the last round of a line may lack its action. `drawn` and `dealt` record what turned up. */
interface Round {
  discard: Cards;
  drawn?: Cards;
  action?: Action;
  dealt?: Card;
}
type Line = readonly Round[];

/** A game's start and its line. If it was read from a result, only the first `played` rounds were really played. */
interface GameRecord {
  start: Table;
  line: Line;
  /** A new game's `enemy_order` and `draw_order` before set-up, where it gave them. Null for a table in mid-game. */
  stacked: Piles | null;
  name: string;
  played?: number;
  /** Whether the discard after the `played` rounds had been made too. */
  playedDiscard?: boolean;
}
