// Drawing a card, 200 by 280. The suits and figures are in index.html.

import { button, html, svg } from "../dom.js";
import { SUIT_NAMES, isJoker, rankOf, spoken, suitOf } from "../words.js";

const [LEFT, MIDDLE, RIGHT] = [70, 100, 130];
const sides = (...heights) =>
  heights.flatMap((y) => [
    [LEFT, y],
    [RIGHT, y],
  ]);
const middle = (...heights) => heights.map((y) => [MIDDLE, y]);
const PIPS = {
  2: middle(62, 218),
  3: middle(62, 140, 218),
  4: sides(62, 218),
  5: [...sides(62, 218), ...middle(140)],
  6: sides(62, 140, 218),
  7: [...sides(62, 140, 218), ...middle(101)],
  8: [...sides(62, 140, 218), ...middle(101, 179)],
  9: [...sides(56, 112, 168, 224), ...middle(140)],
  T: [...sides(56, 112, 168, 224), ...middle(84, 196)],
};
const HALF_TURN = "rotate(180 100 140)";

export function cardFace(card) {
  const corner = () => [
    !isJoker(card) && svg("text", { x: 27, y: 46, class: card[0] === "T" && "narrow" }, rankOf(card)),
    pip(card, 27, isJoker(card) ? 30 : 67, 27),
    isJoker(card) &&
      [..."JOKER"].map((letter, index) => svg("text", { x: 27, y: 68 + 21 * index, class: "small" }, letter)),
  ];
  return svg(
    "svg",
    { viewBox: "0 0 200 280", class: `face suit-${suitOf(card)}`, "aria-hidden": "true" },
    centre(card),
    corner(),
    svg("g", { transform: HALF_TURN }, corner()),
  );
}

/** A small card, for lists. With `onTap` it is a button, and takes a button's attributes. A `tag` shows in its corner. */
export function smallCard(card, { onTap, tag, ...attributes } = {}) {
  const look = {
    class: `small-card suit-${suitOf(card)}`,
    "aria-label": tag ? `${spoken(card)}, ${tag}` : spoken(card),
  };
  const content = [
    isJoker(card) ? "Joker" : rankOf(card),
    svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, pip(card, 50, 50, 100)),
    tag && html("small", {}, tag),
  ];
  if (!onTap) return html("span", { ...look, role: "img" }, content);
  return button(content, () => onTap(card), { ...look, name: card, ...attributes });
}

/** The cards in a line for each suit, each drawn by `draw(card)`. */
export function bySuit(cards, draw) {
  const suits = [...Object.keys(SUIT_NAMES), "X"].map((suit) => cards.filter((card) => suitOf(card) === suit));
  return suits
    .filter((suit) => suit.length)
    .map((suit) =>
      html(
        "div",
        { class: "suit-line" },
        suit.map((card) => draw(card)),
      ),
    );
}

function centre(card) {
  if (card[0] in PIPS) return PIPS[card[0]].map(([x, y]) => pip(card, x, y, 37, y > 140));
  if (card[0] === "A") return [svg("circle", { cx: 100, cy: 140, r: 62, class: "halo" }), pip(card, 100, 140, 84)];
  const figure = `#figure-${card[0]}`;
  return [
    svg("rect", { x: 49, y: 22, width: 102, height: 236, rx: 6, class: "frame" }),
    svg("use", { href: figure }),
    svg("use", { href: figure, transform: HALF_TURN }),
  ];
}

function pip(card, x, y, size, inverted = false) {
  const transform = `translate(${x} ${y}) rotate(${inverted ? 180 : 0}) scale(${size / 100}) translate(-50 -50)`;
  return svg("use", { href: `#suit-${suitOf(card)}`, transform });
}
