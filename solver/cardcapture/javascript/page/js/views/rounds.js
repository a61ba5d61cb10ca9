// The list of rounds: to read, to step through, or to correct.

import { button, byId, classes, fill, html } from "../dom.js";
import { cardsAt, isOpeningRow } from "../state/log.js";
import { cardLabel, describeMove, labels, spoken, withCards } from "../words.js";
import { heading } from "./panel.js";

/** @typedef {(place: Place) => void} Edit */

/**
 * A round's discard or action as it was entered, which needs no table to make sense of it.
 * @param {Entry} entry
 * @param {Step} step
 */
export function moveText({ discard, action, target = "", cards = [] }, step) {
  if (step === "action") {
    return `${action} ${cardLabel(target)} with ${labels(cards)}`;
  }
  return discard.length ? `discard ${labels(discard)}` : "discard nothing";
}

/**
 * With `onPick` the rounds are buttons.
 * @param {readonly Played[]} rounds
 * @param {number} [current]
 * @param {(round: number) => void} [onPick]
 */
export function listRounds(rounds, current, onPick) {
  const items = rounds.map(({ number, table, action, discard, drawn, dealt }) => {
    const steps = Object.entries({ discarded: discard, drew: drawn, dealt: dealt ? [dealt] : [] });
    const details = steps.filter(([, cards]) => cards.length).map(([verb, cards]) => `${verb} ${labels(cards)}`);
    const content = [
      html("span", { class: "number" }, number),
      html("span", {}, action && withCards(describeMove(table, action)), html("small", {}, details.join(" · "))),
    ];
    const look = { class: classes("entry", action?.action), "aria-current": number === current && "step" };
    const control = { name: `round ${number}`, repeats: true, tabindex: number === current ? 0 : -1 };
    return html(
      "li",
      {},
      onPick ? button(content, () => onPick(number), { ...look, ...control }) : html("div", look, content),
    );
  });
  show(items);
}

/**
 * A real pack's log, latest first. Each entry up to the stop is a button, and those beyond it wait their turn.
 * @param {Log} log
 * @param {Reading} reading
 * @param {{ current?: number, onEdit: Edit, onEditTable: () => void }} edits
 */
export function listEntries(log, reading, { current, onEdit, onEditTable }) {
  /**
   * @param {number} round
   * @param {Content} steps
   */
  const item = (round, steps) =>
    html(
      "li",
      { class: "entry", "aria-current": round === current && "step", "data-round": round },
      html("span", { class: "number" }, round || null),
      html("span", { class: "steps" }, steps),
    );
  const items = log.line.map((_, index) => item(index + 1, roundSteps(log, index + 1, reading, onEdit)));
  const setUp = log.setup ? setUpSteps(log, reading, onEdit) : [button("Correct the starting table", onEditTable)];
  if (setUp.length > 0) {
    items.unshift(item(0, setUp));
  }
  show(items.reverse());
}

/**
 * A card that was certain to turn up is no entry.
 * @param {Log} log
 * @param {number} round
 * @param {Reading} reading
 * @param {Edit} onEdit
 */
function roundSteps(log, round, { state, stop }, onEdit) {
  const entry = log.line[round - 1];
  const played = state?.rounds.at(round - 1);
  const before = played?.before ?? (round === stop?.round ? state?.table : undefined);
  /**
   * @param {Step} step
   * @param {string} text
   * @param {unknown} isReached
   */
  const move = (step, text, isReached) =>
    isReached
      ? button(withCards(text), () => onEdit({ round, step }), { name: `${round} ${step}` })
      : html("span", {}, withCards(text));
  /**
   * @param {Step} step
   * @param {string} verb
   * @param {Cards | undefined} seen
   * @param {Cards} certain
   */
  const turned = (step, verb, seen, certain = []) => {
    const entered = cardsAt(log, { round, step });
    const editable = seen ? entered.filter((card) => !certain.includes(card)) : [];
    return cardSteps(verb, seen ?? entered, { round, step }, editable, onEdit);
  };
  const hadChoice = !before || (before.phase === "discard" && before.hand.length > 0);
  return [
    (hadChoice || entry.discard.length > 0) && move("discard", moveText(entry, "discard"), before),
    turned("drawn", "drew", played?.drawn, played?.certain),
    entry.action &&
      move("action", played?.action ? describeMove(played.table, played.action) : moveText(entry, "action"), played),
    turned("dealt", "dealt", played?.action && [played.dealt ?? []].flat()),
  ];
}

/**
 * Cards that the set-up no longer takes are not shown, but stay in the log in case another correction needs them.
 * @param {Log} log
 * @param {Reading} reading
 * @param {Edit} onEdit
 */
function setUpSteps(log, { state, stop }, onEdit) {
  const used = state && [...state.start.row, ...state.start.buried, ...state.start.hand];
  /**
   * @param {Step} step
   * @param {string} verb
   */
  const steps = (step, verb) => {
    const cards = cardsAt(log, { round: 0, step }).filter((card) => used?.includes(card) ?? true);
    return cardSteps(verb, cards, { round: 0, step }, cards, onEdit);
  };
  const mayBury = state && state.start.rules["opening-row"] !== "as-dealt";
  return [
    steps("dealt", "Set-up: dealt"),
    mayBury && button("Correct the buried faces", () => onEdit({ round: 0, step: "dealt" })),
    !(stop && isOpeningRow(stop)) && steps("drawn", "drew"),
  ].filter(Boolean);
}

/**
 * @param {string} verb
 * @param {Cards} cards
 * @param {Place} place
 * @param {Cards} editable
 * @param {Edit} onEdit
 */
function cardSteps(verb, cards, place, editable, onEdit) {
  const chips = cards.map((card) => {
    const text = withCards(cardLabel(card));
    const attributes = {
      name: `${place.round} ${place.step} ${card}`,
      "aria-label": `${verb} ${spoken(card)}: correct`,
    };
    return editable.includes(card)
      ? button(text, () => onEdit({ ...place, card }), attributes)
      : html("span", {}, text);
  });
  return cards.length > 0 && html("span", { class: "turned" }, verb, chips);
}

/** @param {HTMLElement[]} items */
function show(items) {
  const list = html("ol", {}, items);
  fill(byId("log"), items.length > 0 && [heading("Rounds"), list]);
  const current = list.querySelector("[aria-current]");
  if (current instanceof HTMLElement) {
    list.scrollTop = current.offsetTop - list.clientHeight / 2;
  }
}
