// The rule options and shuffles in words: their controls, and their place in "How to play".

import { OPTIONS, PRESETS, parseRules } from "../../../lib/core.js";
import { byId, dialogById, fieldById, fill, html } from "../dom.js";

/** @type {Record<string, string>} */
const SOURCES = {
  mars: "Follows the browser edition, Monsters from Mars.",
  rulebook: "Follows the designer's rulebook.",
  guide: "Follows El Ray's introduction to the game.",
};

/** In the order shown. */
const TITLES = {
  "opening-row": "Opening row",
  "opening-hand": "Opening hand",
  jokers: "Jokers",
  joker: "A joker copies",
  retreat: "Retreats",
};

/**
 * For each value of each option, a label and a sentence.
 * @type {Record<string, Record<string, string[]>>}
 */
const WORDS = {
  "opening-row": {
    "no-faces": ["No faces", "Each face dealt at set-up is buried, until four other cards lie in the row."],
    "replace-once": ["Faces replaced once", "Faces among the first four are buried, and their replacements stay."],
    "as-dealt": ["As dealt", "The first four enemies are the row, faces or not."],
  },
  "opening-hand": {
    no: ["None", "You start with an empty hand, so round 1 has nothing to discard."],
    yes: ["Four cards", "You draw four cards at set-up, and may discard them in round 1."],
  },
  jokers: {
    2: ["Two", "Both jokers start in your deck."],
    1: ["One", "One joker starts in your deck."],
    0: ["None", "The pack has 52 cards and no joker, so some deals cannot be won."],
  },
  joker: {
    played: ["A card played", "A joker copies the highest card of the enemy's suit that you play with it."],
    "in-hand": ["A card in hand", "A joker copies your hand's highest card of the enemy's suit, played or not."],
    "low-only": ["A 2, 3 or 4", "A joker copies the highest 2, 3 or 4 of the enemy's suit that you play with it."],
  },
  retreat: {
    yes: ["Allowed", "You may retreat even when you could capture."],
    "last-resort": ["As a last resort", "You may retreat only when your hand can capture nothing."],
    no: ["Never", "There are no retreats, so every enemy must be captured."],
  },
};

/**
 * `example` shows the options that a shuffle takes, if it takes any.
 * @type {Record<string, { meaning: string, example?: string }>}
 */
export const SHUFFLES = {
  keys: { meaning: "The usual shuffle: the seed fixes the deal and every reshuffle." },
  "turn-over": {
    meaning: "No reshuffles: the discard pile is turned over, so the first card discarded is the first drawn.",
    example: "such as captured=first",
  },
  mulberry32: {
    meaning: "The shuffle of some browser editions, for playing their seeds.",
    example: "such as ace=low,top=last",
  },
};

/**
 * `onChange` is given the text of the rules that the player asks for.
 * @param {string} rules
 * @param {(rules: string) => void} onChange
 */
export function drawRules(rules, onChange) {
  const options = parseRules(rules);
  const [preset] = rules.split(",");
  /** @param {Rules} changed */
  const textWith = (changed) =>
    Object.entries({ ...options, ...changed })
      .map((pair) => pair.join("="))
      .join(",");
  const presets = Object.keys(PRESETS).map((name) => [name, name]);
  if (rules !== preset) {
    presets.push([rules, `${preset}, changed`]);
  }
  const meaning = rules === preset ? SOURCES[preset] : `The ${preset} rules, with the changes below.`;
  fill(
    byId("rules"),
    control("preset", "Preset", presets, rules, meaning, onChange),
    Object.entries(TITLES).map(([option, title]) => {
      const words = WORDS[option];
      const chosen = options[option];
      const choices = OPTIONS[option].map((value) => [value, words[value][0]]);
      return control(option, title, choices, chosen, words[chosen][1], (value) =>
        onChange(textWith({ [option]: value })),
      );
    }),
  );
}

/** @param {string} rules */
export function showManual(rules) {
  const options = parseRules(rules);
  for (const [option, value] of Object.entries(options)) {
    fill(byId(`manual-${option}`), !(option === "joker" && options.jokers === "0") && WORDS[option][value][1]);
  }
  fill(byId("manual-rules"), rules.replaceAll(",", ", "));
  dialogById("manual").showModal();
}

/**
 * @param {string} name
 * @param {string} title
 * @param {string[][]} choices
 * @param {string} chosen
 * @param {string} meaning
 * @param {(value: string) => void} onChange
 * @returns {Content}
 */
function control(name, title, choices, chosen, meaning, onChange) {
  const id = `rule-${name}`;
  const options = choices.map(([value, label]) => html("option", { value, selected: value === chosen }, label));
  const onchange = () => onChange(fieldById(id).value);
  return html(
    "div",
    { class: "option" },
    html("label", { for: id }, title),
    html("select", { id, "data-name": name, "aria-describedby": `meaning-${name}`, onchange }, options),
    html("p", { id: `meaning-${name}`, class: "faint" }, meaning),
  );
}
