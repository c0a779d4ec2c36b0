// @ts-check
// Replays the arithmetic that Python recorded.

import { entry, stepFor } from "./operations.js";

/** @import { Program, Slot, Value } from "./types.js" */

/** Steps run in order, as far as they are asked for, and only if an operand has changed. */
export class Replay {
  /** Counts the changes of inputs. It is the time at which a value was computed, or changed. */
  clock = 1;
  /** A slot that keeps its value for now, whatever its inputs do. */
  #held = -1;
  /** How many steps are up to date. */
  #done = 0;

  /** @param {Pick<Program, "values" | "steps">} program */
  constructor({ values, steps }) {
    /** The slot of the first step. Inputs and constants come before it. */
    this.first = values.length;
    /** @type {Value[]} */
    this.values = values.map((v) => (Array.isArray(v) ? Float64Array.from(v, Number) : Number(v)));
    this.changedAt = new Uint32Array(values.length + steps.length).fill(1);
    this.steps = steps.map(([name, ...operands]) => {
      this.values.push(0);
      return { operands, compute: stepFor(name, operands), computedAt: 0 };
    });
  }

  /** A run's array is filled anew by later changes. @type {(slot: Slot) => Value} */
  get(slot) {
    const { values, first, clock } = this;
    for (; first + this.#done <= slot; this.#done++) {
      const next = first + this.#done;
      const step = this.steps[this.#done];
      const old = values[next];
      if (next === this.#held || !this.changedSince(step.computedAt, step.operands)) continue;
      step.computedAt = clock;
      values[next] = step.compute(values, old);
      // Most drags leave the zoom as it was, and then nothing that stands still is done again.
      if (typeof old !== "number" || !Object.is(values[next], old)) this.changedAt[next] = clock;
    }
    return values[slot];
  }

  /** @type {(slot: Slot) => number} */
  number = (slot) => entry(this.get(slot), 0);

  /** The slots must be up to date. @type {(time: number, slots: Slot[]) => boolean} */
  changedSince(time, slots) {
    for (let i = 0; i < slots.length; i++) if (this.changedAt[slots[i]] > time) return true;
    return false;
  }

  /** @type {(slot: Slot, value: number) => void} */
  set(slot, value) {
    if (this.values[slot] === value) return;
    this.values[slot] = value;
    this.changedAt[slot] = ++this.clock;
    this.#done = 0;
  }

  /** Keep one slot's value until the next call. @param {Slot} slot */
  hold(slot = -1) {
    this.#held = -1;
    this.clock++;
    this.#done = 0;
    this.get(slot);
    this.#held = slot;
  }
}
