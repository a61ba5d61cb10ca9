// What the screens share: one game, and questions to the solver that end when the game changes or is left.

import { button } from "../dom.js";
import { tableName } from "../rules/follow.js";
import { reporting } from "../solver.js";
import { unlessRefused } from "../state/shelf.js";
import { say, setCaption, setNotice } from "../views/felt.js";
import { note, setAdvice } from "../views/panel.js";
import { sentence, withSigns } from "../words.js";

/** @import { Game } from "../state/game.js" */

const NOT_STORED = "this browser will not store the game: keep its link, or use Save";

export class Screen {
  /**
   * The game as far as its log holds, or null before it has a table.
   * @type {State | null}
   */
  state = null;
  /**
   * Where the log could not be followed, if anywhere.
   * @type {Stop | null}
   */
  stop = null;
  #offer;
  #advice = new AbortController();

  /**
   * @param {Game} game
   * @param {Start} start
   * @param {Offer | undefined} offer the way back to an earlier game
   */
  constructor(game, start, offer) {
    this.game = game;
    this.start = start;
    this.#offer = offer;
  }

  /** Whether the player has yet to touch the game. */
  get isFresh() {
    return this.game.isUntouched;
  }

  /**
   * What a review said of this table, if it found a better move there.
   * @param {Table} table
   */
  lessonAt(table) {
    const { remark } = this.game.notes;
    return remark?.better && remark.table === tableName(table) ? /** @type {Lesson} */ (remark) : null;
  }

  /** Read the game's log and draw it. */
  show() {}

  close() {
    this.#advice.abort();
  }

  refresh() {
    this.close();
    setCaption(this.game);
    this.show();
  }

  /**
   * Record the game's link, which adds nothing to the browser's history.
   * @param {Parameters<Game["settle"]>[0]} reading
   */
  settle(reading) {
    this.game.settle(reading);
    const { id, address } = this.game;
    // Safari refuses more than a hundred of these in ten seconds, as when a key is held down.
    if (address !== location.hash || id !== history.state?.id) {
      unlessRefused(() => history.replaceState({ id }, "", address));
    }
  }

  /**
   * Set the message that stands: the screen's own, or else what there is to say of the game.
   * @param {Message | null} own
   */
  showNotice(own) {
    if (own?.actions) {
      return setNotice(own);
    }
    if (!own && !this.game.isShelved) {
      return setNotice({ text: NOT_STORED, tone: "bad" });
    }
    const offer = this.isFresh && this.#offer;
    setNotice(this.#withNews(own) ?? (offer ? { text: offer.text, actions: [button("Resume", offer.accept)] } : null));
  }

  /**
   * Say what the player did not ask to hear.
   * @param {Message} message
   */
  announce(message) {
    say(this.#withNews(message));
  }

  /**
   * Fill the panel. The task's signal ends its search when other advice is wanted.
   * @param {(signal: AbortSignal) => Promise<void>} task
   */
  advise(task) {
    this.#advice.abort();
    this.#advice = new AbortController();
    reporting(
      () => task(this.#advice.signal),
      (reason) => {
        setAdvice(
          note(sentence(reason)),
          button("Ask again", () => this.advise(task)),
        );
        say({ text: reason, tone: "bad", hasMore: true });
      },
    );
  }

  /**
   * Until a game is first touched, the reader's warnings and the way back to the one before must stay in sight.
   * @param {Message | null} message
   * @returns {Message | null}
   */
  #withNews(message) {
    if (!this.isFresh) {
      return message;
    }
    const offer = this.#offer;
    const { warnings = [] } = this.game.notes;
    /** @type {Message | null} */
    const shown = warnings.length ? { text: withSigns(warnings.map(sentence).join(" ")), tone: "bad" } : message;
    return shown && offer ? { ...shown, hasMore: false, actions: [button("Previous game", offer.accept)] } : shown;
  }
}
