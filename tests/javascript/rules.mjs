// What the tests of the rules ask of the library.

import { orRefusal } from "./refusal.mjs";

export const dealt = (lib, game) => lib.deal(game);
export const dealtWith = (lib, given) => lib.deal(...given);
export const verified = (lib, certificate) => lib.verify(certificate);
export const played = (lib, [game, move, turnedUp]) => lib.deal(game).play(move, turnedUp);
export const exported = (lib) => Object.keys(lib);

/** For each step, the table before it, and what came of each move that is tried there. */
export async function walked(lib, { start, steps }) {
  let game = lib.deal(start);
  const seen = [];
  for (const { tries, taken } of steps) {
    const { phase, outcome, row, hand } = game;
    const answers = await Promise.all(tries.map((each) => orRefusal(() => game.play(...each))));
    seen.push({ phase, outcome, row, hand, table: game, view: game.view(), moves: game.moves(), answers });
    if (taken) {
      game = game.play(...taken);
    }
  }
  return seen;
}

export function warnings(lib, game) {
  const said = [];
  console.warn = (text) => said.push(text);
  lib.deal(game);
  return said;
}

export function tablesAfterOneRound(lib, start) {
  const following = (game) => game.moves().map((move) => game.play(move));
  const games = following(lib.deal(start)).flatMap(following);
  return new Set(games.map((game) => JSON.stringify(game))).size;
}

/** Whether a game stays as it was, whatever is done to the objects that went in and came out. */
export function isUnchangeable(lib, seed) {
  const input = lib.deal(seed).play({ discard: [] }).toJSON();
  const game = lib.deal(input);
  const state = () => JSON.stringify([game, game.row, game.hand, game.phase, game.moves()]);
  const before = state();
  const lists = [input, game.toJSON(), ...game.moves(), { ...game }].flatMap(Object.values).filter(Array.isArray);
  for (const list of lists) {
    Reflect.set(list, "length", 0);
  }
  Reflect.set(game, "phase", "discard");
  return state() === before;
}
