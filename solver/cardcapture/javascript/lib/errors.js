// The errors that the library throws on purpose. Each message is one line, fit to show to a user.

import REFUSALS from "../../game/refusals.json" with { type: "json" };

const LONGEST_QUOTE = 40;

/** A game, seed, rule set or option is malformed or impossible. */
export class InputError extends Error {
  name = "InputError";
}

/** The rules forbid a move, or the cards said to turn up cannot have. */
export class IllegalMoveError extends InputError {
  name = "IllegalMoveError";
}

/** The solver cannot run here, or cannot be loaded. The rules still work. */
export class MachineError extends Error {
  name = "MachineError";
}

/**
 * For files of the solver that did not load. The browser's own words name addresses, so they are kept apart.
 * @param {unknown} cause
 */
export function unloaded(cause) {
  const isOffline = globalThis.navigator?.onLine === false;
  const reason = isOffline ? "this device is offline" : "this site did not deliver all of its files";
  return new MachineError(`the solver could not be loaded: ${reason}`, { cause });
}

/**
 * A sentence that Python says too, with a value for each `{name}` in it, as Python's `format` would give it.
 * @param {string} sentence
 * @param {Record<string, unknown>} values
 */
export function filled(sentence, values) {
  return sentence.replace(/\{(\w+)\}/g, (_, name) => {
    if (values[name] === undefined) {
      throw new TypeError(`no ${name} is given for "${sentence}"`);
    }
    return String(values[name]);
  });
}

/**
 * One of the sentences that say why a game, a move or a certificate is refused.
 * @param {keyof typeof REFUSALS} name
 * @param {Record<string, unknown>} values
 */
export const refusal = (name, values = {}) => filled(REFUSALS[name], values);

/**
 * Offending input, short enough for a message.
 * @param {unknown} value
 */
export function quoted(value) {
  if (typeof value === "string") {
    return `'${value.slice(0, LONGEST_QUOTE)}'`;
  }
  return Array.isArray(value) ? "a list" : Object(value) === value ? "an object" : String(value);
}

/**
 * Runs `read`, and starts any complaint about the input with `place`.
 * @template T
 * @param {string} place
 * @param {() => T} read
 * @returns {T}
 */
export function within(place, read) {
  const result = attempt(read);
  if (!(result instanceof InputError)) {
    return result;
  }
  result.message = `${place}: ${result.message}`;
  throw result;
}

/**
 * What `act` returns, or else its complaint about the input.
 * @template T
 * @param {() => T} act
 * @returns {T | InputError}
 */
export function attempt(act) {
  try {
    return act();
  } catch (error) {
    if (error instanceof InputError) {
      return error;
    }
    throw error;
  }
}

/**
 * The known word of which this may be a misspelling.
 * @param {string} word
 * @param {Words} known
 */
export function nearest(word, known) {
  const letters = [...word.slice(0, LONGEST_QUOTE).toLowerCase()];
  // The share of their letters that two words have in common, in any order.
  const likeness = known.map((other) => {
    const unmatched = letters.reduce((rest, letter) => rest.replace(letter, ""), other.toLowerCase());
    return (2 * (other.length - unmatched.length)) / (other.length + word.length);
  });
  return Math.max(...likeness) >= 0.8 ? known[likeness.indexOf(Math.max(...likeness))] : null;
}

/**
 * @template {string} Word
 * @param {unknown} word
 * @param {readonly Word[]} known
 * @param {string} what
 * @returns {Word}
 */
export function requireKnown(word, known, what) {
  const found = known.find((each) => each === word);
  if (found !== undefined) {
    return found;
  }
  const guess = typeof word === "string" && nearest(word, known);
  if (guess) {
    throw new InputError(refusal("unknown_word", { what, word: quoted(word), nearest: quoted(guess) }));
  }
  throw new InputError(refusal("unlike_any_word", { what, word: quoted(word), known: known.join(", ") }));
}
