// What test_solver.py and test_calls.py ask of the library's solver.

import { setTimeout as sleep } from "node:timers/promises";

const imported = (path) => import(new URL(path, process.argv[2]));
const failureOf = ({ name, message }) => ({ name, message });

export const asked = (lib, [call, game, options]) => lib[call](game, options);

export async function generated(lib, options) {
  const results = [];
  for await (const result of lib.generate(options)) {
    results.push(result);
  }
  return results;
}

/** Every move in words, by modules that only the table's own page imports. */
export async function described(_, game) {
  const [{ currentTable, movesOf, readRecord }, { describeMove }] = await Promise.all(
    ["core.js", "solver/advice/words.js"].map(imported),
  );
  const table = currentTable(readRecord(game));
  return movesOf(table).map((move) => describeMove(table, move));
}

/** How much more often a move wins, in words. */
export async function leadInWords(lib, lead) {
  await lib.check(1);
  return (await imported("solver/advice/reasons.js")).moreGames(lead);
}

/** Plays the first choice of each hint through `Game`, and reviews the game that it made. */
export async function followed(lib, [seed, moves]) {
  let game = lib.deal(seed);
  for (let made = 0; made < moves; made++) {
    game = game.play((await lib.hint(game.view())).choices[0]);
  }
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

/** How a call ends that is stopped while it waits behind a search that goes on. */
export async function stoppedInLine(lib, game) {
  const first = new AbortController();
  const second = new AbortController();
  await lib.check(1);
  const search = lib.solve(game, { timeLimit: 3600, signal: first.signal }).catch(() => "the search ended first");
  const waiting = lib.check(1, { signal: second.signal }).catch((reason) => reason);
  await sleep(50);
  second.abort("not wanted");
  const ending = await Promise.race([waiting, search, sleep(10_000, "still waiting", { ref: false })]);
  first.abort();
  return ending;
}

/** The slip of passing a signal, or its controller, in place of the options. */
export const withBareSignal = (lib, key) => lib.check(1, new AbortController()[key] ?? new AbortController());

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

/** Releases the solver between calls, and during two. It needs node's `--expose-gc`. */
export async function released(lib, game) {
  const made = [];
  WebAssembly.Memory = class extends WebAssembly.Memory {
    constructor(size) {
      made.push(new WeakRef(super(size)));
    }
  };
  async function memoriesKept() {
    await sleep(0);
    globalThis.gc();
    return made.filter((memory) => memory.deref()).length;
  }
  await lib.release();
  await lib.check(1);
  const kept = [await memoriesKept()];
  const calls = Promise.allSettled([lib.solve(game, { timeLimit: 3600 }), lib.check(1)]);
  await sleep(50);
  await lib.release();
  kept.push(await memoriesKept());
  const atOnce = await Promise.allSettled([lib.check(1), lib.release(), lib.check(1)]);
  const endings = [...(await calls), ...atOnce].map(({ reason, value }) => reason?.name ?? value?.verdict ?? "done");
  return { kept, endings };
}

/** `solve` in less memory than the options allow, so that it runs out. */
export async function cramped(_, [game, memory]) {
  const [{ readRecord }, { answer }] = await Promise.all(["core.js", "solver/answer.js"].map(imported));
  return answer({ question: "solve", record: readRecord(game), settings: { memory } }).catch(failureOf);
}

/** What `check` throws, under node or in a page that may start no worker. */
export function failure(lib, where) {
  Object.defineProperty(globalThis, "navigator", { value: { onLine: where !== "offline" } });
  if (where === "page") {
    globalThis.document = {};
    globalThis.Worker = function () {
      throw new DOMException("not from this origin", "SecurityError");
    };
  }
  return lib.check(1).catch(failureOf);
}

/** What the worker of a bundled page answers to `check`. */
export async function fromBundledWorker(_, game) {
  const { readRecord } = await imported("core.js");
  const { WORKER_SCRIPT } = await imported("solver/worker-script.js");
  const modules = { "solver/wasm.js": await imported("solver/wasm.js") };
  const request = { question: "check", record: readRecord(game), settings: { memory: 2 ** 26 } };
  const deliver = (_, listener) => listener({ data: { id: 1, request } });
  const start = new Function("modules", "addEventListener", "postMessage", WORKER_SCRIPT);
  return new Promise((postMessage) => start(modules, deliver, postMessage));
}

export const knownSearches = async () => (await imported("solver/known-searches.js")).KNOWN_SEARCHES;

/** What a call throws on a machine with this fault, and what works while it lasts and after it is mended. */
export async function onFaultyMachine(lib, fault) {
  const sound = WebAssembly;
  const faults = {
    "no WebAssembly": undefined,
    "no SIMD": { validate: () => false },

    "a strict policy": { validate: sound.validate, compile: () => Promise.reject(new EvalError("blocked by CSP")) },
  };
  globalThis.WebAssembly = faults[fault];
  const { name, message } = await lib.check(1).catch((error) => error);
  const moves = lib.deal(1).moves();
  globalThis.WebAssembly = sound;
  return { name, message, moves, mended: (await lib.check(1)).verdict };
}

/** Asks with kernels that are told the rules of `mars` in place of `guide,retreat=no`. */
export async function withWrongRules(lib, call) {
  const { parse } = JSON;
  JSON.parse = (text) => {
    const facts = parse(text);
    facts.rules["guide,retreat=no"].word = facts.rules.mars.word;
    return facts;
  };
  try {
    return await (call[0] === "generate" ? generated(lib, call[2]) : asked(lib, call));
  } catch (error) {
    return failureOf(error);
  } finally {
    JSON.parse = parse;
  }
}

export function withWrongSimd(lib, game) {
  const { compile } = WebAssembly;
  WebAssembly.compile = (bytes) => {
    WebAssembly.compile = compile;
    return compile(withSpoiltSimd(bytes));
  };
  return lib.check(game).catch(failureOf);
}

/** Each `v128.and` becomes `v128.andnot`, which makes the search call winnable games unwinnable. */
function withSpoiltSimd(buffer) {
  const SIMD_PREFIX = 0xfd;
  const AND = 0x4e;
  const AND_NOT = 0x4f;
  const bytes = Buffer.from(buffer.slice(0));
  const code = bytes.subarray(0, bytes.indexOf("facts"));
  code.set(code.map((byte, place) => (byte === AND && code[place - 1] === SIMD_PREFIX ? AND_NOT : byte)));
  return bytes;
}
