// The types that the page's modules share. Browsers keep a `Stored` from release to release, so its keys only grow.

type GameObject = import("../../lib/index.js").GameObject;
type Result = import("../../lib/index.js").Result;
type Cause = import("../../lib/index.js").Cause;
type Review = import("../../lib/index.js").Review;

type Mode = "play" | "watch" | "mirror";
/** What an element may hold. Text is never markup, and nothing is shown for false, null or undefined. */
type Content = Node | string | number | false | null | undefined | readonly Content[];

/** The steps of a round at which chance may decide. */
type ChanceStep = "drawn" | "dealt";
type Step = "discard" | "action" | ChanceStep;

/** A step of a log, and perhaps one card entered there. Round 0 is the set-up. */
interface Place {
  round: number;
  step: Step;
  card?: Card;
}

/** A card that was entered in place of another. */
type Slip = readonly [wrong: Card, right: Card];

/** A round as it was entered, with a game file's keys. */
interface Entry extends Partial<Action> {
  discard: Cards;
  drawn?: Cards;
  dealt?: Card;
  /** A card that was entered here until a correction put it earlier. The player must say what took its place. */
  doubted?: Partial<Record<Step, Card>>;
  /** The slips that were corrected after this round was entered. They are dropped once it has been read by them. */
  slips?: readonly Slip[];
}

/** All that was entered for one game. With a `setup`, the game has only its rules. */
interface Log {
  game: GameObject;
  setup?: Record<ChanceStep, Cards>;
  line: readonly Entry[];
}

/** What chance decides at a step: after the `known` cards come `count` of those in `among`. */
interface Unseen {
  count: number;
  among: Cards;
  known: Cards;
  isReshuffled: boolean;
}

/** Where a log cannot be followed. With no `reason`, the step is only still to be entered. */
interface Stop extends Place {
  reason: string | null;
  unseen?: Unseen;
  /** What was entered there, with the cards that were meant. */
  read?: Partial<Entry>;
}

/** A round as it went. */
interface Played {
  number: number;
  before: Table;
  /** At the capture phase. */
  table: Table;
  /** In the order in which they go on the pile. */
  discard: Cards;
  drawn: Cards;
  /** Those of the cards drawn that came before a reshuffle. */
  certain: Cards;
  action?: Action;
  dealt?: Card;
}

/** A game as far as its log holds. `game` and `line` are a game file's keys. */
interface State {
  game: GameObject;
  line: readonly Entry[];
  start: Table;
  rounds: readonly Played[];
  table: Table;
  outcome: Outcome;
}

/** `state` is null during a real pack's set-up. */
type Reading = { state: State; stop: Stop | null } | { state: null; stop: Stop };

type PileName = "row" | "hand" | "discard" | "draw" | "lost" | "buried";

/** The cards tapped into the builder. Null keeps the place of one taken out of a pile whose order matters. */
interface Layout {
  placed: Record<PileName, readonly (Card | null)[]>;
  hasDrawn: boolean;
}

/** What the player is in the middle of. */
interface Draft {
  /** The cards picked, and the action that a hint means by them. */
  cards?: Cards;
  target?: Card | null;
  hinted?: Kind | null;
  /** The place being corrected, and what was half entered at the log's end, to go back to. */
  editing?: Place;
  interrupted?: Draft;
  /** The cards tapped in the picker, and whether it shows the whole pack. */
  turned?: Cards;
  showsPack?: boolean;
  /** The builder's cards, and the pile that it has open. */
  table?: Layout;
  pile?: PileName | null;
  /** The round that Watch shows, and whether its discard is still to come. */
  round?: number;
  before?: "discard" | false;
  hasStepped?: boolean;
}

/** What a search found, or what a file claims. */
type Gist = Partial<Pick<Result, "verdict" | "optimal" | "lower_bound" | "cause" | "best_try">> & {
  isFromFile?: boolean;
};

/** What is known of a game beside its log. */
interface Notes {
  difficulty?: { grade: string };
  isFair?: boolean;
  warnings?: string[];
  isFromOtherMode?: boolean;
  result?: Gist;
  /** The line that a search was given, and how many whole rounds that had. */
  given?: readonly Entry[];
  played?: number;
  /** "no" if no search may run unasked. */
  solve?: "no";
  remark?: Remark;
}

/** Why Watch was opened at a round. The `brief` goes under that round's table. */
interface Remark {
  round: number;
  title: string;
  text: string;
  brief?: string;
  /** A review's better move, and the name of the table where it is to be made. */
  better?: Move | null;
  table?: string;
}

type Lesson = Required<Remark> & { better: Move };

interface Stored {
  id: string;
  mode: Mode;
  started: number;
  changed: number;
  log: Log;
  past: readonly Log[];
  /** What Redo brings back, last first: a log, or the taps of a draw. */
  future: readonly (Log | { turned: Cards })[];
  draft: Draft;
  notes: Notes;
  address?: string;
  progress?: string;
  isOver?: boolean;
}

/** What is said under the table. The panel has more on one that `hasMore`. */
interface Message {
  text: string;
  tone?: "good" | "bad" | "working";
  actions?: Content[];
  hasMore?: boolean;
  isBrief?: boolean;
}

/** An answer: its gist in a line, and its `view` for the panel. */
interface Advice {
  brief: string;
  view: Content;
}

/** The way back to an earlier game. */
interface Offer {
  text: string;
  accept: () => void;
}

/** Puts a new game on the table. */
type Start = (mode: Mode, log: Log, details?: Notes & { draft?: Draft }) => void;
