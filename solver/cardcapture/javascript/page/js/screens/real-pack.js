// Following a game with real cards: asking what turned up, correcting any entry, and starting from any table.

import { counted, packOf, parseRules, without } from "../../../lib/core.js";
import { button, byId } from "../dom.js";
import { follow } from "../rules/follow.js";
import { corrected, restarted, whereEntered } from "../state/corrections.js";
import { before, cardsAt, isOpeningRow, writtenCards } from "../state/log.js";
import { Piles, layoutOf } from "../state/piles.js";
import { drawBuilder } from "../views/builder.js";
import { say, setPrompt } from "../views/felt.js";
import { heading, note, setAdvice } from "../views/panel.js";
import { drawPicker, questionOf } from "../views/picker.js";
import { listEntries, moveText } from "../views/rounds.js";
import { cardLabel, withSigns } from "../words.js";
import { Play } from "./play.js";

/** @import { Offering } from "../views/picker.js" */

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
    if (editing?.card) {
      return null;
    }
    if (editing) {
      const text = `correcting round ${editing.round}: make the ${editing.step} as it really went`;
      return { text, actions: [this.#cancelButton()] };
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
    listEntries(log, reading, { current, onEdit: (place) => this.#edit(place), onEditTable: () => this.#build() });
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
    if (stop.step === "action" && !entry.action) {
      return;
    }
    setPrompt(`Round ${stop.round}.`, `You entered “${moveText(entry, stop.step)}”. What was it really?`);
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

  /** Taking back the builder's Start goes back to the builder, with its cards. */
  undo() {
    const start = this.game.log.setup ? undefined : this.state?.start;
    this.game.undo();
    if (start && this.game.log.setup) {
      this.game.setDraft({ table: layoutOf(start), pile: "row" });
    }
    this.refresh();
  }

  /**
   * What was tapped into the builder outlasts the change, as every round does.
   * @param {Log} log
   */
  changeRules(log) {
    const { table, pile } = this.game.draft;
    this.write(log, { table, pile });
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
      button("Drop it, and all that follows", () => this.write(before(log, stop))),
    ];
  }

  /** @param {Place} place */
  #edit(place) {
    const { discard, cards, target } = this.game.log.line[place.round - 1] ?? {};
    const picks = place.card ? {} : place.step === "discard" ? { cards: discard } : { cards, target };
    // What was being picked for the game as it stands comes back if the correction is cancelled.
    const { editing, ...draft } = this.game.draft;
    this.#reveal({ editing: place, ...picks, interrupted: editing ? draft.interrupted : draft });
  }

  #build() {
    const { log, draft } = this.game;
    this.#reveal({ table: draft.table ?? layoutOf(log.setup ? undefined : this.state?.start), pile: "row" });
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

  #cancelButton() {
    return button("Cancel", () => this.undo());
  }

  /**
   * @param {Stop} stop
   * @param {Unseen} unseen
   */
  #drawPicker(stop, unseen) {
    const { editing, showsPack } = this.game.draft;
    const card = editing?.card;
    const offering = card
      ? this.#correction(stop, card, unseen)
      : isOpeningRow(stop)
        ? this.#opening(stop, unseen)
        : this.#turnUp(stop, unseen);
    if (stop.step === "drawn" && !showsPack) {
      offering.buttons.push(button("My card is not here", () => this.jot({ showsPack: true })));
    }
    drawPicker(stop.step, offering, showsPack ? this.#pack : null, (dimmed) => this.#explain(dimmed, stop));
    setPrompt(
      `${placeName(stop)}.`,
      card ? `Which card was it, instead of ${cardLabel(card)}?` : questionOf(stop, unseen),
    );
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
    say({ text: `${lead}, going by the starting table`, actions: [button("Correct that", () => this.#build())] });
  }

  /**
   * The opening row is entered a card at a time, since the rules say how many there are only as they turn up.
   * @param {Stop} stop
   * @param {Unseen} unseen
   * @returns {Offering}
   */
  #opening(stop, { among, known }) {
    const { log, draft } = this.game;
    return {
      among,
      numbered: known,
      onTap: (card) => this.write(writtenCards(log, stop, [...known, card]), { table: draft.table }),
      buttons: [button("Or start from a game under way", () => this.#build())],
    };
  }

  /**
   * The last card needed makes the entry, unless it mends one: then the player says when it is right.
   * @param {Stop} stop
   * @param {Unseen} unseen
   * @returns {Offering}
   */
  #turnUp(stop, { among, known, count }) {
    const { log, draft } = this.game;
    const { turned = cardsAt(log, stop).filter((card) => among.includes(card)) } = draft;
    /** @param {Cards} cards */
    const enter = (cards) => this.write(corrected(log, stop, [...known, ...cards]));
    /** @param {Card} card */
    const onTap = (card) => {
      const others = count === 1 ? [] : without(turned, [card]);
      const cards = turned.includes(card) ? others : [...others, card];
      if (cards.length === count && !stop.reason) {
        enter(cards);
      } else {
        this.jot({ turned: cards });
      }
    };
    const mend = button("Mend", () => enter(turned), { class: "primary", disabled: turned.length !== count });
    return { among, picked: turned, onTap, buttons: stop.reason ? [mend] : [] };
  }

  /**
   * In the opening row order matters, so choosing another of its cards makes the two change places.
   * @param {Place} place
   * @param {Card} wrong
   * @param {Unseen} unseen
   * @returns {Offering}
   */
  #correction(place, wrong, { among }) {
    const { log, draft } = this.game;
    const [old, [chosen = wrong]] = [cardsAt(log, place), draft.turned ?? []];
    const swapped = old.map((card) => (card === wrong ? chosen : card === chosen ? wrong : card));
    const isOrdered = isOpeningRow(place);
    const correct = () => this.write(corrected(log, place, swapped));
    return {
      among: isOrdered ? among : without(among, without(old, [wrong])),
      numbered: isOrdered ? swapped : [],
      picked: [chosen],
      onTap: (card) => this.jot({ turned: [card] }),
      buttons: [this.#cancelButton(), button("Correct", correct, { class: "primary", disabled: chosen === wrong })],
    };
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
    drawBuilder(piles, pile, (draft) => this.jot(draft));
    setPrompt("Count your piles.", piles.counts);
    this.showNotice({
      text: piles.problem ?? "if the counts match, start",
      actions: [
        button("Back", () => this.jot({ pile: null })),
        button("Start", start, { class: "primary", disabled: piles.problem !== null }),
      ],
    });
  }
}

/** @param {Place} place */
const placeName = ({ round }) => (round === 0 ? "The set-up" : `Round ${round}`);
