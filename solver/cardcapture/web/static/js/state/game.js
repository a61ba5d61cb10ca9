// The one owner of a game's state. Every change is shelved before anything is asked of the server.

import { isSame, withoutLast } from "./log.js";
import { makeCurrent, shelve, shelvedAs } from "./shelf.js";

/** Further back than this, Undo takes off the last entry. */
const CHANGES_REMEMBERED = 20;

const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

export class Game {
  #data;
  /** False while the browser refuses to store the game. */
  isShelved = true;

  /** From what the shelf holds. */
  constructor(data) {
    this.#data = data;
    makeCurrent(data);
  }

  /** `notes` are what is known of the game beside its log, such as its grade or its verdict. */
  static start(mode, log, { draft = {}, ...notes } = {}) {
    const game = new Game({ id: newId(), mode, started: Date.now(), past: [], future: [], draft, notes });
    game.#change({ log });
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

  /** What the player is in the middle of, such as the cards picked. A change to the log ends it. */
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
    return this.#data.past.length > 0 || withoutLast(this.log) !== null;
  }

  get canRedo() {
    return this.#data.future.length > 0;
  }

  write(log) {
    if (isSame(log, this.log)) this.#change({ draft: {} });
    else this.#advance(log, []);
  }

  undo() {
    if (!this.canUndo) return;
    const { past, future, log } = this.#data;
    this.#change({
      log: past.at(-1) ?? withoutLast(log),
      past: past.slice(0, -1),
      future: [...future, log],
      draft: {},
    });
  }

  redo() {
    if (this.canRedo) this.#advance(this.#data.future.at(-1), this.#data.future.slice(0, -1));
  }

  jot(draft) {
    this.#change({ draft: { ...this.draft, ...draft } });
  }

  setDraft(draft) {
    this.#change({ draft });
  }

  note(notes) {
    this.#change({ notes: { ...this.notes, ...notes } });
  }

  /** Record what the server made of the log. This is no move, so Undo passes over it. */
  settle({ log = this.log, address, progress, isOver = false }) {
    this.#change({ log, address, progress, isOver });
  }

  #advance(log, future) {
    this.#change({ log, past: [...this.#data.past, this.log].slice(-CHANGES_REMEMBERED), future, draft: {} });
  }

  #change(changes) {
    const [old, data] = [this.#data, { ...this.#data, ...changes }];
    if (isSame(old, data)) return;
    // If another browser tab has carried this game on, the two part ways here and both are kept.
    const stored = shelvedAs(old.id);
    const hasParted = this.isShelved && stored && !isSame(stored, old);
    this.#data = { ...data, id: hasParted ? newId() : old.id, changed: Date.now() };
    this.isShelved = shelve(this.#data);
    makeCurrent(this.#data);
  }
}
