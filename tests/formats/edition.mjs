// A small edition of Card Capture, written as a maker might write it. It shares nothing with the package.
// It reads certificates, one a line, clicks each card in the order listed, and prints how many games it won.
//
//   node edition.mjs own|adopted [a deviation from the rules] < certificates.jsonl

import { readFileSync } from "node:fs";

const [recipe, deviation] = process.argv.slice(2);
const RANKS = "A23456789TJQK";
const valueOf = (card) => (card[0] === "A" ? 14 : RANKS.indexOf(card[0]) + 1);
const isJoker = (card) => card[0] === "X";
const isFace = (card) => valueOf(card) > 10;

// Piles are arrays, and cards are drawn from the end.
function ownDealer(state) {
  function random() {
    state = (state + 0x6d2b79f5) | 0;
    let t = Math.imul(state ^ (state >>> 15), state | 1);
    t ^= t + Math.imul(t ^ (t >>> 7), t | 61);
    return ((t ^ (t >>> 14)) >>> 0) / 4294967296;
  }
  return (cards) => {
    for (let i = cards.length - 1; i > 0; i--) {
      const j = Math.floor(random() * (i + 1));
      [cards[i], cards[j]] = [cards[j], cards[i]];
    }
    return cards;
  };
}

const adopted = recipe === "adopted" && (await import("./seeds.mjs"));

function adoptedDealer(seed) {
  let pile = 0;
  return (cards) => adopted.shuffle(cards, seed, pile++).reverse();
}

function need(condition) {
  if (!condition) throw new RangeError("the move is refused");
}

class Edition {
  constructor(seed) {
    this.shuffle = adopted ? adoptedDealer(seed) : ownDealer(seed);
    const pack = [..."SHDC"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
    this.deck = this.shuffle(pack.filter((card) => valueOf(card) > 4));
    this.stock = this.shuffle([...pack.filter((card) => valueOf(card) <= 4), "X1", "X2"]);
    [this.queue, this.hand, this.waste] = [[], [], []];
    const faces = [];
    while (this.queue.length < 4) (isFace(this.deck.at(-1)) ? faces : this.queue).push(this.deck.pop());
    this.deck.unshift(...(deviation === "bury-in-reverse" ? faces : faces.reverse()));
  }

  click(card) {
    need(this.hand.includes(card));
    return this.hand.splice(this.hand.indexOf(card), 1)[0];
  }

  refillStock() {
    if (this.stock.length === 0 && this.waste.length > 0) this.stock = this.shuffle(this.waste.splice(0));
  }

  playRound({ discard, action, target, cards }) {
    for (const card of discard) this.waste.push(this.click(card));
    while (this.hand.length < 4 && this.stock.length + this.waste.length > 0) {
      this.refillStock();
      this.hand.push(this.stock.pop());
      if (deviation === "reshuffle-at-once") this.refillStock();
    }
    const played = cards.map((card) => this.click(card));
    need(this.queue.includes(target));
    if (action === "capture") {
      const suited = played.filter((card) => !isJoker(card));
      need(suited.length > 0 && suited.every((card) => card[1] === target[1]));
      const highest = Math.max(...suited.map(valueOf));
      need(played.reduce((sum, card) => sum + (isJoker(card) ? highest : valueOf(card)), 0) >= valueOf(target));
      this.waste.push(target, ...played);
    } else if (action === "retreat") {
      need(played.length === 1 && target === this.queue[0] && ![target, ...played].some(isFace));
    } else {
      need(action === "sacrifice" && played.length === 2 && !played.some(isFace));
      this.deck.unshift(target);
    }
    this.queue.splice(this.queue.indexOf(target), 1);
    if (this.deck.length > 0) this.queue.push(this.deck.pop());
  }
}

function wins({ seed, line }) {
  const game = new Edition(seed);
  try {
    for (const round of line) game.playRound(round);
  } catch (error) {
    if (error instanceof RangeError) return false;
    throw error;
  }
  return game.queue.length === 0;
}

console.log(
  readFileSync(0, "utf8")
    .trim()
    .split("\n")
    .map((text) => JSON.parse(text))
    .filter(wins).length,
);
