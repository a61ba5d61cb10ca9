// Following a log by the library's rules: to its end, to a card not yet named, or to a step that is wrong.

import { ENEMIES, HAND_SIZE, IllegalMoveError, InputError, KEYS, ROW_SIZE } from "../../../lib/core.js";
import { asHeld, attempt, inOrder, newTable, openingRow, outcomeOf, parseRules, playRound } from "../../../lib/core.js";
import { readRecord, startersOf, viewOf, without } from "../../../lib/core.js";
import { actionOf } from "../state/log.js";
import { moveMeant, turnedUpMeant } from "./slips.js";
import { startKeys } from "./start.js";

/** @typedef {{ table: Table, keys: Partial<Entry> }} Advance The table after a move, and the move as it was read. */

/**
 * It throws only if the log's start is no game.
 * @param {Log} log
 * @returns {Reading}
 */
export function follow(log) {
  const record = log.setup ? opening(parseRules(log.game.rules), log.setup) : readRecord(log.game);
  if ("step" in record) {
    return { state: null, stop: record };
  }
  /** @type {Entry[]} */
  const line = [];
  /** @type {Played[]} */
  const rounds = [];
  let table = record.start;
  /** @param {Stop | null} stop */
  const reading = (stop) => ({
    state: { game: startKeys(record), line, start: record.start, rounds, table, outcome: outcomeOf(table) },
    stop,
  });
  for (const [index, entry] of log.line.entries()) {
    const round = index + 1;
    const action = actionOf(entry);
    const drawn = advance(table, { discard: entry.discard }, entry, round);
    if ("step" in drawn) {
      return reading(drawn);
    }
    line.push({ discard: [], ...drawn.keys });
    rounds.push(roundUpToAction(round, table, line[index].discard, drawn.table));
    table = drawn.table;
    if (!action) {
      return reading(round < log.line.length ? { round, step: "action", reason: "it has no action" } : null);
    }
    const acted = advance(table, action, entry, round);
    if ("step" in acted) {
      return reading(acted);
    }
    Object.assign(line[index], acted.keys);
    Object.assign(rounds[index], { action: actionOf(acted.keys), dealt: without(acted.table.row, table.row).at(0) });
    table = acted.table;
  }
  return reading(null);
}

/**
 * The state of a log that is known to hold.
 * @param {Log} log
 */
export function stateOf(log) {
  const { state, stop } = follow(log);
  if (stop) {
    throw new InputError(`round ${stop.round}: ${stop.reason ?? `say what was ${stop.step}`}`);
  }
  return /** @type {State} */ (state);
}

/**
 * Enough of a table to tell it from the others of its deal.
 * @param {Table} table
 */
export const tableName = ({ phase, row, hand, draw, lost }) =>
  [phase, row, inOrder(hand), inOrder(draw), inOrder(lost)].join("/");

/**
 * One move of a round. What the entry says turned up counts only where chance decides.
 * @param {Table} table
 * @param {Move} given
 * @param {Partial<Entry>} entry
 * @param {number} round
 * @returns {Advance | Stop}
 */
export function advance(table, given, entry, round) {
  const move = inHandOrder(moveMeant(table, given, entry.slips ?? []), table.hand);
  const certain = tried(table, move);
  if (certain instanceof IllegalMoveError) {
    return { round, step: "discard" in move ? "discard" : "action", reason: certain.message, read: move };
  }
  return certain instanceof InputError ? advanceByChance(table, move, entry, round) : certain;
}

/**
 * A legal move, with the cards that the entry says turned up after it.
 * @param {Table} table
 * @param {Move} move
 * @param {Partial<Entry>} entry
 * @param {number} round
 * @returns {Advance | Stop}
 */
function advanceByChance(table, move, entry, round) {
  const step = "discard" in move ? "drawn" : "dealt";
  const unseen = "discard" in move ? unseenDraw(table, move.discard) : unseenEnemy(table.enemy);
  const entered = entry[step];
  if (!entered) {
    return { round, step, unseen, reason: null, read: move };
  }
  const meant = turnedUpMeant([entered].flat(), unseen, entry.slips ?? []);
  const read = { ...move, [step]: step === "drawn" ? meant.cards : meant.cards[0] };
  const doubted = entry.doubted?.[step] ?? meant.doubted;
  if (doubted) {
    const reason = `${doubted} cannot be ${step} here, since it is now entered earlier`;
    return { round, step, unseen, reason, read: { ...read, doubted: { ...entry.doubted, [step]: doubted } } };
  }
  const told = tried(table, read);
  return told instanceof InputError ? { round, step, unseen, reason: told.message, read } : told;
}

/**
 * Cards leave the hand in its order. Any that are not in it come last, for the rules to refuse.
 * @param {Move} move
 * @param {Cards} hand
 * @returns {Move}
 */
function inHandOrder(move, hand) {
  /** @param {Cards} cards */
  const ordered = (cards) => [...asHeld(cards, hand), ...without(cards, hand)];
  return "discard" in move ? { discard: ordered(move.discard) } : { ...move, cards: ordered(move.cards) };
}

/**
 * @param {Table} table
 * @param {Partial<Entry>} keys
 * @returns {Advance | InputError}
 */
function tried(table, keys) {
  const { discard = [], drawn, dealt } = keys;
  return attempt(() => ({ table: playRound(table, { discard, drawn, action: actionOf(keys), dealt })[1], keys }));
}

/**
 * @param {Cards} among
 * @param {Cards} known
 * @returns {Unseen}
 */
const unseenEnemy = (among, known = []) => ({ count: 1, among, known, isReshuffled: false });

/**
 * @param {Table} table
 * @param {Cards} discarded
 * @returns {Unseen}
 */
function unseenDraw({ hand, draw, discard }, discarded) {
  const wanted = HAND_SIZE - hand.length + discarded.length;
  if (wanted <= draw.length) {
    return { count: wanted, among: inOrder(draw), known: [], isReshuffled: false };
  }
  return { count: wanted - draw.length, among: inOrder([...discard, ...discarded]), known: draw, isReshuffled: true };
}

/**
 * @param {number} number
 * @param {Table} before
 * @param {Cards} discard
 * @param {Table} table
 * @returns {Played}
 */
function roundUpToAction(number, before, discard, table) {
  const fresh = without(table.hand, without(before.hand, discard));
  const fromPile = asHeld(fresh, before.draw);
  const certain = table.reshuffles > before.reshuffles ? fromPile : [];
  return { number, before, table, discard, drawn: [...fromPile, ...without(fresh, fromPile)], certain };
}

/**
 * A real pack's first table. Cards that it does not need, as after a change of the rules, are passed over.
 * @param {Rules} rules
 * @param {Record<ChanceStep, Cards>} setup
 * @returns {GameRecord | Stop}
 */
function opening(rules, { dealt, drawn }) {
  const enemies = without(ENEMIES, dealt);
  const starters = without(startersOf(rules), drawn);
  if (openingRow(dealt, rules).row.length < ROW_SIZE) {
    return { round: 0, step: "dealt", reason: null, unseen: unseenEnemy(enemies, dealt) };
  }
  const hand = asHeld(startersOf(rules), drawn);
  if (rules["opening-hand"] === "yes" && hand.length < HAND_SIZE) {
    const [absent] = without(drawn, hand);
    const unseen = { count: HAND_SIZE, among: startersOf(rules), known: [], isReshuffled: false };
    return { round: 0, step: "drawn", reason: absent ? `these rules have no ${absent} to draw` : null, unseen };
  }
  const recipe = { rules, shuffle: KEYS, seed: null, random: null };
  const start = viewOf(newTable(recipe, [...dealt, ...enemies], [...hand, ...starters]));
  return { start, line: [], stacked: null, name: "" };
}
