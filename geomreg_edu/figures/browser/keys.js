// @ts-check
// What the arrow and page keys do to a handle.

import { follow, slopes } from "./follow.js";

/** @import { Changes, Handle } from "./types.js" */
/** @import { State } from "./state.js" */

export const ACROSS = 0;
const UPWARDS = 1;
const IN_DEPTH = 2;

/** The way each key moves, and its sign. @type {Record<string, number[]>} */
const KEYS = {
  ArrowRight: [ACROSS, 1],
  ArrowLeft: [ACROSS, -1],
  ArrowUp: [UPWARDS, 1],
  ArrowDown: [UPWARDS, -1],
  PageUp: [IN_DEPTH, 1],
  PageDown: [IN_DEPTH, -1],
};

/** @type {(element: HTMLElement, act: (way: number, sign: number, fine: boolean) => void) => void} */
export function onKey(element, act) {
  // JupyterLab would otherwise take the arrow keys, to move between cells.
  element.dataset.lmSuppressShortcuts = "true";
  element.addEventListener("blur", () => delete element.dataset.pointer);
  element.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    delete element.dataset.pointer;
    const [way, sign] = KEYS[event.key];
    act(way, sign, event.shiftKey);
  });
}

/**
 * A key changes one entry by a round amount: the entry that moves the handle most nearly that way.
 * @type {(state: State, handle: Handle, way: number, sign: number, fine: boolean) => Changes}
 */
export function nudged(state, handle, way, sign, fine) {
  const { moves } = handle;
  if (moves.length > 3) {
    const [x, y] = handle.at.map(state.replay.number);
    const pixels = sign * (fine ? 1 : 10);
    const target = way === ACROSS ? [x + pixels, y] : [x, y - pixels];
    return follow(state, handle, target, false);
  }
  const values = moves.map(state.replay.number);
  let index = 0;
  if (moves.length > 1) {
    const columns = slopes(state, handle, values);
    /** @type {(among: number[], axis: number) => number} */
    const steepest = (among, axis) => {
      const lean = (/** @type {number} */ i) =>
        Math.abs(columns[i][axis]) / (Math.hypot(...columns[i]) + 1e-9);
      return among.reduce((best, i) => (lean(i) > lean(best) ? i : best));
    };
    const upright = steepest([...moves.keys()], 1);
    const rest = [...moves.keys()].filter((i) => i !== upright);
    const level = steepest(rest, 0);
    const deep = rest.find((i) => i !== level) ?? upright;
    index = [level, upright, deep][way];
    const [right, down] = columns[index];
    if (way === ACROSS && right < 0) sign = -sign;
    if (way === UPWARDS && down > 0) sign = -sign;
  }
  const { span, step } = state.input(moves[index]);
  const coarse = 10 ** Math.round(Math.log10(span / 30));
  const size = Math.max(fine ? coarse / 10 : coarse, step);
  return [[moves[index], state.rounded(moves[index], values[index] + sign * size)]];
}
