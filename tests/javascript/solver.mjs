// What test_solver.py and test_calls.py ask of the library's solver.

import { setTimeout as sleep } from "node:timers/promises";

export const asked = (lib, [call, game, options]) => lib[call](game, options);

export async function generated(lib, options) {
  const results = [];
  for await (const result of lib.generate(options)) results.push(result);
  return results;
}

/** Every move in words, by modules that only the table's own page imports. */
export async function described(_, game) {
  const [{ currentTable, movesOf, readRecord }, { describeMove }] = await Promise.all(
    ["core.js", "solver/advice/words.js"].map((path) => import(new URL(path, process.argv[2]))),
  );
  const table = currentTable(readRecord(game));
  return movesOf(table).map((move) => describeMove(table, move));
}

/** Plays the first choice of each hint through `Game`, and reviews the game that it made. */
export async function followed(lib, [seed, moves]) {
  let game = lib.deal(seed);
  for (let made = 0; made < moves; made++) game = game.play((await lib.hint(game.view())).choices[0]);
  return { table: game, check: await lib.check(game), review: await lib.review(game) };
}

/** The calls are all made at once. */
export const together = (lib, calls) => Promise.all(calls.map((call) => asked(lib, call)));

/** Stops a call that would run for an hour, and one that waits behind it. Then the solver must be free again. */
export async function stopped(lib, [call, game, options]) {
  const stopper = new AbortController();
  const { signal } = stopper;
  const begin = () =>
    call === "generate" ? generated(lib, { ...options, signal }) : lib[call](game, { ...options, signal });
  await lib.check(1);
  const calls = Promise.allSettled([begin(), begin()]);
  await sleep(50);
  stopper.abort();
  const endings = (await calls).map(({ status, reason }) => reason?.name ?? status);
  return { endings, next: (await lib.check(1)).verdict };
}

export async function progress(lib, [game, options]) {
  const reports = [];
  const result = await lib.solve(game, { ...options, onProgress: (report) => reports.push(report) });
  return { reports, result };
}

/** The size of every WebAssembly memory that the calls make, once they are done. */
export async function memories(lib, calls) {
  const made = [];
  WebAssembly.Memory = class extends WebAssembly.Memory {
    constructor(size) {
      made.push(super(size));
    }
  };
  const results = await together(lib, calls);
  return { results, sizes: made.map(({ buffer }) => buffer.byteLength) };
}

/** What a call throws on a machine with this fault, and what works while it lasts and after it is mended. */
export async function onFaultyMachine(lib, fault) {
  const sound = WebAssembly;
  const faults = {
    "no WebAssembly": undefined,
    "no SIMD": { validate: () => false },
    "a damaged file": { validate: sound.validate, compile: (bytes) => sound.compile(bytes.subarray(0, 999)) },
  };
  globalThis.WebAssembly = faults[fault];
  const { name, message } = await lib.check(1).catch((error) => error);
  const moves = lib.deal(1).moves();
  globalThis.WebAssembly = sound;
  return { name, message, moves, mended: (await lib.check(1)).verdict };
}

/** Asks with kernels that are told of two jokers and every other rule of `mars`, whatever the game's rules. */
export async function withWrongRules(lib, call) {
  const { parse } = JSON;
  JSON.parse = (text) => {
    const facts = parse(text);
    for (const each of Object.values(facts.rules)) each.word = facts.rules.mars.word;
    return facts;
  };
  try {
    return await (call[0] === "generate" ? generated(lib, call[2]) : asked(lib, call));
  } catch ({ name, message }) {
    return { name, message };
  } finally {
    JSON.parse = parse;
  }
}
