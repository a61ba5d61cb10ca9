// What the three screens share: one game, the server's reading of it, and questions that end when it leaves.

import { ask, reporting } from "../api.js";
import { button } from "../dom.js";
import { note, setAdvice } from "../views/advice.js";
import { say, setBusy, setCaption, setNotice } from "../views/felt.js";
import { sentence, withSigns } from "../words.js";

const NOT_STORED = "this browser will not store the game: keep its link, or use Save";

export class Screen {
  /** The server's latest state of the game, or null before it has one. */
  state = null;
  #page;
  #reading = new AbortController();
  #advice = new AbortController();
  #isCurrent = false;
  #failure = null;

  /** `page.start` opens another game, and `page.offer` is the way back to an earlier one. */
  constructor(game, page) {
    this.game = game;
    this.#page = page;
  }

  open() {
    this.refresh();
  }

  close() {
    this.#reading.abort();
    this.#advice.abort();
  }

  start(...details) {
    this.#page.start(...details);
  }

  /** False from a change of the game until the table shows it. A press in that time meant the old table. */
  get isCurrent() {
    return this.#isCurrent;
  }

  /** Have the game read again, by the screen's own `read(ask)`, and show it with its `show()`. */
  async refresh() {
    this.close();
    this.#reading = new AbortController();
    const { signal } = this.#reading;
    this.#isCurrent = false;
    setBusy(true);
    setCaption(this.game);
    await reporting(
      async () => {
        await this.read((route, body) => ask(route, body, signal));
        [this.#isCurrent, this.#failure] = [true, null];
        this.show();
      },
      ({ message }) => {
        this.#failure = message;
        this.showNotice();
      },
    );
    if (!signal.aborted) setBusy(false);
  }

  /** Record the game's link, which adds nothing to the browser's history. */
  settle(reading) {
    this.game.settle(reading);
    history.replaceState({ id: this.game.id }, "", this.game.address);
  }

  /** Set the message that stands: a failure, or else the screen's `own`, or else what there is to say of the game. */
  showNotice(own) {
    const { offer } = this.#page;
    if (this.#failure) {
      const actions = [button("Try again", () => this.refresh())];
      return setNotice({ text: `${sentence(this.#failure)} What you entered is kept.`, tone: "bad", actions });
    }
    if (own?.actions) return setNotice(own);
    if (!own && !this.game.isShelved) return setNotice({ text: NOT_STORED, tone: "bad" });
    const message = this.#withNews(own);
    setNotice(message ?? (this.isFresh && offer && { text: offer.text, actions: [button("Resume", offer.accept)] }));
  }

  /** Say what the player did not ask to hear. */
  announce(message) {
    say(this.#withNews(message));
  }

  /** Until a game is first touched, the reader's warnings and the way back to the one before must stay in sight. */
  #withNews(message) {
    if (!this.isFresh) return message;
    const { offer } = this.#page;
    const { warnings } = this.game.notes;
    const shown = warnings ? { text: withSigns(warnings.map(sentence).join(" ")), tone: "bad" } : message;
    return shown && offer ? { ...shown, hasMore: false, actions: [button("Previous game", offer.accept)] } : shown;
  }

  /** Fill the panel. The task is given its own `ask`, whose search ends when other advice is wanted. */
  advise(task) {
    this.#advice.abort();
    this.#advice = new AbortController();
    const { signal } = this.#advice;
    return reporting(
      () => task((route, body) => ask(route, body, signal)),
      ({ message }) => {
        setAdvice(
          note(sentence(message)),
          button("Ask again", () => this.advise(task)),
        );
        say({ text: message, tone: "bad", hasMore: true });
      },
    );
  }
}
