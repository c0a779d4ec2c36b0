// @ts-check
// Every operation that a figure can record. The tables match operations.py.

import { crossing, overlap } from "./obstacles.js";

/** @import { Value } from "./types.js" */

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @type {(value: Value, index: number) => number} */
export const entry = (value, index) => (typeof value === "number" ? value : value[index]);

/** @type {(value: Value) => number} */
export const sizeOf = (value) => (typeof value === "number" ? 1 : value.length);

/** @type {Record<string, (a: number, b: number, c: number) => number>} */
const ENTRYWISE = {
  "+": (a, b) => a + b,
  "-": (a, b) => a - b,
  "*": (a, b) => a * b,
  "/": (a, b) => a / b,
  "<": (a, b) => +(a < b),
  "<=": (a, b) => +(a <= b),
  "==": (a, b) => +(a === b),
  pow: Math.pow,
  min: (a, b) => Math.min(a, b),
  max: (a, b) => Math.max(a, b),
  atan2: Math.atan2,
  abs: Math.abs,
  sqrt: Math.sqrt,
  sin: Math.sin,
  cos: Math.cos,
  exp: Math.exp,
  log: Math.log,
  floor: Math.floor,
  if: (condition, yes, no) => (condition > 0 ? yes : no),
};

/** A run keeps its length, so each step fills the same array again: new ones are slow to make. */
/** @type {(old: Value, length: number) => Float64Array} */
const reuse = (old, length) => (typeof old === "number" ? new Float64Array(length) : old);

/** @type {(add: typeof overlap, operands: Value[], old: Value) => Value} */
function cover(add, operands, old) {
  const runs = operands.map((v) => (typeof v === "number" ? Float64Array.of(v) : v));
  const sums = reuse(old, runs[0].length).fill(0);
  add(sums, runs);
  return sums;
}

/** @type {Record<string, (operands: Value[], old: Value) => Value>} */
const ON_RUNS = {
  count: ([length]) => new Float64Array(entry(length, 0)).map((_, index) => index),
  join(parts, old) {
    let length = 0;
    for (const part of parts) length += sizeOf(part);
    const joined = reuse(old, length);
    let next = 0;
    for (const part of parts) {
      if (typeof part === "number") joined[next] = part;
      else joined.set(part, next);
      next += sizeOf(part);
    }
    return joined;
  },
  at([run, indices], old) {
    const found = reuse(old, sizeOf(indices));
    const last = sizeOf(run) - 1;
    for (let i = 0; i < found.length; i++) {
      const nearest = Math.round(entry(indices, i)) || 0;
      found[i] = entry(run, clamp(nearest, 0, last));
    }
    return found;
  },
  sum: ([run]) => (typeof run === "number" ? run : run.reduce((sum, value) => sum + value, 0)),
  argmin([run]) {
    let best = 0;
    let least = Infinity;
    for (let i = 0; i < sizeOf(run); i++) {
      if (entry(run, i) < least) {
        best = i;
        least = entry(run, i);
      }
    }
    return best;
  },
  overlap: (operands, old) => cover(overlap, operands, old),
  crossing: (operands, old) => cover(crossing, operands, old),
};

/**
 * A function that does one operation on the values in some slots, given its last result.
 * @type {(name: string, slots: number[]) => (values: Value[], old: Value) => Value}
 */
export function stepFor(name, slots) {
  const operation = ENTRYWISE[name];
  if (!operation) {
    return (values, old) => {
      const result = ON_RUNS[name](slots.map((slot) => values[slot]), old);
      return sizeOf(result) === 1 ? entry(result, 0) : result;
    };
  }
  const [first, second = first, third = first] = slots;
  return (values, old) => {
    const a = values[first];
    const b = values[second];
    const c = values[third];
    const length = Math.max(sizeOf(a), sizeOf(b), sizeOf(c));
    if (length === 1) return operation(entry(a, 0), entry(b, 0), entry(c, 0));
    const run = reuse(old, length);
    // Most steps are these three, which are several times quicker without a call for each entry.
    if (name === "*") {
      for (let i = 0; i < length; i++) run[i] = entry(a, i) * entry(b, i);
    } else if (name === "+") {
      for (let i = 0; i < length; i++) run[i] = entry(a, i) + entry(b, i);
    } else if (name === "-") {
      for (let i = 0; i < length; i++) run[i] = entry(a, i) - entry(b, i);
    } else {
      for (let i = 0; i < length; i++) run[i] = operation(entry(a, i), entry(b, i), entry(c, i));
    }
    return run;
  };
}
