// Following a game with real cards: asking what turned up, correcting any entry, and starting from any table.

import { asHeld, counted, packOf, parseRules } from "../../../lib/core.js";
import { button, byId } from "../dom.js";
import { follow } from "../rules/follow.js";
import { restarted, whereEntered } from "../state/corrections.js";
import { before, cardsAt } from "../state/log.js";
import { Piles, layoutOf } from "../state/piles.js";
import { drawBuilder } from "../views/builder.js";
import { say, setPrompt } from "../views/felt.js";
import { heading, note, setAdvice } from "../views/panel.js";
import { drawPicker } from "../views/picker.js";
import { listEntries, moveText } from "../views/rounds.js";
import { cardLabel, withSigns } from "../words.js";
import { offeringAt } from "./offerings.js";
import { Play } from "./play.js";

const HOW_TO_CORRECT = "Tapped the wrong card? Tap it under Rounds to correct it: the later rounds are kept.";
const HOW_TO_BEGIN =
  "Shuffle the 2s, 3s, 4s and any jokers as your draw pile, and the rest as the enemy deck. " +
  "Tap each card as it turns up: the page keeps track of every pile, and gives hints.";
/** @type {[PileName | "enemy", string][]} */
const WHEREABOUTS = [
  ["row", "in the row"],
  ["hand", "in your hand"],
  ["discard", "in the discard pile"],
  ["draw", "in the draw pile"],
  ["lost", "lost"],
  ["buried", "buried"],
  ["enemy", "still in the enemy deck"],
];

export class RealPack extends Play {
  /**
   * The reading up to the place being corrected, or else of the whole log.
   * @type {Reading | undefined}
   */
  #here;

  get shown() {
    return this.#here?.stop?.unseen ? null : (this.#here?.state ?? null);
  }

  get standing() {
    return this.stop || this.game.draft.editing ? null : this.state;
  }

  /** @returns {Message | null} */
  get message() {
    const { editing } = this.game.draft;
    if (editing && this.#here?.stop?.unseen) {
      return null;
    }
    if (editing) {
      const text = `correcting round ${editing.round}: make the ${editing.step} as it really went`;
      return { text, actions: [button("Cancel", () => this.undo())] };
    }
    if (!this.stop?.reason) {
      return this.stop ? null : super.message;
    }
    const reason = withSigns(this.stop.reason).replace(/ \(.*?\)/, "");
    return { text: `${placeName(this.stop)} no longer fits: ${reason}`, tone: "bad", hasMore: true };
  }

  get #pack() {
    return packOf(parseRules(this.game.log.game.rules));
  }

  show() {
    this.read();
    const { log, draft } = this.game;
    const reading = /** @type {Reading} */ ({ state: this.state, stop: this.stop });
    this.#here = draft.editing ? follow(before(log, draft.editing)) : reading;
    this.draw();
    const current = (draft.editing ?? this.stop)?.round;
    listEntries(log, reading, { current, onEdit: (place) => this.#edit(place), onEditTable: () => this.build() });
    this.introduce();
  }

  draw() {
    const { table, pile, editing } = this.game.draft;
    const stop = this.#here?.stop;
    if (table && pile) {
      return this.#drawBuilder(table, pile);
    }
    if (stop?.unseen) {
      return this.#drawPicker(stop, stop.unseen);
    }
    super.draw();
    if (!stop || editing) {
      return;
    }
    const entry = this.game.log.line[stop.round - 1];
    if (stop.step !== "action" || entry.action) {
      setPrompt(`Round ${stop.round}.`, `You entered “${moveText(entry, stop.step)}”. What was it really?`);
    }
  }

  introduce() {
    if (this.stop?.reason) {
      return setAdvice(this.#mendView(this.stop));
    }
    if (this.standing) {
      return super.introduce(note(HOW_TO_CORRECT));
    }
    setAdvice(heading("Your own cards"), !this.state && note(HOW_TO_BEGIN), note(HOW_TO_CORRECT));
  }

  /**
   * What was half entered when a correction began comes back once that is made, and all that it broke is mended.
   * @param {Log} log
   * @param {Draft} [draft]
   */
  write(log, draft = resumed(this.game.draft.interrupted, log)) {
    super.write(log, draft);
  }

  /** It goes back to just before the last tap: the builder keeps its cards, and a draw all but its last. */
  undo() {
    const { log, draft } = this.game;
    if (draft.editing) {
      return this.write(log);
    }
    const start = log.setup ? undefined : this.state?.start;
    this.game.undo();
    const { stop } = follow(this.game.log);
    if (start && this.game.log.setup) {
      this.game.setDraft({ table: layoutOf(start), pile: "row" });
    } else if (stop?.step === "drawn" && stop.unseen && !stop.reason && log !== this.game.log) {
      this.game.setDraft({ turned: asHeld(stop.unseen.among, cardsAt(log, stop)).slice(0, -1) });
    }
    this.refresh();
  }

  /**
   * What was tapped into the builder outlasts the change, as every round does.
   * @param {Log} log
   */
  changeRules(log) {
    const { table, pile } = this.game.draft;
    this.write(log, { ...resumed(this.#halfEntered, log), table, pile });
  }

  /** Open the builder, on the starting table if there is one. */
  build() {
    const { log, draft } = this.game;
    const table = draft.table ?? layoutOf(log.setup ? undefined : this.state?.start);
    this.#reveal({ table, pile: "row", interrupted: { ...this.#halfEntered, table: undefined } });
  }

  /** The picks or taps at the log's end, whatever is being corrected or mended meanwhile. */
  get #halfEntered() {
    const { draft } = this.game;
    return draft.interrupted ?? (this.stop?.reason ? {} : draft);
  }

  /** @param {Stop} stop */
  #mendView(stop) {
    const { log } = this.game;
    const later = log.line.length - stop.round;
    return [
      heading(`${placeName(stop)} no longer fits`, "bad"),
      note(
        "Enter it again as it really went, or correct another card under Rounds. Undo takes the last correction back.",
        later > 0 && ` Still kept after it: ${counted(later, "round")}.`,
      ),
      button("Drop it, and all that follows", () => this.write(before(log, stop), {})),
    ];
  }

  /** @param {Place} place */
  #edit(place) {
    const { discard, cards, target } = this.game.log.line[place.round - 1] ?? {};
    /** @type {Partial<Record<Step, Draft>>} */
    const picks = { discard: { cards: discard }, action: { cards, target } };
    this.#reveal({ editing: place, ...picks[place.step], interrupted: this.#halfEntered });
  }

  /**
   * On a phone, Rounds lies below the table.
   * @param {Draft} draft
   */
  #reveal(draft) {
    this.game.setDraft(draft);
    this.refresh();
    scrollTo(0, 0);
    byId("felt").focus({ preventScroll: true });
  }

  /**
   * @param {Stop} stop
   * @param {Unseen} unseen
   */
  #drawPicker(stop, unseen) {
    const { showsPack } = this.game.draft;
    const offering = offeringAt(this, stop, unseen);
    if (stop.step === "drawn" && !showsPack) {
      offering.buttons.push(button("My card is not here", () => this.jot({ showsPack: true })));
    }
    drawPicker(stop.step, offering, showsPack ? this.#pack : null, (dimmed) => this.#explain(dimmed, stop));
    setPrompt(`${placeName(stop)}.`, offering.question);
    this.drawControls();
    this.showNotice(this.message);
  }

  /**
   * A card that turns up and is not offered shows a slip, so this leads to the entry that used it.
   * @param {Card} card
   * @param {Stop} stop
   */
  #explain(card, stop) {
    const { log } = this.game;
    const state = this.#here?.state ?? null;
    // The state is from before the move that is being completed.
    const { discard = [], target } = log.line[stop.round - 1] ?? {};
    const hasMoved = stop.step === "dealt" ? card === target : discard.includes(card);
    const [pile, where] = WHEREABOUTS.find(([name]) => !hasMoved && state?.table[name].includes(card)) ?? [];
    const place = whereEntered(log, state, card, stop.step === "dealt" ? ["dealt"] : ["drawn", "dealt"]);
    const lead = `${cardLabel(card)} is ${where ?? "not offered here"}`;
    if (place) {
      const when = place.round ? `as ${place.step} in round ${place.round}` : "in the set-up";
      const text = where ? `${lead}: you entered it ${when}` : `you entered ${cardLabel(card)} ${when}`;
      return say({ text, actions: [button("Correct that", () => this.#edit(place))] });
    }
    if (log.setup) {
      return say({ text: pile === "enemy" ? `${lead}. If it turned up, correct its entry under Rounds` : lead });
    }
    say({ text: `${lead}, going by the starting table`, actions: [button("Correct that", () => this.build())] });
  }

  /**
   * @param {Layout} layout
   * @param {PileName} pile
   */
  #drawBuilder(layout, pile) {
    const { log } = this.game;
    const piles = new Piles(this.#pack, layout);
    const game = { rules: log.game.rules, name: log.game.name, ...piles.keys };
    const start = () => this.write(this.state ? restarted(log, this.state.start, game) : { game, line: log.line });
    const back = () => this.write(log, { ...resumed(this.game.draft.interrupted, log), table: layout });
    drawBuilder(piles, pile, (draft) => this.jot(draft));
    setPrompt("Count your piles.", piles.counts);
    this.showNotice({
      text: piles.problem ?? "if the counts match, start",
      actions: [button("Back", back), button("Start", start, { class: "primary", disabled: piles.problem !== null })],
    });
  }
}

/**
 * As much of an interrupted draft as fits the end of a log. While that has a step to mend, the draft waits.
 * @param {Draft | undefined} interrupted
 * @param {Log} log
 * @returns {Draft}
 */
function resumed(interrupted, log) {
  if (!interrupted) {
    return {};
  }
  const { state, stop } = follow(log);
  const { turned = [], cards = [], target, table } = interrupted;
  if (!stop) {
    const { hand = [], row = [] } = state?.table ?? {};
    return { cards: asHeld(hand, cards), target: row.find((card) => card === target), table };
  }
  if (stop.reason || !stop.unseen || stop.round < log.line.length) {
    return { interrupted };
  }
  return { turned: asHeld(stop.unseen.among, turned).slice(0, stop.unseen.count - 1), table };
}

/** @param {Place} place */
const placeName = ({ round }) => (round === 0 ? "The set-up" : `Round ${round}`);
