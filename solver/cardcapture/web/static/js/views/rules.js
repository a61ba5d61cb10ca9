// The rule options and shuffles in words: their controls, and their place in "How to play".

import { byId, fill, html } from "../dom.js";

const PRESETS = {
  mars: "Follows the browser edition, Monsters from Mars.",
  rulebook: "Follows the designer's rulebook.",
  guide: "Follows El Ray's introduction to the game.",
};

/** For each option its title, and for each of its values a label and a sentence. */
const OPTIONS = {
  "opening-row": {
    title: "Opening row",
    "no-faces": ["No faces", "Each face dealt at set-up is buried, until four other cards lie in the row."],
    "replace-once": ["Faces replaced once", "Faces among the first four are buried, and their replacements stay."],
    "as-dealt": ["As dealt", "The first four enemies are the row, faces or not."],
  },
  "opening-hand": {
    title: "Opening hand",
    no: ["None", "You start with an empty hand, so round 1 has nothing to discard."],
    yes: ["Four cards", "You draw four cards at set-up, and may discard them in round 1."],
  },
  jokers: {
    title: "Jokers",
    2: ["Two", "Both jokers start in your deck."],
    1: ["One", "One joker starts in your deck."],
    0: ["None", "The pack has 52 cards and no joker, so some deals cannot be won."],
  },
  joker: {
    title: "A joker copies",
    played: ["A card played", "A joker copies the highest card of the enemy's suit that you play with it."],
    "in-hand": ["A card in hand", "A joker copies your hand's highest card of the enemy's suit, played or not."],
    "low-only": ["A 2, 3 or 4", "A joker copies the highest 2, 3 or 4 of the enemy's suit that you play with it."],
  },
  retreat: {
    title: "Retreats",
    yes: ["Allowed", "You may retreat even when you could capture."],
    "last-resort": ["As a last resort", "You may retreat only when your hand can capture nothing."],
    no: ["Never", "There are no retreats, so every enemy must be captured."],
  },
};

/** `example` shows the options that a shuffle takes, if it takes any. */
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

/** Rules as the server writes them: a preset, then its overrides. */
function optionsOf(about, rules) {
  const [preset, ...overrides] = rules.split(",");
  return { ...about.preset_options[preset], ...Object.fromEntries(overrides.map((part) => part.split("="))) };
}

/** `onChange(rules)` is given the text of the rules that the player asks for. */
export function drawRules(about, rules, onChange) {
  const options = optionsOf(about, rules);
  const [preset] = rules.split(",");
  const textWith = (changed) =>
    Object.entries({ ...options, ...changed })
      .map((pair) => pair.join("="))
      .join(",");
  const presets = [
    ...about.presets.map((name) => [name, name]),
    ...(rules === preset ? [] : [[rules, `${preset}, changed`]]),
  ];
  const meaning = rules === preset ? PRESETS[preset] : `The ${preset} rules, with the changes below.`;
  fill(
    byId("rules"),
    control("preset", "Preset", presets, rules, meaning, onChange),
    Object.entries(OPTIONS).map(([option, { title, ...words }]) => {
      const choices = about.options[option].map((value) => [value, words[value][0]]);
      const change = (value) => onChange(textWith({ [option]: value }));
      return control(option, title, choices, options[option], words[options[option]][1], change);
    }),
  );
}

export function showManual(about, rules) {
  const options = optionsOf(about, rules);
  for (const element of byId("manual").querySelectorAll("[data-option]")) {
    const { option } = element.dataset;
    fill(element, option === "joker" && options.jokers === "0" ? null : OPTIONS[option][options[option]][1]);
  }
  fill(byId("manual-rules"), rules.replaceAll(",", ", "));
  byId("manual").showModal();
}

function control(name, title, choices, chosen, meaning, onChange) {
  const options = choices.map(([value, label]) => html("option", { value, selected: value === chosen }, label));
  const attributes = { id: `rule-${name}`, "data-name": name, "aria-describedby": `meaning-${name}` };
  return html(
    "div",
    { class: "option" },
    html("label", { for: attributes.id }, title),
    html("select", { ...attributes, onchange: ({ target }) => onChange(target.value) }, options),
    html("p", { id: `meaning-${name}`, class: "faint" }, meaning),
  );
}
