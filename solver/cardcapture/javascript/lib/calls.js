// The calls that need the solver: their options are checked here, and a page hands the work to a worker.

import {
  InputError,
  KEYS,
  PRESETS,
  maxSeed,
  newTable,
  parseRules,
  parseShuffle,
  quoted,
  read,
  readKeys,
  readSeed,
  requireKnown,
  unloaded,
} from "./core.js";

/** @import { Request, Settings } from "./solver/answer.js" */

const MIB = 2 ** 20;
const DEFAULT_MEMORY = 64 * MIB;
const DEFAULT_COUNT = 10;
const LIMITS = ["nodeLimit", "memory", "signal"];
const PARTS_OF_A_GAME = ["seed", "rules", "shuffle"];
/** The options of each call. */
const OPTIONS = {
  check: ["timeLimit", ...LIMITS, "hidden", "samples", "grade", "onProgress"],
  solve: ["timeLimit", ...LIMITS, "grade", "onProgress"],
  hint: ["timeLimit", ...LIMITS, "peek", "move"],
  review: ["timeLimit", ...LIMITS],
  generate: ["count", "start", "until", "rules", "shuffle", "fair", "difficulty", "perfect", "grade", ...LIMITS],
};

/** @type {[(value: any) => boolean, string]} */
const FLAG = [(value) => typeof value === "boolean", "true or false"];
/** @type {[(value: any) => boolean, string]} */
const COUNT = [(value) => Number.isInteger(value) && value >= 1, "a whole number of at least 1"];
/**
 * A test of an option's value, and what it asks for.
 * @type {Record<string, typeof FLAG>}
 */
const REQUIREMENTS = {
  hidden: FLAG,
  grade: FLAG,
  peek: FLAG,
  fair: FLAG,
  perfect: FLAG,
  samples: COUNT,
  count: [(value) => value === Infinity || COUNT[0](value), COUNT[1]],
  nodeLimit: COUNT,
  timeLimit: [(value) => typeof value === "number" && value > 0, "a number of seconds above 0"],
  memory: [
    (value) => COUNT[0](value) && value >= 8 * MIB && value <= 2048 * MIB,
    "a number of bytes, from 8 MiB to 2 GiB",
  ],
  signal: [
    (value) => typeof value.throwIfAborted === "function",
    "an AbortSignal, such as an AbortController's signal",
  ],
  onProgress: [(value) => typeof value === "function", "a function"],
  move: [(value) => ["string", "object"].includes(typeof value), "a move, or its text"],
  difficulty: [(value) => ["easy", "medium", "hard"].includes(value), "easy, medium or hard"],
};

/**
 * The command's JSON.
 * @param {"check" | "solve" | "hint" | "review"} question
 * @param {GameRecord} record
 * @param {unknown} [options]
 * @returns {Promise<any>}
 */
export async function askAbout(question, record, options) {
  const { signal, onProgress, ...settings } = readOptions(question, options);
  return ask({ question, record, settings }, signal, onProgress);
}

/**
 * Each few results are a call of their own, so other calls are answered between them.
 * @param {unknown} options
 */
export async function* generate(options) {
  const { signal, ...settings } = readOptions("generate", options);
  const rules = read(settings, "rules", parseRules) ?? PRESETS.mars;
  const shuffle = read(settings, "shuffle", parseShuffle) ?? KEYS;
  const start = read(settings, "start", (value) => readSeed(value, shuffle)) ?? 0;
  const until = read(settings, "until", (value) => readSeed(value, shuffle));
  const { count = until === undefined ? DEFAULT_COUNT : Infinity } = settings;
  const last = until ?? maxSeed(shuffle);
  newTable({ rules, shuffle, seed: start, random: null }); // a shuffle that cannot deal this seed says why
  if (last < start) {
    throw new InputError(`the last seed to try, ${last}, comes before the first, ${start}`);
  }
  let first = start;
  let kept = 0;
  while (kept < count) {
    const seeds = { rules, shuffle, first, last, wanted: count - kept };
    const results = await ask({ question: "generate", seeds, settings }, signal);
    if (results.length === 0 && until !== undefined) {
      return;
    }
    if (results.length === 0) {
      throw new InputError(
        `the seeds end at ${last}, and ${kept ? `only ${kept}` : "none"} of those tried passed: start lower`,
      );
    }
    first = results.at(-1).seed + 1;
    kept += results.length;
    for (const result of results) {
      signal?.throwIfAborted();
      yield result;
    }
  }
}

/**
 * @param {keyof typeof OPTIONS} question
 * @param {unknown} options
 * @returns {Settings & Keys & { signal?: AbortSignal, onProgress?: (result: any) => void }}
 */
function readOptions(question, options) {
  // These have no keys of their own, so they would pass for no options, and the search could not be stopped.
  if (options instanceof AbortSignal || options instanceof AbortController) {
    throw new InputError("a signal goes among the options, as in { signal: controller.signal }");
  }
  const given = readKeys(options ?? {}, "a set of options: give an object, such as { timeLimit: 0.5 }");
  for (const [name, value] of Object.entries(given)) {
    if (question !== "generate" && PARTS_OF_A_GAME.includes(name)) {
      throw new InputError(
        `${name} is part of the game: put it there, as in ${question}({ seed: 42, rules: "guide" })`,
      );
    }
    const [isMet, wanted] = REQUIREMENTS[requireKnown(name, OPTIONS[question], `option of ${question}`)] ?? [];
    if (isMet && !isMet(value)) {
      throw new InputError(`${name} must be ${wanted}, not ${quoted(value)}`);
    }
  }
  return { memory: DEFAULT_MEMORY, ...given };
}

/**
 * Each call that is under way, or waits for its turn.
 * @type {Set<AbortController>}
 */
const stoppers = new Set();
/** @type {ReturnType<typeof loadSolver> | undefined} */
let solver;

export async function release() {
  for (const stopper of stoppers) {
    stopper.abort(new DOMException("the solver was released", "AbortError"));
  }
  await solver?.then(
    (loaded) => loaded.release(),
    () => {},
  );
}

/**
 * A signal rejects the call at once, even one that is still waiting for its turn. The search then stops by itself.
 * @param {Request} request
 * @param {AbortSignal} [signal]
 * @param {(result: any) => void} [onProgress]
 * @returns {Promise<any>}
 */
async function ask(request, signal, onProgress) {
  signal?.throwIfAborted();
  const stopper = new AbortController();
  const stop = () => stopper.abort(signal?.reason);
  signal?.addEventListener("abort", stop);
  stoppers.add(stopper);
  solver ??= loadSolver();
  const answered = solver.then(({ answer }) => {
    stopper.signal.throwIfAborted();
    return answer(request, stopper.signal, onProgress);
  });
  try {
    return await new Promise((resolve, reject) => {
      stopper.signal.addEventListener("abort", () => reject(stopper.signal.reason));
      answered.then(resolve, reject);
    });
  } finally {
    signal?.removeEventListener("abort", stop);
    stoppers.delete(stopper);
  }
}

/** Node and workers search on their own thread, and pause often to let other work through. */
function loadSolver() {
  const isPage = "document" in globalThis && "Worker" in globalThis;
  return (isPage ? import("./solver/ask-worker.js") : import("./solver/answer.js")).catch((error) => {
    solver = undefined;
    throw unloaded(error);
  });
}
