// From a seed or a game object to a record: where the game starts, and the rounds played from there.

import { InputError, nearest, quoted, refusal, requireKnown, within } from "../errors.js";
import { HAND_SIZE, JOKERS, isFace, isStarter, listed, repeated, without } from "../game/cards.js";
import { replay } from "../game/play.js";
import { PRESETS, packOf, parseRules } from "../game/rules.js";
import { newTable, tableAt } from "../game/setup.js";
import { KEYS, parseShuffle } from "../game/shuffle.js";
import { readLine } from "./read-line.js";
import {
  SHARED_KEYS,
  numberJokers,
  readCards,
  readCount,
  readFlag,
  readKeys,
  readNumbers,
  readSeed,
  readWord,
} from "./values.js";

export const RESULT_FORMAT = SHARED_KEYS.result_format;
const PILE_KEYS = SHARED_KEYS.piles;
const NEW_GAME_KEYS = [...SHARED_KEYS.deal, "line", "enemy_order", "draw_order"];
const GAME_KEYS = [...SHARED_KEYS.deal, "reshuffles", "phase", ...PILE_KEYS, "enemy_count", "line"];

/**
 * The keys of anything that stands for a game.
 * @param {any} game
 */
export function keysOf(game) {
  if (game instanceof Promise) {
    throw new InputError("a promise is not a game: await it first");
  }
  if (typeof game === "string" && game.includes("{")) {
    throw new InputError("a text is not a game: JSON.parse it first");
  }
  const isSeed = ["number", "bigint", "string"].includes(typeof game);
  const keys = readKeys(isSeed ? { seed: game } : (game?.toJSON?.() ?? game), "a game: give a seed or a game object");
  const format = read(keys, "format", readCount);
  if (format && format > RESULT_FORMAT) {
    throw new InputError(refusal("newer_format", { format }));
  }
  for (const key of without(Object.keys(keys), SHARED_KEYS.result)) {
    // Later releases may add keys to a result, so there only a likely misspelling is refused.
    if (format === undefined || nearest(key, GAME_KEYS)) {
      requireKnown(key, GAME_KEYS, "key");
    }
  }
  return keys;
}

/**
 * Undefined if the key is left out.
 * @template T
 * @param {Keys} keys
 * @param {string} key
 * @param {(value: unknown) => T} reader
 * @returns {T | undefined}
 */
export const read = (keys, key, reader) => (key in keys ? within(key, () => reader(keys[key])) : undefined);

/**
 * Its line is not judged here.
 * @param {unknown} game
 * @returns {GameRecord}
 */
export function readRecord(game) {
  const keys = keysOf(game);
  const rules = read(keys, "rules", parseRules) ?? PRESETS.mars;
  const shuffle = read(keys, "shuffle", parseShuffle) ?? KEYS;
  const seed = "seed" in keys ? readSeed(keys.seed, shuffle) : null;
  const recipe = { rules, shuffle, seed, random: read(keys, "random", readNumbers) ?? null };
  const piles = readPiles(keys, rules);
  const start = (piles.row ? readTable : readNewGame)(keys, piles, recipe);
  if (keys.name instanceof Object) {
    throw new InputError(`name: ${quoted(keys.name)} is not a text`);
  }
  return {
    start,
    line: readLine(keys.line ?? [], start),
    stacked: piles.row ? null : piles,
    name: String(keys.name ?? ""),
    played: read(keys, "played", readCount) ?? ("verdict" in keys || "format" in keys ? 0 : undefined),
    playedDiscard: read(keys, "played_discard", readFlag),
  };
}

/**
 * What counts as played: all of a game's line, and as much of a result's as its input had.
 * @param {GameRecord} record
 * @returns {Line}
 */
export function playedLine({ start, line, played, playedDiscard }) {
  if (played && played > line.length) {
    throw new InputError(`played is ${played}, but the line has ${line.length} rounds`);
  }
  const rounds = line.slice(0, played);
  const next = playedDiscard && (rounds.length > 0 || start.phase === "discard") && line[rounds.length];
  return next ? [...rounds, { discard: next.discard, drawn: next.drawn }] : rounds;
}

/**
 * The table after the rounds played.
 * @param {GameRecord} record
 */
export const currentTable = (record) => replay(record.start, playedLine(record));

/**
 * The piles that are listed, with their jokers numbered and no card twice.
 * @param {Keys} keys
 * @param {Rules} rules
 */
function readPiles(keys, rules) {
  const given = PILE_KEYS.filter((key) => key in keys && !(key === "lost" && /^(the )?rest$/i.test(String(keys.lost))));
  const typed = given.map((key) => within(key, () => readCards(keys[key])));
  const cards = numberJokers(typed.flat(), JOKERS.slice(0, Number(rules.jokers)));
  const [twice] = repeated(cards);
  const [absent] = without(cards, packOf(rules));
  if (absent) {
    throw new InputError(refusal("not_in_pack", { cards: absent, jokers: rules.jokers }));
  }
  /** @type {Piles} */
  const piles = Object.fromEntries(given.map((key, index) => [key, cards.splice(0, typed[index].length)]));
  for (const key of ["draw", "enemy"]) {
    if (piles[key] && piles[`${key}_order`]) {
      throw new InputError(refusal("pile_and_order", { key }));
    }
  }
  const homes = given.filter((key) => piles[key]?.includes(twice));
  if (twice) {
    throw new InputError(`${twice} is named twice, in ${homes.join(" and in ")}: each card is in one place`);
  }
  return piles;
}

/**
 * @param {Keys} keys
 * @param {Piles} piles
 * @param {Recipe} recipe
 */
function readNewGame(keys, piles, recipe) {
  const misplaced = without(GAME_KEYS, NEW_GAME_KEYS).find((key) => key in keys);
  if (misplaced) {
    throw new InputError(refusal("needs_row", { key: misplaced }));
  }
  const table = newTable(recipe, piles.enemy_order, piles.draw_order);
  if ([0, table.randomUsed].includes(read(keys, "random_used", readCount) ?? 0)) {
    return table;
  }
  throw new InputError(refusal("random_used_needs_row"));
}

/**
 * @param {Keys} keys
 * @param {Piles} piles
 * @param {Recipe} recipe
 */
function readTable(keys, piles, recipe) {
  const { row = [], hand = [], discard = [], buried = [] } = piles;
  const phase = read(keys, "phase", (value) => readWord(value, ["discard", "capture"]));
  const table = tableAt(
    {
      ...recipe,
      row,
      hand,
      discard,
      buried,
      ...placeUnnamedCards(keys, piles, recipe.rules),
      phase: phase ?? (hand.length === HAND_SIZE ? "capture" : "discard"),
      reshuffles: read(keys, "reshuffles", readCount) ?? 0,
      isEnemyKnown: "enemy_order" in piles,
      isDrawKnown: "draw_order" in piles,
    },
    read(keys, "random_used", readCount),
  );
  const found = table.enemy.length + buried.length;
  if ((read(keys, "enemy_count", readCount) ?? found) === found) {
    return table;
  }
  const fix = "count the buried cards too, and list draw if it holds captured cards";
  throw new InputError(refusal("wrong_enemy_count", { stated: keys.enemy_count, found, fix }));
}

/**
 * @param {Keys} keys
 * @param {Piles} piles
 * @param {Rules} rules
 */
function placeUnnamedCards(keys, piles, rules) {
  const { draw = piles.draw_order, enemy = piles.enemy_order, lost = [] } = piles;
  const rest = without(
    packOf(rules),
    Object.values(piles).flatMap((cards) => cards ?? []),
  );
  const starters = rest.filter(isStarter);
  if ("lost" in keys && !piles.lost) {
    const faces = rest.filter(isFace);
    if (faces.length) {
      console.warn(`lost: "rest" takes ${listed(faces)}, so the game is lost. Is a pile left out?`);
    }
    return { draw: draw ?? [], enemy: enemy ?? [], lost: rest };
  }
  if (!draw && !enemy && !("enemy_count" in keys)) {
    throw new InputError("enemy_count is needed when neither the draw pile nor the enemy deck is listed");
  }
  if (!draw) {
    return { draw: enemy ? rest : starters, enemy: enemy ?? without(rest, starters), lost };
  }
  const missing = enemy ? rest : starters;
  if (missing.length === 0) {
    return { draw, enemy: enemy ?? rest, lost };
  }
  throw new InputError(
    `${listed(missing)} missing: put each card in its pile, or give lost: "rest" if all these are lost`,
  );
}
