// The library's whole public surface. Objects have the keys of the commands' JSON.

/** "2C" to "AS", with T for ten, and the jokers "X1" and "X2". Input also takes "10S", lower case, and "X". */
export type Card = string;
/** The decision now due. */
export type Phase = "discard" | "capture";
/** Null while the game goes on. */
export type Outcome = "won" | "lost" | null;

/** Put these cards, or none, on the discard pile, and draw up to four. */
export interface Discard {
  discard: readonly Card[];
}
/** Play cards from the hand against a card of the row. */
export interface Action {
  action: "capture" | "retreat" | "sacrifice";
  target: Card;
  cards: readonly Card[];
}
export type Move = Discard | Action;

/** A discard and then an action, which only the last round of a line may lack. */
export interface Round extends Partial<Discard>, Partial<Action> {
  /** The cards drawn. Needed where chance decides, and checked elsewhere. */
  drawn?: readonly Card[];
  /** The enemy that turned up after the action, likewise. */
  dealt?: Card;
}

/** A list of cards, or one text of them, such as "7H TS". */
export type Pile = readonly Card[] | string;

/** A new game, or with `row` a table in mid-game. */
export interface GameObject {
  /** A preset with any overrides, such as "guide,jokers=0". The default is "mars". */
  rules?: string;
  /** A generator with any options, such as "mulberry32,ace=low". The default is "keys". */
  shuffle?: string;
  /** Fixes every order that is left open. */
  seed?: number;
  /** For the shuffle "listed": at least 300 numbers in [0, 1). */
  random?: readonly number[];
  random_used?: number;
  name?: string;
  phase?: Phase;
  reshuffles?: number;
  /** Left to right: the last card is position 1. */
  row?: Pile;
  hand?: Pile;
  discard?: Pile;
  /** "rest" takes every card that is not named elsewhere. */
  lost?: Pile;
  /** The draw pile, in unknown order. */
  draw?: Pile;
  /** The draw pile, top first. */
  draw_order?: Pile;
  /** The enemy deck's unseen cards, in unknown order. */
  enemy?: Pile;
  /** The enemy deck's unseen cards, top first. */
  enemy_order?: Pile;
  /** The cards put under the enemy deck, first to return first. */
  buried?: Pile;
  /** The size of the enemy deck, buried cards included. */
  enemy_count?: number;
  /** The rounds played from there. */
  line?: readonly Round[];
}

/** Every key needed to read a table back. A pile whose order is unknown is `enemy` or `draw`. */
export interface TableObject extends GameObject {
  rules: string;
  phase: Phase;
  reshuffles: number;
  row: Card[];
  hand: Card[];
  discard: Card[];
  lost: Card[];
  buried: Card[];
  draw?: Card[];
  draw_order?: Card[];
  enemy?: Card[];
  enemy_order?: Card[];
}

/** An immutable table. */
export interface Game {
  readonly phase: Phase;
  readonly outcome: Outcome;
  /** Left to right: the last card is position 1. */
  readonly row: readonly Card[];
  readonly hand: readonly Card[];
  /** Every legal move, in a fixed order. */
  moves(): Move[];
  /**
   * The game after a move and the draw or deal that follows it. An illegal move throws, with the reason.
   * `turnedUp` names the cards drawn or the enemy dealt: it is needed where chance decides, and checked elsewhere.
   */
  play(move: Move, turnedUp?: Pile | null): Game;
  /** The game as its player sees it, with no seed and no unseen order. */
  view(): Game;
  toJSON(): TableObject;
}

/** A seed or its digits, a `Game`, a game object, or a result, of which only the rounds played count. */
export type GameLike = number | string | Game | GameObject;

export interface Limits {
  /** Seconds of searching. */
  timeLimit?: number;
  nodeLimit?: number;
  /** The most that the solver may use, in bytes: 64 MiB unless this says otherwise, and at least 8 MiB. */
  memory?: number;
  /** Stops the search, and the call rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface SolveOptions extends Limits {
  /** Adds a new game's `difficulty`. */
  grade?: boolean;
  /** Is given the best result so far, about ten times a second during a long search. */
  onProgress?: (result: Result) => void;
}

export interface CheckOptions extends SolveOptions {
  /** First forgets every order that the player has not seen. */
  hidden?: boolean;
  /** How many orders of a hidden game to sample. */
  samples?: number;
}

export interface HintOptions extends Limits {
  /** Uses the hidden orders too, and says of each move whether the game can be won after it. */
  peek?: boolean;
  /** A move to ask about, or its text, such as "discard 3D". The answer is `why_not`. */
  move?: Move | string;
}

/** Why a game cannot be won. */
export interface Cause {
  kind: "face-lost" | "no-action" | "suit" | "search";
  cards: Card[];
  /** A sentence that is fit to show to a player. */
  text: string;
}

export type Grade = "easy" | "medium" | "hard";

export interface Result extends GameObject {
  format: number;
  rules: string;
  /** "unwinnable" is proved; "unknown" means that a limit ended the search; "chance" is for a hidden game. */
  verdict: "winnable" | "unwinnable" | "unknown" | "chance";
  /** The whole winning line from the game's start. It makes the result a certificate. */
  line?: Round[];
  /** How many rounds of the line the input had already completed. */
  played: number;
  played_discard?: boolean;
  rounds?: number;
  retreats?: number;
  sacrifices?: number;
  /** True only when proved. */
  optimal: boolean;
  lower_bound?: { rounds: number; retreats: number };
  nodes: number;
  cause?: Cause;
  best_try?: { line: Round[]; cause: Cause };
  /** Of a hidden game: sampled orders, each solved with every order known. */
  foresight?: { won: number; lost: number; unknown: number; low: number; high: number };
  /** Of a hidden game: the no-peek player on sampled orders. */
  no_peek?: { won: number; played: number; low: number; high: number };
  /** Of a hidden game: the chance under perfect play without peeking, where it was computed. */
  exact?: number;
  difficulty?: { grade: Grade | "unwinnable"; score: number };
  /** Whether the no-peek player wins this seed, and the line is its own. */
  fair?: boolean;
}

/** What a move costs against the best: under 0.1 point, under a point, more, or provably the game. */
export type Standing = "good" | "weaker" | "risky" | "loses";

/** A suit that the player has barely enough cards to finish. */
export interface ThinSuit {
  suit: string;
  /** The player's cards to keep for it. */
  cards: Card[];
  text: string;
}

export type Choice = Move & {
  /** Of winning after this move. */
  chance: number;
  /** The best chance, less this one. */
  cost: number;
  standing: Standing;
  exact: boolean;
  /** A few words, if the move is proved to win or to lose. */
  reason: string | null;
  /** Of a discard: the chance that the hand, once drawn up, can capture an enemy now in the row. */
  capture_chance?: number;
  /** With `peek`: whether the game can be won after it; null if a limit left that open. */
  winnable?: boolean | null;
};

/** What a hint and a review say of their game. */
interface Heading {
  format: number;
  name?: string;
  rules: string;
  shuffle?: string;
  outcome: Outcome;
}

export interface Hint extends Heading {
  phase: Phase;
  row: Card[];
  hand: Card[];
  /** Best first. A finished game has none. */
  choices: Choice[];
  exact: boolean;
  /** Why no play can win, if that is proved. */
  cause: Cause | null;
  /** The move that a rule of thumb would make. */
  obvious: Move | null;
  /** What the first choice gains over the obvious one; null if they are the same. */
  why: string | null;
  /** The rule of thumb that decided the obvious move. */
  rule: { number: number; text: string } | null;
  thin_suits: ThinSuit[];
  /** With the option `move`: that move, and how it compares with the first choice. */
  move?: Move;
  why_not?: string;
}

export interface ReviewedChoice {
  round: number;
  phase: Phase;
  played: Move;
  chance: number;
  best: Move;
  best_chance: number;
  cost: number;
  standing: Standing;
  /** Whether nothing was at stake: no mistake, swing of luck, turning point or newly thin suit. */
  quiet: boolean;
  exact: boolean;
  why: string | null;
}

/** The last choice before the game was proved lost. */
export interface TurningPoint extends Pick<ReviewedChoice, "round" | "phase" | "played" | "why"> {
  /** Its place among the review's choices. */
  choice: number;
  better: Move | null;
  foresight: boolean;
  cause: Cause;
  text: string;
}

export interface Review extends Heading {
  rounds: number;
  choices: ReviewedChoice[];
  /** Each time that a suit became thin, with the round whose action made it so; 0 is the start. */
  thin_suits: (ThinSuit & { round: number })[];
  last_winnable_round: number | null;
  last_winnable_proved: boolean;
  cause: Cause | null;
  lost_from: number | null;
  turning_point: TurningPoint | null;
  opening_cause: Cause | null;
  dead_end: { round: number; cause: Cause } | null;
  /** A whole winning line that follows the game up to its last winnable round. */
  rescue: Round[] | null;
}

export interface GenerateOptions extends Omit<Limits, "timeLimit"> {
  /** 10 unless given; with `until`, as many as pass. */
  count?: number;
  /** The first seed to try. */
  start?: number;
  /** The last seed to try. */
  until?: number;
  rules?: string;
  shuffle?: string;
  /** Only deals that the no-peek player wins, with its line. */
  fair?: boolean;
  /** Only deals that can be won by 40 captures. */
  perfect?: boolean;
  difficulty?: Grade;
  /** Adds each deal's `difficulty`. */
  grade?: boolean;
}

/** The game after the rounds played. It loads no WebAssembly. Bad input throws an error named "InputError". */
export function deal(game: GameLike): Game;

/** Replays a certificate by the plain rules, and checks the win and the stated counts. */
export function verify(certificate: GameObject): { valid: boolean; reason: string | null };

/** Can the game be won? */
export function check(game: GameLike, options?: CheckOptions): Promise<Result>;

/** The shortest win, and among those one with the fewest retreats. A hidden game is refused. */
export function solve(game: GameLike, options?: SolveOptions): Promise<Result>;

/** The choices now open, best first. It uses no hidden order, unless `peek` asks for that. */
export function hint(game: GameLike, options?: HintOptions): Promise<Hint>;

/** What each choice cost, for a game object with a `line`, or for a `Game` and the moves that led to it. */
export function review(game: GameLike, options?: Limits): Promise<Review>;

/** The first `count` seeds from `start` that can be won and pass the filters, each with its certificate. */
export function generate(options?: GenerateOptions): AsyncGenerator<Result, void>;

/** Stops the worker and frees the solver's memory. Calls under way reject with an "AbortError"; a later one starts afresh. */
export function release(): Promise<void>;
