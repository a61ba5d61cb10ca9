// The kernels' memory. It never grows: blocks are taken from it in turn, and given back in the reverse order.

import { MachineError } from "../../core.js";

/** @typedef {{ offset: number, count: number, layout: Layout }} Field */
/**
 * A number has a `type`, and a record has `fields`.
 * @typedef {{ size: number, type?: string, fields?: Record<string, Field> }} Layout
 */
/** @typedef {number | bigint | boolean} Value */

const CACHE_LINE = 64;

let bytes = new Uint8Array();
/** @type {any} A `DataView`, whose methods are chosen by a layout's `type`. */
let numbers;
let firstFree = 0;

/**
 * Gives back every block.
 * @param {ArrayBuffer} buffer
 * @param {number} start the first address that blocks may use
 */
export function resetMemory(buffer, start) {
  if (bytes.buffer !== buffer) {
    bytes = new Uint8Array(buffer);
    numbers = new DataView(buffer);
  }
  firstFree = start;
}

export const bytesFree = () => bytes.length - firstFree;

/**
 * The bytes that a block takes, with the padding that makes the next start on a cache line.
 * @param {Layout} layout
 * @param {number[]} shape
 */
export const bytesFor = (layout, shape) => Math.ceil((layout.size * product(shape)) / CACHE_LINE) * CACHE_LINE;

/**
 * A block that holds whatever was there before.
 * @param {Layout} layout
 * @param {number[]} shape
 */
export function reserve(layout, shape) {
  const address = firstFree;
  const size = bytesFor(layout, shape);
  if (size > bytesFree()) {
    throw new MachineError(`the solver needs more than ${bytes.length >> 20} MiB here: raise the memory option`);
  }
  firstFree += size;
  return new Block(layout, address, shape);
}

/**
 * A block of zeros.
 * @param {Layout} layout
 * @param {number[]} shape
 */
export function allocate(layout, shape) {
  const block = reserve(layout, shape);
  block.bytes.fill(0);
  return block;
}

/**
 * Gives back the block and all that came after it.
 * @param {Block} block
 */
export function freeFrom(block) {
  firstFree = block.address;
}

/**
 * Runs a task, and then gives back the blocks that it took.
 * @template T
 * @param {() => T | Promise<T>} task
 * @returns {Promise<T>}
 */
export async function borrowing(task) {
  const before = firstFree;
  try {
    return await task();
  } finally {
    firstFree = before;
  }
}

/** @param {number[]} shape */
const product = (shape) => shape.reduce((all, size) => all * size, 1);

/** An array of numbers or of records, as numpy would lay it out. A name stands for that field of the first record. */
export class Block {
  /**
   * @param {Layout} layout
   * @param {number} address
   * @param {number[]} shape
   */
  constructor(layout, address, shape) {
    this.layout = layout;
    this.address = address;
    this.shape = shape;
    this.length = product(shape);
  }

  get bytes() {
    return bytes.subarray(this.address, this.address + this.length * this.layout.size);
  }

  /**
   * The elements from this one on.
   * @param {number} index
   */
  from(index) {
    return new Block(this.layout, this.address + index * this.layout.size, [this.length - index]);
  }

  /** @param {string} name */
  field(name) {
    const field = this.layout.fields?.[name];
    if (!field) {
      throw new TypeError(`the record has no field ${name}`);
    }
    return new Block(field.layout, this.address + field.offset, [field.count]);
  }

  /**
   * The first elements. Those of 64 bits are bigints.
   * @param {number} count
   * @returns {any[]}
   */
  values(count = this.length) {
    const { size, type } = this.layout;
    return Array.from({ length: count }, (_, index) => numbers[`get${type}`](this.address + index * size, true));
  }

  /** @param {string} name */
  get(name) {
    return Number(this.field(name).values(1)[0]);
  }

  /**
   * Overwrites the first elements.
   * @param {readonly Value[]} values
   */
  write(values) {
    const { size, type } = this.layout;
    const convert = type === "BigInt64" ? BigInt : Number;
    const put = `set${type}`;
    if (values.length > this.length) {
      throw new RangeError(`${values.length} values do not fit an array of ${this.length}`);
    }
    values.forEach((value, index) => numbers[put](this.address + index * size, convert(value), true));
    return this;
  }

  /** @param {Record<string, Value | readonly Value[]>} fields */
  set(fields) {
    for (const [name, value] of Object.entries(fields)) {
      this.field(name).write(typeof value === "object" ? value : [value]);
    }
    return this;
  }
}
