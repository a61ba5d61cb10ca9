// The five points on which published versions differ, and the presets that follow them.

import { InputError, quoted, requireKnown } from "../errors.js";
import { PACK, isStarter } from "./cards.js";

/** @type {Record<string, Words>} */
export const OPTIONS = {
  "opening-row": ["no-faces", "replace-once", "as-dealt"],
  "opening-hand": ["no", "yes"],
  joker: ["played", "in-hand", "low-only"],
  jokers: ["2", "1", "0"],
  retreat: ["yes", "last-resort", "no"],
};
const mars = { "opening-row": "no-faces", "opening-hand": "no", joker: "played", jokers: "2", retreat: "yes" };
/** @type {Record<string, Rules>} */
export const PRESETS = {
  mars,
  rulebook: { ...mars, "opening-row": "replace-once", joker: "in-hand" },
  guide: { ...mars, "opening-row": "as-dealt", "opening-hand": "yes", joker: "low-only" },
};

/**
 * A preset with any overrides after commas, such as "mars,joker=in-hand".
 * @param {unknown} text
 * @returns {Rules}
 */
export function parseRules(text) {
  const { word = "mars", options } = splitRecipe(text, "rule");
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
  const fits = Object.keys(PRESETS).find((name) => changes(name).every((each) => /^(jokers|retreat)$/.test(each)));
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
 */
export function splitRecipe(text, what) {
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
    const [option, value, extra] = part.split("=").map((each) => each.trim());
    if (!value || extra) {
      throw new InputError(`${quoted(part)} is not a ${what} option: write it as name=value`);
    }
    options[option] ??= value;
    if (options[option] !== value) {
      throw new InputError(`the ${what} option ${option} is given two values: keep one`);
    }
  }
  return { word, options };
}
