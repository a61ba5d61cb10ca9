// Python's kernels as WebAssembly, and the facts about them that Python writes into the same file.
// The memory holds the module's constants, then its stack, and then the blocks of memory.js.

import { MachineError, rulesText } from "../../core.js";
import { compiled } from "./loading.js";
import { Block, allocate, reserve, resetMemory } from "./memory.js";
import { breathe } from "./pauses.js";

/** @import { Layout } from "./memory.js" */
/** @typedef {{ layout: Layout, shape: number[] }} ArrayFacts */
/** @typedef {{ fewestStates: number, mostStates: number, arrays: (ArrayFacts & { growth: number[] })[] }} BeamFacts */
/** @typedef {{ word: number, moveOrders: Record<string, number>, thresholds: Record<string, number[]> }} RuleFacts */
/**
 * See website/library/seam.
 * @typedef {object} Facts
 * @property {Record<string, Layout>} layouts
 * @property {Record<string, Record<string, any>>} constants
 * @property {Record<string, ArrayFacts>} dives
 * @property {Record<string, BeamFacts>} beams
 * @property {Record<string, RuleFacts>} rules
 */

const PAGE_BYTES = 2 ** 16;
const STACK_BYTES = 2 ** 18;
const BYTES_CLEARED_AT_ONCE = 2 ** 21;

/** @type {WebAssembly.Module | undefined} */
let module;
/** @type {{ pages: number, memory: WebAssembly.Memory, exports: Record<string, any> } | undefined} */
let running;
/** @type {Map<string, Uint8Array[]>} */
const weights = new Map();
/** Filled once the kernels have started. */
export const facts = /** @type {Facts} */ ({});

/**
 * Makes the kernels ready for a call, with all their memory free.
 * @param {string} wasm see wasm.js
 * @param {number} memoryBytes
 */
export async function startKernels(wasm, memoryBytes) {
  if (!module) {
    module = await compiled(wasm);
    const [section] = WebAssembly.Module.customSections(module, "facts");
    Object.assign(facts, JSON.parse(new TextDecoder().decode(section)));
  }
  const pages = Math.floor(memoryBytes / PAGE_BYTES);
  const stackTop = constantsOf("jit.wasm").CONSTANTS_END + STACK_BYTES;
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

/** Lets go of the memory, the compiled code and the weights. */
export function stopKernels() {
  module = undefined;
  running = undefined;
  weights.clear();
  resetMemory(new ArrayBuffer(0), 0);
}

/**
 * Runs an entry. A list of blocks stands for a tuple.
 * @param {string} name
 * @param {...(Block | Block[] | number | boolean)} given
 * @returns {number}
 */
export function call(name, ...given) {
  const entry = running?.exports[name];
  const doubles = given.flat().flatMap((each) => (each instanceof Block ? [each.address, ...each.shape] : each));
  if (entry?.length !== doubles.length) {
    throw new TypeError(`no entry ${name} takes ${doubles.length} numbers`);
  }
  return entry(...doubles);
}

/**
 * The constants of a Python module, without their underscores.
 * @param {string} name
 */
export function constantsOf(name) {
  return new Proxy(facts.constants[name], {
    get(constants, /** @type {string} */ key) {
      if (key in constants) {
        return constants[key];
      }
      throw new TypeError(`${name} has no constant ${key}`);
    },
  });
}

/** @param {Rules} rules */
export const factsOf = (rules) => facts.rules[rulesText(rules)];

/**
 * Zeroed records, or words.
 * @param {string} layout
 * @param {number} count
 */
export const newBlock = (layout, count = 1) => allocate(facts.layouts[layout], [count]);

/**
 * As `newBlock`, with pauses: clearing many megabytes takes long.
 * @param {string} layout
 * @param {number} count
 */
export async function newLargeBlock(layout, count) {
  const block = reserve(facts.layouts[layout], [count]);
  for (let first = 0; first < block.bytes.length; first += BYTES_CLEARED_AT_ONCE) {
    block.bytes.fill(0, first, first + BYTES_CLEARED_AT_ONCE);
    await breathe();
  }
  return block;
}

/**
 * @param {Block} block
 * @param {"network" | "move order"} name
 * @param {number} place among the sets of that name
 */
export function loadWeights(block, name, place = 0) {
  const sets = weights.get(name) ?? WebAssembly.Module.customSections(Object(module), name).map(fromBytePlanes);
  weights.set(name, sets);
  block.bytes.set(sets[place]);
}

/**
 * The file has every even byte first, and then every odd one.
 * @param {ArrayBuffer} section
 */
function fromBytePlanes(section) {
  const planes = new Uint8Array(section);
  const bytes = new Uint8Array(planes.length);
  const half = planes.length / 2;
  for (let place = 0; place < half; place++) {
    bytes[2 * place] = planes[place];
    bytes[2 * place + 1] = planes[half + place];
  }
  return bytes;
}

/**
 * The system backs a page only once it is used.
 * @param {number} pages
 */
function newMemory(pages) {
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: pages });
  } catch {
    throw new MachineError(`this machine cannot spare ${(pages * PAGE_BYTES) / 2 ** 20} MiB: lower the memory option`);
  }
}
