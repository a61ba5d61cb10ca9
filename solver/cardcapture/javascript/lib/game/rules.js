// The five points on which published versions differ, and the presets that follow them.

import SHARED from "../../../game/options.json" with { type: "json" };
import { InputError, quoted, refusal, requireKnown } from "../errors.js";
import { PACK, isStarter } from "./cards.js";

/** What the rules have in common with Python's, as data. An option's first value is its default. */
export const SHARED_OPTIONS = SHARED;
/** @type {Record<string, Words>} */
export const OPTIONS = SHARED.rule_options;
const USUAL_RULES = Object.fromEntries(Object.entries(OPTIONS).map(([option, [value]]) => [option, value]));
/** @type {Record<string, Rules>} */
export const PRESETS = Object.fromEntries(
  Object.entries(SHARED.presets).map(([name, changes]) => [name, { ...USUAL_RULES, ...changes }]),
);

/**
 * A preset with any overrides after commas, such as "mars,joker=in-hand".
 * @param {unknown} text
 * @returns {Rules}
 */
export function parseRules(text) {
  const { word = "mars", options } = splitRecipe(text, "rule option", "joker=in-hand");
  for (const [option, value] of Object.entries(options)) {
    requireKnown(value, OPTIONS[requireKnown(option, Object.keys(OPTIONS), "rule option")], `value of ${option}`);
  }
  return { ...PRESETS[requireKnown(word, Object.keys(PRESETS), "rule set")], ...options };
}

/**
 * It names the preset that differs only in `jokers` or `retreat`, or else mars.
 * @param {Rules} rules
 */
export function rulesText(rules) {
  /** @param {string} preset */
  const changes = (preset) => Object.keys(OPTIONS).filter((option) => rules[option] !== PRESETS[preset][option]);
  const fits = Object.keys(PRESETS).find((name) => changes(name).every((each) => SHARED.house_options.includes(each)));
  const preset = fits ?? "mars";
  return [preset, ...changes(preset).map((option) => `${option}=${rules[option]}`)].join();
}

/** @param {Rules} rules */
export const packOf = (rules) => PACK.slice(0, 52 + Number(rules.jokers));
/** @param {Rules} rules */
export const startersOf = (rules) => packOf(rules).filter(isStarter);

/**
 * The text of a rule set or a shuffle: a word, then options after commas.
 * @param {unknown} text
 * @param {string} what
 * @param {string} example
 */
export function splitRecipe(text, what, example) {
  const parts =
    typeof text === "string" &&
    text
      .toLowerCase()
      .replaceAll("_", "-")
      .match(/[^,;\s][^,;]*/g);
  if (!parts) {
    throw new InputError(`${quoted(text)} names nothing: give a text, such as 'mars' or 'turn-over'`);
  }
  const word = parts[0].includes("=") ? undefined : parts.shift()?.trim();
  /** @type {Record<string, string>} */
  const options = Object.create(null);
  for (const part of parts) {
    const [option, value, ...extra] = part.split("=").map((each) => each.trim());
    if (!value || extra.length) {
      throw new InputError(refusal("not_an_option", { part: quoted(part.trim()), what, example }));
    }
    options[option] ??= value;
    if (options[option] !== value) {
      throw new InputError(refusal("option_twice", { what, option }));
    }
  }
  return { word, options };
}
