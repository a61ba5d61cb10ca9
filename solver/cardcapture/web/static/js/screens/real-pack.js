// Following a game with real cards: asking what turned up, correcting any entry, and starting from any table.

import { button, byId } from "../dom.js";
import { before, cardsAt, entryAt, isOpeningRow, writtenCards } from "../state/log.js";
import { heading, note, setAdvice } from "../views/advice.js";
import { Piles, drawBuilder } from "../views/builder.js";
import { setPrompt } from "../views/felt.js";
import { drawPicker, questionOf } from "../views/picker.js";
import { listEntries, moveText } from "../views/rounds.js";
import { counted, signed, withSigns } from "../words.js";
import { Play } from "./play.js";

const HOW_TO_CORRECT = "Tapped the wrong card? Tap it under Rounds to correct it: the later rounds are kept.";

/**
 * Beside the picks, the draft may hold: `editing`, the place being corrected, with its `card` if one turned up there;
 * `turned`, the cards tapped in the picker; and `table` and `pile`, the builder's cards and the pile that it has open.
 */
export class RealPack extends Play {
  /** The server's reading up to the place being corrected, or else of the whole log. */
  #here;

  get shown() {
    return this.#here.state;
  }

  get canMove() {
    return !this.#here.stop?.among && super.canMove;
  }

  get isWaiting() {
    return Boolean(this.stop || this.game.draft.editing);
  }

  get message() {
    const { editing } = this.game.draft;
    if (editing?.card) return null;
    if (editing) {
      const text = `correcting round ${editing.round}: make the ${editing.step} as it really went`;
      return { text, actions: [this.#cancelButton()] };
    }
    if (!this.stop?.reason) return this.stop ? null : super.message;
    const reason = withSigns(this.stop.reason).replace(/ \(.*?\)/, "");
    return { text: `${placeName(this.stop)} no longer fits: ${reason}`, tone: "bad", hasMore: true };
  }

  async read(ask) {
    await super.read(ask);
    const { log, draft } = this.game;
    const { state, stop } = draft.editing ? await ask("replay", before(log, draft.editing)) : this;
    this.#here = { state, stop };
  }

  show() {
    this.draw();
    const { log, draft } = this.game;
    const edits = { onEdit: (place) => this.#edit(place), onEditTable: () => this.#build() };
    listEntries(log, this, { current: draft.editing ?? this.stop, ...edits });
    this.introduce();
  }

  draw() {
    if (this.game.draft.pile) return this.#drawBuilder();
    if (this.#here.stop?.among) return this.#drawPicker();
    super.draw();
    if (!this.stop?.reason || this.game.draft.editing) return;
    const { round, step } = this.stop;
    const entered = moveText(entryAt(this.game.log, round), step);
    setPrompt(`Round ${round}.`, `You entered “${entered}”. What was it really?`);
  }

  introduce() {
    if (this.stop?.reason) return setAdvice(this.#mendView());
    if (this.state && !this.isWaiting) return super.introduce(note(HOW_TO_CORRECT));
    const setUp = "Shuffle the 2s, 3s, 4s and any jokers as your draw pile, and the rest as the enemy deck.";
    setAdvice(
      heading("Your own cards"),
      !this.state &&
        note(`${setUp} Tap each card as it turns up: the page keeps track of every pile, and gives hints.`),
      note(HOW_TO_CORRECT),
    );
  }

  /** What was tapped into the builder outlasts the change, as every round does. */
  changeRules(log) {
    const { table, pile } = this.game.draft;
    this.game.write(log);
    this.game.jot({ table, pile });
    this.refresh();
  }

  #mendView() {
    const { log } = this.game;
    const later = log.line.length - this.stop.round;
    const drop = () => this.write(before(log, this.stop));
    return [
      heading(`${placeName(this.stop)} no longer fits`, "bad"),
      note(
        "Enter it again as it really went, or correct another card under Rounds. Undo takes the last correction back.",
        later > 0 && ` Still kept after it: ${counted(later, "round")}.`,
      ),
      button("Drop it, and all that follows", drop),
    ];
  }

  #edit(place) {
    if (!this.isCurrent) return;
    const { discard, cards, target } = entryAt(this.game.log, place.round);
    const picks = { discard: { cards: discard }, action: { cards, target } }[place.step];
    // What was being picked for the game as it stands comes back if the correction is cancelled.
    const { editing, ...draft } = this.game.draft;
    this.game.setDraft({ editing: place, ...picks, interrupted: editing ? draft.interrupted : draft });
    this.refresh();
    revealTable();
  }

  #cancelButton() {
    return button("Cancel", () => {
      this.game.setDraft(this.game.draft.interrupted ?? {});
      this.refresh();
    });
  }

  #drawPicker() {
    const { stop } = this.#here;
    const { editing } = this.game.draft;
    const offer = editing ? this.#correction(editing) : isOpeningRow(stop) ? this.#opening() : this.#turnUp();
    drawPicker({ ...stop, ...offer });
    setPrompt(
      `${placeName(stop)}.`,
      editing ? `Which card was it, instead of ${signed(editing.card)}?` : questionOf(stop),
    );
    this.drawControls();
    this.showNotice(this.message);
  }

  /** The opening row is entered a card at a time, since the rules say how many there are only as they turn up. */
  #opening() {
    const { stop } = this.#here;
    // Taps may outrun the server's answers, so each adds to the log and not to what is shown.
    const onTap = (card) => {
      const { log } = this.game;
      if (!log.setup.dealt.includes(card)) this.write(writtenCards(log, stop, [...log.setup.dealt, card]));
    };
    return {
      numbered: stop.known,
      onTap,
      buttons: [button("Or start from a game under way", () => this.#build())],
    };
  }

  /** The last card needed makes the entry, unless it mends one: then the player says when it is right. */
  #turnUp() {
    const { stop } = this.#here;
    const recorded = cardsAt(this.game.log, stop).filter((card) => stop.among.includes(card));
    const { turned = recorded } = this.game.draft;
    const enter = (cards) => this.#enter(stop, [...stop.known, ...cards]);
    const onTap = (card) => {
      const others = stop.count === 1 ? [] : turned.filter((each) => each !== card);
      const cards = turned.includes(card) ? others : [...others, card];
      if (cards.length === stop.count && !stop.reason) enter(cards);
      else this.jot({ turned: cards });
    };
    const mend = button("Mend", () => enter(turned), { class: "primary", disabled: turned.length !== stop.count });
    return { picked: turned, onTap, buttons: stop.reason ? [mend] : [] };
  }

  /** In the opening row order matters, so choosing another of its cards makes the two change places. */
  #correction(place) {
    const old = cardsAt(this.game.log, place);
    const [chosen = place.card] = this.game.draft.turned ?? [];
    const swapped = old.map((card) => (card === place.card ? chosen : card === chosen ? place.card : card));
    const isOrdered = isOpeningRow(place);
    const correct = () => this.#enter(place, swapped);
    return {
      among: this.#here.stop.among.filter((card) => isOrdered || card === place.card || !old.includes(card)),
      numbered: isOrdered ? swapped : [],
      picked: [chosen],
      onTap: (card) => this.jot({ turned: [card] }),
      buttons: [
        this.#cancelButton(),
        button("Correct", correct, { class: "primary", disabled: chosen === place.card }),
      ],
    };
  }

  #enter(place, cards) {
    if (this.isCurrent) this.write(writtenCards(this.game.log, place, cards));
  }

  #build() {
    if (!this.isCurrent) return;
    const { log, draft } = this.game;
    const start = this.state && !log.setup ? (this.state.rounds[0]?.before ?? this.state.table) : null;
    this.game.setDraft({ table: draft.table ?? Piles.placesOf(start), pile: "row" });
    this.refresh();
    revealTable();
  }

  #drawBuilder() {
    const { log, draft } = this.game;
    const piles = new Piles(this.pack, draft.table);
    const { problem } = piles;
    const { rules, name } = log.game;
    const start = () => this.isCurrent && this.write({ game: { rules, name, ...piles.keys }, line: log.line });
    drawBuilder(piles, draft.pile, { onPile: (pile) => this.jot({ pile }), onChange: (table) => this.jot({ table }) });
    setPrompt("Count your piles.", piles.counts);
    this.showNotice({
      text: problem ?? "if the counts match, start",
      actions: [
        button("Back", () => this.jot({ pile: null })),
        button("Start", start, { class: "primary", disabled: problem !== null }),
      ],
    });
  }
}

const placeName = ({ round }) => (round === 0 ? "The set-up" : `Round ${round}`);

/** On a phone, Rounds lies below the table. */
function revealTable() {
  scrollTo(0, 0);
  byId("felt").focus({ preventScroll: true });
}
