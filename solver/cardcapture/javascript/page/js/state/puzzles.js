// The page's puzzles, and which of them were solved in this browser.

import { unlessRefused } from "./shelf.js";

/** @import { Choice } from "../../../lib/index.js" */
/** @typedef {{ rules: string, row: Cards, hand: Cards, draw: Cards }} Setting */
/** @typedef {Setting & { choices: Choice[], obvious: Move, why: string }} Puzzle */

const PREFIX = "cardcapture.puzzle.";
const ROUNDING = 1e-9;
export const PUZZLE_RULES = "mars";

/**
 * What was solved in this visit, in case the browser stores nothing.
 * @type {Set<string>}
 */
const solvedNow = new Set();

/**
 * A puzzle is known by its cards and not its number, since a later release may have others.
 * @param {Puzzle} puzzle
 */
const keyOf = ({ row, hand, draw }) => PREFIX + [row, hand, draw].map((cards) => cards.join("")).join("-");

/** @returns {Promise<Puzzle[]>} */
export const loadPuzzles = async () => (await fetch(new URL("../../puzzles.json", import.meta.url))).json();

/** @param {Puzzle} puzzle */
export const isSolved = (puzzle) =>
  solvedNow.has(keyOf(puzzle)) || Boolean(unlessRefused(() => localStorage.getItem(keyOf(puzzle))));

/** @param {Puzzle} puzzle */
export function markSolved(puzzle) {
  solvedNow.add(keyOf(puzzle));
  unlessRefused(() => localStorage.setItem(keyOf(puzzle), "solved"));
}

/**
 * Another way to capture the right enemy is right only if it wins as often.
 * @param {Puzzle} puzzle
 * @param {Choice} choice
 */
export const isRight = (puzzle, choice) => choice.chance > puzzle.choices[0].chance - ROUNDING;
