// Playing a game. With no seed it mirrors a real pack, and asks which cards turned up.

import { addressOf, modeFor, remember } from "./address.js";
import { button, classes, html } from "./dom.js";
import { heading, hintView, note, revealAdvice, setAdvice, setLog, verdictView, working } from "./panel.js";
import { reviewView } from "./review.js";
import { Screen } from "./screen.js";
import { closeSheet, pickCards } from "./sheets.js";
import { BARE_TABLE, drawTable, markPicked, setControls, setNotice, setPrompt } from "./table.js";
import { counted, withCards, withSigns } from "./words.js";

const ACTIONS = [
  ["capture", "Capture", "c"],
  ["retreat", "Retreat", "t"],
  ["sacrifice", "Sacrifice", "s"],
];
const HAND_KEYS = ["q", "w", "e", "r"];

export class Play extends Screen {
  #cards = [];
  #target = null;

  open(game) {
    return this.change(async () => this.#show(await this.ask("table", { game })));
  }

  /** The empty table, before a real pack is dealt. */
  offerSetup(rules) {
    drawTable(BARE_TABLE);
    setPrompt(
      "Mirror a real pack.",
      "Shuffle the 2s, 3s, 4s and jokers as your draw pile, and the rest as the enemy deck.",
    );
    setControls([button("Deal the row", () => this.setUp(rules()), { class: "primary" })]);
    setAdvice(
      heading("Your own cards"),
      note("Click each card as it turns up. The page keeps track of every pile, and gives hints."),
    );
  }

  setUp(rules) {
    const send = (seen) => this.ask("setup", { rules, ...seen });
    return this.change(() => this.#converse({}, send, setupWording));
  }

  #play(move) {
    const send = (told) => this.ask("move", { game: this.state.game, move: told });
    return this.change(() => this.#converse(move, send, moveWording));
  }

  /** Send a request, and again with each card that the server asks for, until it is done or refused. */
  async #converse(request, send, wording) {
    try {
      let answer = await send(request);
      while (answer.status === "ask") {
        const cards = await pickCards(answer, wording(answer));
        if (!cards) return;
        request = { ...request, [answer.key]: [...answer.known, ...cards] };
        answer = await send(request);
      }
      if (answer.status === "refused") setNotice(`not allowed: ${withSigns(answer.reason)}`);
      else this.#show(answer.state);
    } finally {
      closeSheet();
    }
  }

  #show(state) {
    this.state = state;
    remember(addressOf(modeFor(state.game), state.query));
    this.dropAdvice();
    const { table, game, rounds } = state;
    drawTable(table, { rounds, canPick: (card) => this.#canPick(card), onPick: (card) => this.#toggle(card) });
    setPrompt(...this.#prompt());
    setLog(rounds.toReversed());
    this.#pick([], null);
    if (table.outcome && rounds.length) return void this.#review();
    const story = rounds.at(-1)?.story ?? [];
    setAdvice(
      heading(`${"seed" in game ? `Seed ${game.seed}` : "Your own cards"}, ${game.rules} rules`),
      note(`Enemies left: ${table.row.length + table.enemy.length + table.buried.length}.`),
      story.map((text) => html("p", {}, withCards(text))),
    );
  }

  #pick(cards, target) {
    [this.#cards, this.#target] = [cards, target];
    const { table } = this.state;
    setNotice(null);
    markPicked([...cards, target]);
    this.keys = {};
    const shortcuts = [
      ...table.hand.map((card, index) => [HAND_KEYS[index], card]),
      ...table.row.map((card, index) => [table.row.length - index, card]),
    ];
    for (const [key, card] of shortcuts) if (this.#canPick(card)) this.keys[key] = () => this.#toggle(card);
    setControls(this.#moveButtons(), this.#helpButtons());
  }

  #canPick(card) {
    const { outcome, phase, hand } = this.state.table;
    return !outcome && (phase === "capture" || hand.includes(card));
  }

  #toggle(card) {
    if (this.state.table.row.includes(card)) return this.#pick(this.#cards, card === this.#target ? null : card);
    const others = this.#cards.filter((each) => each !== card);
    this.#pick(this.#cards.includes(card) ? others : [...others, card], this.#target);
  }

  #prompt() {
    const { table, rounds } = this.state;
    const played = rounds.filter(({ action }) => action).length;
    if (table.outcome === "won") return ["You won!", `Every enemy is cleared, in ${counted(played, "round")}.`];
    if (table.outcome) return ["The game is lost.", "No way is left to keep every face."];
    const lead = `Round ${played + 1}.`;
    if (table.phase === "capture") return [lead, "Pick cards from your hand and an enemy, then an action."];
    return [lead, table.hand.length ? "Pick any cards to discard, then draw." : "Draw your hand."];
  }

  #moveButtons() {
    const { table, moves } = this.state;
    const cards = this.#cards;
    if (table.outcome) return null;
    if (table.phase === "discard") {
      const label = cards.length ? `Discard ${cards.length} and draw` : table.hand.length ? "Keep and draw" : "Draw";
      return [this.#button(label, "d", () => this.#play({ discard: cards }), { class: "primary" })];
    }
    return ACTIONS.map(([action, label, key]) => {
      const fits = moves.filter(
        (move) =>
          move.action === action &&
          move.cards.length === cards.length &&
          move.cards.every((card) => cards.includes(card)),
      );
      // An enemy need not be picked where only one can be meant.
      const target =
        this.#target ?? (action === "retreat" ? table.row.at(-1) : fits.length === 1 ? fits[0].target : null);
      const act = () => (target ? this.#play({ action, target, cards }) : setNotice("pick an enemy in the row first"));
      return this.#button(label, key, act, {
        class: classes(fits.some((move) => move.target === target) && "primary"),
      });
    });
  }

  #helpButtons() {
    const { table, game, rounds } = this.state;
    const undo = () => this.change(async () => this.#show(await this.ask("undo", { game })));
    return [
      this.#button("Undo", "u", undo, { class: "quiet", disabled: !rounds.length }),
      !table.outcome && this.#button("Hint", "h", () => this.#hint(), { class: "quiet" }),
      !table.outcome && button("Can this still be won?", () => this.#check(), { class: "quiet" }),
      button("Review", () => this.#review().then(revealAdvice), { class: "quiet", disabled: !rounds.length }),
    ];
  }

  #button(label, key, action, attributes) {
    if (!attributes.disabled) this.keys[key] = action;
    return button(label, action, { "aria-keyshortcuts": key, title: `Key: ${key.toUpperCase()}`, ...attributes });
  }

  #hint() {
    const pick = (choice) => this.#pick(choice.discard ?? choice.cards, choice.target ?? null);
    return this.#consult("hint", "Weighing the choices", (hint) => {
      pick(hint.choices[0]);
      return hintView(hint, pick);
    }).then(revealAdvice);
  }

  #check() {
    const address = addressOf("watch", this.state.query);
    return this.#consult("check", "Looking for a win", (result) => [
      verdictView(result),
      "rounds" in result && html("p", {}, html("a", { href: address }, "Watch the best win from here")),
    ]).then(revealAdvice);
  }

  #review() {
    const linkTo = (round) => addressOf("watch", this.state.query, round);
    return this.#consult("review", "Reviewing your game", (review) => reviewView(review, linkTo));
  }

  #consult(route, waiting, view) {
    return this.advise(async (ask) => {
      setAdvice(working(waiting));
      setAdvice(view(await ask(route, { game: this.state.game })));
    });
  }
}

function setupWording({ key, count }) {
  if (key === "drawn")
    return { title: "Your opening hand", note: `Click the ${counted(count, "card")} that you drew.` };
  const note = "Click the enemies in the order dealt, with any faces that go under the deck.";
  return { title: "Deal the row", note, knownLabel: "Dealt so far" };
}

function moveWording({ key, count, reshuffle }) {
  if (key === "dealt")
    return { title: "Which enemy was dealt?", note: "Close up the row to the right, and turn up the next enemy." };
  return {
    title: count === 1 ? "Which card did you draw?" : `Which ${count} cards did you draw?`,
    note: reshuffle
      ? "The draw pile has run out: shuffle the discard pile, and draw from that."
      : "Click what came off your draw pile.",
    knownLabel: "Drawn before the shuffle",
  };
}
