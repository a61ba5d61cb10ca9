// Python's kernels as WebAssembly, and the facts about them that Python writes into the same file.
// The memory holds the module's constants, then its stack, and then the blocks of memory.js.

import { MachineError, rulesText } from "../../core.js";
import { Block, allocate, reserve, resetMemory } from "./memory.js";
import { breathe } from "./pauses.js";

/** @import { Layout } from "./memory.js" */
/** @typedef {{ layout: Layout, shape: number[] }} ArrayFacts */
/** @typedef {{ fewestStates: number, mostStates: number, arrays: (ArrayFacts & { growth: number[] })[] }} BeamFacts */
/** @typedef {{ word: number, moveOrders: Record<string, number>, thresholds: Record<string, number[]> }} RuleFacts */
/**
 * @typedef {object} Facts See website/library/seam.
 * @property {Record<string, Layout>} layouts
 * @property {Record<string, Record<string, any>>} constants
 * @property {Record<string, ArrayFacts>} dives
 * @property {Record<string, BeamFacts>} beams
 * @property {Record<string, RuleFacts>} rules
 */

const PAGE_BYTES = 2 ** 16;
const STACK_BYTES = 2 ** 18;
const BYTES_CLEARED_AT_ONCE = 2 ** 21;
/** A module of one function, which returns a vector: `(func (result v128) (i8x16.splat (i32.const 0)))`. */
// prettier-ignore
const SIMD_PROBE = Uint8Array.of(
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
);

/** @type {WebAssembly.Module | undefined} */
let module;
/** @type {{ pages: number, memory: WebAssembly.Memory, exports: Record<string, any> } | undefined} */
let running;
/** @type {Map<string, Uint8Array[]>} */
const weights = new Map();
/** Set once the kernels have started. @type {Facts} */
export let facts;

/** Makes the kernels ready for a call, with all their memory free. @param {number} memoryBytes */
export async function startKernels(memoryBytes) {
  if (!module) {
    module = await compiled(new URL("../kernels.wasm", import.meta.url));
    facts = JSON.parse(new TextDecoder().decode(WebAssembly.Module.customSections(module, "facts")[0]));
  }
  const [pages, stackTop] = [Math.floor(memoryBytes / PAGE_BYTES), constantsOf("jit.wasm").CONSTANTS_END + STACK_BYTES];
  if (running?.pages !== pages) {
    const memory = newMemory(pages);
    const stackPointer = new WebAssembly.Global({ value: "i32", mutable: true }, stackTop);
    const { exports } = await WebAssembly.instantiate(module, {
      env: { __linear_memory: memory, __stack_pointer: stackPointer },
    });
    running = { pages, memory, exports };
  }
  resetMemory(running.memory.buffer, stackTop);
}

/** Runs an entry. A list of blocks stands for a tuple. @type {(name: string, ...given: (Block | Block[] | number | boolean)[]) => number} */
export function call(name, ...given) {
  const entry = running?.exports[name];
  const doubles = given.flat().flatMap((each) => (each instanceof Block ? [each.address, ...each.shape] : each));
  if (entry?.length !== doubles.length) throw new TypeError(`no entry ${name} takes ${doubles.length} numbers`);
  return entry(...doubles);
}

/** The constants of a Python module, without their underscores. @param {string} name */
export function constantsOf(name) {
  return new Proxy(facts.constants[name], {
    get(constants, /** @type {string} */ key) {
      if (key in constants) return constants[key];
      throw new TypeError(`${name} has no constant ${key}`);
    },
  });
}

/** @param {Rules} rules */
export const factsOf = (rules) => facts.rules[rulesText(rules)];

/** Zeroed records, or words. @param {string} layout @param {number} count */
export const newBlock = (layout, count = 1) => allocate(facts.layouts[layout], [count]);

/** As `newBlock`, with pauses: clearing many megabytes takes long. @param {string} layout @param {number} count */
export async function newLargeBlock(layout, count) {
  const block = reserve(facts.layouts[layout], [count]);
  for (let first = 0; first < block.bytes.length; first += BYTES_CLEARED_AT_ONCE) {
    block.bytes.fill(0, first, first + BYTES_CLEARED_AT_ONCE);
    await breathe();
  }
  return block;
}

/** @param {Block} block @param {"network" | "move order"} name @param {number} place among the sets of that name */
export function loadWeights(block, name, place = 0) {
  const sets = weights.get(name) ?? WebAssembly.Module.customSections(Object(module), name).map(fromBytePlanes);
  weights.set(name, sets);
  block.bytes.set(sets[place]);
}

/** The file has every even byte first, and then every odd one. @param {ArrayBuffer} section */
function fromBytePlanes(section) {
  const planes = new Uint8Array(section);
  const [bytes, half] = [new Uint8Array(planes.length), planes.length / 2];
  for (let place = 0; place < half; place++) {
    bytes[2 * place] = planes[place];
    bytes[2 * place + 1] = planes[half + place];
  }
  return bytes;
}

/** @param {URL} url */
async function compiled(url) {
  if (!globalThis.WebAssembly?.validate(SIMD_PROBE)) {
    throw new MachineError(
      "this browser cannot run the solver, which needs WebAssembly with SIMD: update it, or play on without advice",
    );
  }
  try {
    return await WebAssembly.compile(await contentOf(url));
  } catch (error) {
    throw new MachineError(`the solver could not be loaded from ${url}: ${Object(error).message}`);
  }
}

/** @param {URL} url @returns {Promise<BufferSource>} */
async function contentOf(url) {
  // Node's `fetch` reads no files. The name is a variable so that bundlers leave it alone.
  const nodeFiles = "node:fs/promises";
  if (url.protocol === "file:")
    return (await import(/* @vite-ignore */ /* webpackIgnore: true */ nodeFiles)).readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

/** The system backs a page only once it is used. @param {number} pages */
function newMemory(pages) {
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: pages });
  } catch {
    throw new MachineError(`this machine cannot spare ${(pages * PAGE_BYTES) / 2 ** 20} MiB: lower the memory option`);
  }
}
