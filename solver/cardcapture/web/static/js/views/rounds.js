// The list of rounds: to read, to step through, or to correct.

import { button, byId, classes, fill, html } from "../dom.js";
import { cardsAt, isOpeningRow } from "../state/log.js";
import { signed, spoken, withCards } from "../words.js";
import { heading } from "./advice.js";

const named = (cards) => cards.map(signed).join(" ");

/** A round's discard or action as it was entered, which needs no table to make sense of it. */
export function moveText({ discard, action, target, cards }, step) {
  if (step === "action") return `${action} ${signed(target)} with ${named(cards)}`;
  return discard.length ? `discard ${named(discard)}` : "discard nothing";
}

/** With `onPick(number)` the rounds are buttons. */
export function listRounds(rounds, { current, onPick } = {}) {
  const items = rounds.map(({ round, action, summary, discard, drawn, dealt }) => {
    const steps = Object.entries({ discarded: discard, drew: drawn, dealt: dealt ? [dealt] : [] });
    const details = steps.filter(([, cards]) => cards.length).map(([verb, cards]) => `${verb} ${named(cards)}`);
    const content = [
      html("span", { class: "number" }, round),
      html("span", {}, summary && withCards(summary), html("small", {}, details.join(" · "))),
    ];
    const look = { class: classes("entry", action?.action), "aria-current": round === current && "step" };
    const control = { name: `round ${round}`, repeats: true, tabindex: round === current ? 0 : -1 };
    return html(
      "li",
      {},
      onPick ? button(content, () => onPick(round), { ...look, ...control }) : html("div", look, content),
    );
  });
  show(items);
}

/** A real pack's log, latest first. Each entry up to the `stop` is a button, and those beyond it wait their turn. */
export function listEntries(log, { state, stop }, { current, onEdit, onEditTable }) {
  const item = (round, steps) =>
    html(
      "li",
      { class: "entry", "aria-current": round === current?.round && "step", "data-round": round },
      html("span", { class: "number" }, round || null),
      html("span", { class: "steps" }, steps),
    );
  const rounds = log.line.map((_, index) => {
    const reached = index + 1 === stop?.round ? { before: state.table } : null;
    return item(index + 1, roundSteps(log, index + 1, state?.rounds[index] ?? reached, onEdit));
  });
  const setUp = log.setup ? setUpSteps(log, state, stop, onEdit) : [button("Correct the starting table", onEditTable)];
  show([...rounds.reverse(), ...(setUp.length ? [item(0, setUp)] : [])]);
}

/** `told` is as much of the round as the server could follow. A card that was certain to turn up is no entry. */
function roundSteps(log, round, told, onEdit) {
  const entry = log.line[round - 1];
  const move = (step, text, isReached) =>
    isReached
      ? button(withCards(text), () => onEdit({ round, step }), { name: `${round} ${step}` })
      : html("span", {}, withCards(text));
  const turned = (step, verb, seen, certain = []) => {
    const entered = cardsAt(log, { round, step });
    const editorOf = (card) => seen && entered.includes(card) && !certain.includes(card) && onEdit;
    return cardSteps(verb, seen ?? entered, { round, step }, editorOf);
  };
  const hadChoice = !told || (told.before.phase === "discard" && told.before.hand.length > 0);
  return [
    (hadChoice || entry.discard.length > 0) && move("discard", moveText(entry, "discard"), told),
    turned("drawn", "drew", told?.drawn, told?.certain),
    entry.action && move("action", told?.summary ?? moveText(entry, "action"), told?.table),
    turned("dealt", "dealt", told?.action ? [told.dealt ?? []].flat() : null),
  ];
}

/** Cards that the set-up no longer takes are not shown, but stay in the log in case another correction needs them. */
function setUpSteps(log, state, stop, onEdit) {
  const start = state && (state.rounds[0]?.before ?? state.table);
  const isUsed = (card) => !start || [...start.row, ...start.buried, ...start.hand].includes(card);
  const steps = (step, verb) => cardSteps(verb, log.setup[step].filter(isUsed), { round: 0, step }, () => onEdit);
  return [steps("dealt", "Set-up: dealt"), !(stop && isOpeningRow(stop)) && steps("drawn", "drew")].filter(Boolean);
}

/** `editorOf(card)` is what corrects that card, if anything may. */
function cardSteps(verb, cards, place, editorOf) {
  const chip = (card) => {
    const [edit, text] = [editorOf(card), withCards(signed(card))];
    const attributes = {
      name: `${place.round} ${place.step} ${card}`,
      "aria-label": `${verb} ${spoken(card)}: correct`,
    };
    return edit ? button(text, () => edit({ ...place, card }), attributes) : html("span", {}, text);
  };
  return cards.length > 0 && html("span", { class: "turned" }, verb, cards.map(chip));
}

function show(items) {
  const list = html("ol", {}, items);
  fill(byId("log"), items.length > 0 && [heading("Rounds"), list]);
  const current = list.querySelector("[aria-current]");
  if (current) list.scrollTop = current.offsetTop - list.clientHeight / 2;
}
