// The one owner of a game's state. Every change is shelved at once.

import { isSame, withoutLast } from "./log.js";
import { makeCurrent, shelve, shelvedAs } from "./shelf.js";

/** Further back than this, Undo takes off the last entry. */
const CHANGES_REMEMBERED = 20;

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export class Game {
  #data;
  /** False while the browser refuses to store the game. */
  isShelved = true;

  /** @param {Stored} data */
  constructor(data) {
    this.#data = data;
    makeCurrent(data);
  }

  /**
   * @param {Mode} mode
   * @param {Log} log
   * @param {Notes & { draft?: Draft }} details
   */
  static start(mode, log, { draft = {}, ...notes } = {}) {
    const now = Date.now();
    const game = new Game({ id: newId(), mode, started: now, changed: now, log, past: [], future: [], draft, notes });
    game.isShelved = shelve(game.#data);
    return game;
  }

  get id() {
    return this.#data.id;
  }

  get mode() {
    return this.#data.mode;
  }

  get log() {
    return this.#data.log;
  }

  /** A change to the log ends it. */
  get draft() {
    return this.#data.draft;
  }

  get notes() {
    return this.#data.notes;
  }

  get address() {
    return this.#data.address ?? `#${this.mode}`;
  }

  get isUntouched() {
    return !this.#data.past.length && !this.canRedo;
  }

  get canUndo() {
    return Boolean(this.#data.past.length || this.draft.turned?.length || withoutLast(this.log));
  }

  get canRedo() {
    return this.#data.future.length > 0;
  }

  /**
   * @param {Log} log
   * @param {Draft} draft what outlasts the change
   */
  write(log, draft = {}) {
    if (isSame(log, this.log)) {
      this.setDraft(draft);
    } else {
      this.#change({ log, past: this.#pastWithLog(), future: [], draft });
    }
  }

  /** The last tap of a half-entered draw goes first. */
  undo() {
    const { past, future, log, draft } = this.#data;
    const { turned = [] } = draft;
    if (turned.length) {
      return this.#change({ future: [...future, { turned }], draft: { ...draft, turned: turned.slice(0, -1) } });
    }
    const earlier = past.at(-1) ?? withoutLast(log);
    if (earlier) {
      this.#change({ log: earlier, past: past.slice(0, -1), future: [...future, log], draft: {} });
    }
  }

  redo() {
    const next = this.#data.future.at(-1);
    const future = this.#data.future.slice(0, -1);
    if (!next) {
      return;
    }
    this.#change(
      "turned" in next ? { future, draft: next } : { log: next, past: this.#pastWithLog(), future, draft: {} },
    );
  }

  /** @param {Draft} draft */
  jot(draft) {
    const { future } = this.#data;
    const isTapAfterUndo = draft.turned && !this.draft.editing;
    this.#change({ draft: { ...this.draft, ...draft }, future: isTapAfterUndo ? [] : future });
  }

  /** @param {Draft} draft */
  setDraft(draft) {
    this.#change({ draft });
  }

  /** @param {Notes} notes */
  note(notes) {
    this.#change({ notes: { ...this.notes, ...notes } });
  }

  /**
   * Record what the log comes to. This is no move, so Undo passes over it.
   * @param {Partial<Pick<Stored, "log" | "address" | "progress" | "isOver">>} reading
   */
  settle(reading) {
    this.#change(reading);
  }

  #pastWithLog() {
    return [...this.#data.past, this.log].slice(-CHANGES_REMEMBERED);
  }

  /** @param {Partial<Stored>} changes */
  #change(changes) {
    const old = this.#data;
    if (Object.entries(changes).every(([key, value]) => isSame(value, old[/** @type {keyof Stored} */ (key)]))) {
      return;
    }
    // If another browser tab has carried this game on, the two part ways here and both are kept.
    const stored = shelvedAs(old.id);
    const hasParted = this.isShelved && stored && stored.changed !== old.changed;
    this.#data = {
      ...old,
      ...changes,
      id: hasParted ? newId() : old.id,
      changed: Math.max(Date.now(), old.changed + 1),
    };
    this.isShelved = shelve(this.#data);
    makeCurrent(this.#data);
  }
}
