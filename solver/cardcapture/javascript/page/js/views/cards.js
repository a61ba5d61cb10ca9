// Drawing a card, 200 by 280. The suits and figures are in index.html.

import { SUITS, inOrder, isJoker, suitOf } from "../../../lib/core.js";
import { button, classes, html, svg } from "../dom.js";
import { rankLabel, spoken } from "../words.js";

const LEFT = 70;
const MIDDLE = 100;
const RIGHT = 130;
/** @param {number[]} heights */
const sides = (...heights) =>
  heights.flatMap((y) => [
    [LEFT, y],
    [RIGHT, y],
  ]);
/** @param {number[]} heights */
const middle = (...heights) => heights.map((y) => [MIDDLE, y]);
/** @type {Record<string, number[][]>} */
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

/**
 * Jokers are drawn as a suit of their own.
 * @param {Card} card
 */
const emblemOf = (card) => suitOf(card) || "X";

/** @param {Card} card */
export function cardFace(card) {
  const corner = () => [
    !isJoker(card) && svg("text", { x: 27, y: 46, class: card[0] === "T" && "narrow" }, rankLabel(card)),
    pip(card, 27, isJoker(card) ? 30 : 67, 27),
    isJoker(card) &&
      [..."JOKER"].map((letter, index) => svg("text", { x: 27, y: 68 + 21 * index, class: "small" }, letter)),
  ];
  return svg(
    "svg",
    { viewBox: "0 0 200 280", class: `face suit-${emblemOf(card)}`, "aria-hidden": "true" },
    centre(card),
    corner(),
    svg("g", { transform: HALF_TURN }, corner()),
  );
}

/**
 * A small card, for lists. With `onTap` it is a button. A `tag` shows in its corner. One that `isDimmed` cannot be
 * chosen, but may be tapped to learn why.
 * @param {Card} card
 * @param {{ onTap?: (card: Card) => void, tag?: string | false, isPicked?: boolean, isDimmed?: boolean }} look
 */
export function smallCard(card, { onTap, tag, isPicked = false, isDimmed } = {}) {
  const attributes = {
    class: classes(`small-card suit-${emblemOf(card)}`, isDimmed && "dimmed"),
    "aria-label": [spoken(card), tag, isDimmed && "not offered"].filter(Boolean).join(", "),
  };
  const content = [
    isJoker(card) ? "Joker" : rankLabel(card),
    svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, pip(card, 50, 50, 100)),
    tag && html("small", {}, tag),
  ];
  if (!onTap) {
    return html("span", { ...attributes, role: "img" }, content);
  }
  return button(content, () => onTap(card), { ...attributes, name: card, "aria-pressed": String(isPicked) });
}

/**
 * The cards in a line for each suit, sorted, so that no hidden order shows.
 * @param {Cards} cards
 * @param {(card: Card) => Content} draw
 */
export function bySuit(cards, draw) {
  const suits = [...SUITS, "X"].map((suit) => inOrder(cards).filter((card) => emblemOf(card) === suit));
  return suits.map(
    (suit) =>
      suit.length > 0 &&
      html(
        "div",
        { class: "suit-line" },
        suit.map((card) => draw(card)),
      ),
  );
}

/** @param {Card} card */
function centre(card) {
  if (card[0] in PIPS) {
    return PIPS[card[0]].map(([x, y]) => pip(card, x, y, 37, y > 140));
  }
  if (card[0] === "A") {
    return [svg("circle", { cx: 100, cy: 140, r: 62, class: "halo" }), pip(card, 100, 140, 84)];
  }
  const figure = `#figure-${card[0]}`;
  return [
    svg("rect", { x: 49, y: 22, width: 102, height: 236, rx: 6, class: "frame" }),
    svg("use", { href: figure }),
    svg("use", { href: figure, transform: HALF_TURN }),
  ];
}

/**
 * @param {Card} card
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
function pip(card, x, y, size, inverted = false) {
  const transform = `translate(${x} ${y}) rotate(${inverted ? 180 : 0}) scale(${size / 100}) translate(-50 -50)`;
  return svg("use", { href: `#suit-${emblemOf(card)}`, transform });
}
