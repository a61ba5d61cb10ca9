// Shuffles and their seeds. A seed deals the same cards for ever, so nothing here may change its results.

import { InputError, quoted, refusal, requireKnown } from "../errors.js";
import { ENEMIES, SUITS, isJoker, numberOf, sortedBy, suitOf, valueOf } from "./cards.js";
import { SHARED_OPTIONS, splitRecipe, startersOf } from "./rules.js";

export const ENEMY_PILE = 0;
/** The n-th reshuffle is this pile plus n. */
export const STARTER_PILE = 1;
const GAMMA = 0x9e3779b97f4a7c15n;

/** The options that each generator takes. */
const GENERATORS = /** @type {Record<string, (keyof Shuffle)[]>} */ (SHARED_OPTIONS.generators);
/** @type {Record<string, Words>} */
const CHOICES = SHARED_OPTIONS.shuffle_options;
/** @type {Shuffle} */
export const KEYS = {
  generator: "keys",
  captured: CHOICES.captured[0],
  top: CHOICES.top[0],
  first: CHOICES.first[0],
  suits: SHARED_OPTIONS.usual_suits,
  ace: CHOICES.ace[0],
  reseed: null,
};

/**
 * A generator with any options after commas, such as "mulberry32,ace=low".
 * @param {unknown} text
 * @returns {Shuffle}
 */
export function parseShuffle(text) {
  const { word = "", options } = splitRecipe(text, "shuffle option", "captured=first");
  const generator = requireKnown(word, Object.keys(GENERATORS), "shuffle");
  for (const [option, value] of Object.entries(options)) {
    const known = requireKnown(option, GENERATORS.mulberry32, "shuffle option");
    const takers = Object.keys(GENERATORS).filter((name) => GENERATORS[name].includes(known));
    if (!takers.includes(generator)) {
      throw new InputError(refusal("option_of_another", { generator, option, takers: takers.join(" and ") }));
    }
    if (option in CHOICES) {
      requireKnown(value, CHOICES[option], `value of ${option}`);
    }
  }
  const suits = options.suits?.toUpperCase() ?? KEYS.suits;
  if ([...suits].sort().join("") !== SUITS) {
    throw new InputError(refusal("bad_suits", { suits: quoted(suits) }));
  }
  const [, minus, digits] = options.reseed?.match(/^(?:(-)|\+)?(\d+|0x[\da-f]+)$/) ?? [];
  if (!digits && (options.reseed ?? "none") !== "none") {
    throw new InputError(refusal("bad_reseed", { reseed: quoted(options.reseed) }));
  }
  const reseed = digits ? Number(BigInt.asUintN(32, minus ? -BigInt(digits) : BigInt(digits))) : null;
  return { ...KEYS, ...options, generator, suits, reseed };
}

/** @param {Shuffle} shuffle */
export function shuffleText(shuffle) {
  const { generator, reseed } = shuffle;
  const shown = { ...shuffle, reseed: reseed && reseed > 0xffff ? `0x${reseed.toString(16)}` : reseed };
  const changes = GENERATORS[generator].filter((option) => shuffle[option] !== KEYS[option]);
  return [generator, ...changes.map((option) => `${option}=${shown[option]}`)].join();
}

/**
 * Whether a reshuffle depends on the order of the discard pile.
 * @param {Shuffle} shuffle
 */
export const keepsOrder = (shuffle) => shuffle.generator !== "keys";
/**
 * Whether each reshuffle takes its numbers from where the last one stopped.
 * @param {Shuffle} shuffle
 */
export const hasOneStream = ({ generator, reseed }) =>
  generator === "listed" || (generator === "mulberry32" && reseed === null);
/** @param {Shuffle} shuffle */
export const maxSeed = (shuffle) => (shuffle.generator === "mulberry32" ? 2 ** 32 : 2 ** 53) - 1;

/**
 * SplitMix64's finaliser.
 * @param {bigint} z
 */
function mix(z) {
  z = BigInt.asUintN(64, z);
  z = BigInt.asUintN(64, (z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return z ^ (z >> 31n);
}

/**
 * The `keys` shuffle: the cards top first.
 * @param {Cards} cards
 * @param {number} seed
 * @param {number} pile
 */
export function shuffled(cards, seed, pile) {
  const base = mix(BigInt(seed) + GAMMA) + GAMMA * (64n * BigInt(pile) + 1n);
  const keys = cards.map((card) => mix(base + GAMMA * BigInt(numberOf(card))));
  return sortedBy(cards, keys);
}

/**
 * The generator's numbers, after the first `used`.
 * @param {number} seed
 * @param {number} used
 */
function mulberry32(seed, used) {
  return () => {
    used += 1;
    const a = (seed + Math.imul(0x6d2b79f5, used)) | 0;
    let t = Math.imul(a ^ (a >>> 15), a | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 2 ** 32;
  };
}

/**
 * The cards top first.
 * @param {Cards} cards
 * @param {() => number} next
 * @param {Shuffle} shuffle
 */
function fisherYates(cards, next, shuffle) {
  const pile = [...cards];
  for (let last = pile.length - 1; last > 0; last--) {
    const other = Math.floor(next() * (last + 1));
    const card = pile[last];
    pile[last] = pile[other];
    pile[other] = card;
  }
  return shuffle.top === "first" ? pile : pile.reverse();
}

/**
 * Suit by suit, each rising, with the jokers last.
 * @param {Cards} cards
 * @param {Shuffle} shuffle
 */
export function unshuffled(cards, { suits, ace }) {
  /** @param {Card} card */
  const place = (card) =>
    isJoker(card) ? 99 : 20 * suits.indexOf(suitOf(card)) + (card[0] === "A" && ace === "low" ? 1 : valueOf(card));
  return [...cards].sort((one, other) => place(one) - place(other));
}

/**
 * The two piles before set-up, top first.
 * @param {number} seed
 * @param {Rules} rules
 * @param {Shuffle} shuffle
 */
export function openingPiles(seed, rules, shuffle) {
  const starters = startersOf(rules);
  if (shuffle.generator !== "mulberry32") {
    return [shuffled(ENEMIES, seed, ENEMY_PILE), shuffled(starters, seed, STARTER_PILE)];
  }
  const used = shuffle.first === "enemies" ? [0, ENEMIES.length - 1] : [starters.length - 1, 0];
  return [ENEMIES, starters].map((pile, n) =>
    fisherYates(unshuffled(pile, shuffle), mulberry32(seed, used[n]), shuffle),
  );
}

/**
 * The table once its discard pile has become the draw pile.
 * @param {Table} table
 * @returns {Table}
 */
export function reshuffled(table) {
  const { shuffle, discard } = table;
  const reshuffles = table.reshuffles + 1;
  const draw = newDrawPile(table, reshuffles);
  const randomUsed = hasOneStream(shuffle) ? table.randomUsed + discard.length - 1 : 0;
  return { ...table, draw: draw ?? discard, isDrawKnown: draw !== null, discard: [], reshuffles, randomUsed };
}

/**
 * What the `nth` reshuffle makes, top first, or null if chance decides.
 * @param {Table} table
 * @param {number} nth
 */
function newDrawPile({ shuffle, seed, random, randomUsed, discard }, nth) {
  if (shuffle.generator === "turn-over") {
    return discard;
  }
  if (random) {
    return fisherYates(discard, () => random[randomUsed++], shuffle);
  }
  if (seed === null) {
    return null;
  }
  if (shuffle.generator === "keys") {
    return shuffled(discard, seed, STARTER_PILE + nth);
  }
  return fisherYates(discard, mulberry32(seed + Math.imul(nth, shuffle.reseed ?? 0), randomUsed), shuffle);
}
