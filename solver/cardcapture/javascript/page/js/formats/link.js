// A link holds a whole game. The page writes #CHECK/MODE?seed=42&moves=…, with cards and moves packed into letters.
// The check comes first, so that a link which is cut short anywhere is known to be.
//
// It also reads #MODE?seed=42&line=…, with a game file's keys as text. People write those, and earlier releases did.

import { InputError, readRecord } from "../../../lib/core.js";
import { packCards, packLine, unpackCards, unpackLine } from "./packed.js";
import { keysOfEntry } from "./text.js";

/** @typedef {Pick<Draft, "round" | "before"> & Pick<Notes, "played" | "solve">} Viewing Where Watch opens, and how. */
/** @typedef {{ keys: Keys, viewing: Viewing, mayBeCut: boolean }} Link */

/** @type {Mode[]} */
const MODES = ["play", "watch", "mirror"];
const VIEWING_KEYS = { round: /^\d+$/, played: /^\d+$/, before: /^discard$/, solve: /^no$/ };
const PILE_KEY = /^(row|hand|discard|lost|buried|(draw|enemy)(_order)?)$/;
const CUT_SHORT = "it was cut short or changed on its way. Ask for the whole link";

/**
 * The screen that an address names, however damaged the rest is.
 * @param {string} address
 */
export const modeOfLink = (address) => MODES.find((mode) => address.split("?")[0].includes(mode)) ?? "play";

/**
 * @param {Mode} mode
 * @param {State} state
 * @param {Viewing} viewing
 */
export function linkTo(mode, state, viewing = {}) {
  const { round, played, before, solve } = viewing;
  const game = Object.entries(state.game)
    .filter(([key, value]) => key !== "rules" || value !== "mars")
    .map(([key, value]) => [key, PILE_KEY.test(key) ? packCards(value) : [value].flat().join(" ")]);
  const rest = Object.entries({ ...packLine(state), round, played, before, solve }).filter(([, value]) => value);
  const query = new URLSearchParams([...game, ...rest.map(([key, value]) => [key, String(value)])]);
  return `#${checkOf(mode, query)}/${mode}?${String(query).replaceAll("%2C", ",")}`;
}

/**
 * It throws if the address is damaged. The game's keys are not judged here.
 * @param {string} address
 * @returns {Link}
 */
export function readLink(address) {
  const [head, text] = address.slice(1).split(/\?(.*)/s);
  const mode = modeOfLink(address);
  const query = new URLSearchParams(text);
  const isPacked = head.includes("/");
  if (isPacked && head !== `${checkOf(mode, query)}/${mode}`) {
    throw new InputError(CUT_SHORT);
  }
  if (!isPacked && head !== mode && (head || text)) {
    throw new InputError(`it has “#${head}” where #play?, #watch? or #mirror? should be`);
  }
  requireSound(query);
  const { round, played, before, solve, ...values } = Object.fromEntries(query);
  if (text !== undefined && Object.keys(values).length === 0) {
    throw new InputError(`it names no game, so ${CUT_SHORT}`);
  }
  const viewing = { round: Number(round) || undefined, played: Number(played) || undefined, before, solve };
  return {
    keys: isPacked ? unpacked(values) : keysOfEntry(values),
    viewing: /** @type {Viewing} */ (viewing),
    // Watch has always written the round after the line.
    mayBeCut: !isPacked && mode === "watch" && query.has("line") && !round,
  };
}

/** @param {URLSearchParams} query */
function requireSound(query) {
  const given = new Set();
  for (const key of query.keys()) {
    if (given.has(key)) {
      throw new InputError(`it gives “${key}” twice`);
    }
    given.add(key);
  }
  for (const [key, form] of Object.entries(VIEWING_KEYS)) {
    const value = query.get(key);
    if (value !== null && !form.test(value)) {
      throw new InputError(`“${key}” cannot be “${value}”`);
    }
  }
}

/** @param {Record<string, string>} values */
function unpacked({ moves = "", seen = "", ...values }) {
  const piles = Object.entries(values).filter(([key]) => PILE_KEY.test(key));
  const game = { ...keysOfEntry(values), ...Object.fromEntries(piles.map(([key, text]) => [key, unpackCards(text)])) };
  return { ...game, line: unpackLine(readRecord(game).start, moves, seen) };
}

/**
 * FNV-1a, of the query as browsers write it, so that it does not matter which signs were escaped on the way.
 * @param {Mode} mode
 * @param {URLSearchParams} query
 */
function checkOf(mode, query) {
  const bytes = new TextEncoder().encode(`${mode}?${query}`);
  return (bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5) >>> 0).toString(36);
}
