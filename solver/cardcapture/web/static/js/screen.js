// What the modes share: one game on the table, and questions that end when it leaves.

import { ApiError, ask } from "./api.js";
import { byId } from "./dom.js";
import { note, setAdvice } from "./panel.js";
import { setNotice } from "./table.js";
import { sentence } from "./words.js";

/** Run a task, and show the reason if the server refuses it. */
export async function reporting(task, show = setNotice) {
  try {
    await task();
  } catch (error) {
    if (error instanceof ApiError) show(error.message);
    else if (error.name !== "AbortError") throw error;
  }
}

export class Screen {
  state = null;
  /** From a key's name, in lower case, to what it does now. */
  keys = {};
  #life = new AbortController();
  #advice = new AbortController();
  #isBusy = false;

  constructor() {
    this.#setBusy(false);
    setNotice(null);
  }

  close() {
    this.#life.abort();
    this.dropAdvice();
  }

  ask(route, body) {
    return ask(route, body, this.#life.signal);
  }

  /** Change the game. A second click that comes before the answer is dropped, since it meant the old table. */
  async change(task) {
    if (this.#isBusy) return;
    this.#setBusy(true);
    setNotice(null);
    await reporting(task);
    if (!this.#life.signal.aborted) this.#setBusy(false);
  }

  /** Fill the panel. The task is given its own `ask`, whose search ends when other advice is wanted. */
  advise(task) {
    this.dropAdvice();
    const { signal } = this.#advice;
    return reporting(
      () => task((route, body) => ask(route, body, signal)),
      (reason) => setAdvice(note(sentence(reason))),
    );
  }

  dropAdvice() {
    this.#advice.abort();
    this.#advice = new AbortController();
  }

  #setBusy(isBusy) {
    this.#isBusy = isBusy;
    byId("table").setAttribute("aria-busy", isBusy);
  }
}
