// @ts-check
// How much a label would cover, at each of many centres. Both match operations.py.

/** @typedef {(sums: Float64Array, operands: Float64Array[]) => void} Measure */

/** The least and the most of a run, each moved out by a margin. */
/** @type {(run: Float64Array, margin: number) => number[]} */
function extent(run, margin) {
  let [least, most] = [Infinity, -Infinity];
  for (let i = 0; i < run.length; i++) {
    if (run[i] < least) least = run[i];
    if (run[i] > most) most = run[i];
  }
  return [least - margin, most + margin];
}

/** @type {Measure} */
export function overlap(sums, [x, y, [width], [height], xs, ys, widths, heights]) {
  const [left, right] = extent(x, 0), [top, bottom] = extent(y, 0);
  for (let j = 0; j < xs.length; j++) {
    const reachX = (width + widths[j]) / 2, reachY = (height + heights[j]) / 2;
    // Most obstacles are hidden, which makes them NaN, or far from every centre.
    if (!(xs[j] + reachX > left && xs[j] - reachX < right)) continue;
    if (!(ys[j] + reachY > top && ys[j] - reachY < bottom)) continue;
    const mostX = Math.min(width, widths[j]), mostY = Math.min(height, heights[j]);
    for (let i = 0; i < x.length; i++) {
      const across = reachX - Math.abs(x[i] - xs[j]), down = reachY - Math.abs(y[i] - ys[j]);
      if (across > 0 && down > 0) sums[i] += Math.min(across, mostX) * Math.min(down, mostY);
    }
  }
}

/** @type {Measure} */
export function crossing(sums, [x, y, [width], [height], xs, ys, acrosses, downs, weights]) {
  const [left, right] = extent(x, width / 2), [top, bottom] = extent(y, height / 2);
  for (let j = 0; j < xs.length; j++) {
    const x0 = xs[j], y0 = ys[j], x1 = x0 + acrosses[j], y1 = y0 + downs[j];
    if (!(Math.max(x0, x1) > left && Math.min(x0, x1) < right)) continue;
    if (!(Math.max(y0, y1) > top && Math.min(y0, y1) < bottom)) continue;
    const rateX = 1 / (acrosses[j] || 1e-9), rateY = 1 / (downs[j] || 1e-9);
    const halfX = Math.abs(width / 2 * rateX), halfY = Math.abs(height / 2 * rateY);
    const ink = Math.hypot(acrosses[j], downs[j]) * weights[j] || 0;
    for (let i = 0; i < x.length; i++) {
      const middleX = (x[i] - x0) * rateX, middleY = (y[i] - y0) * rateY;
      const first = Math.max(0, middleX - halfX, middleY - halfY);
      const last = Math.min(1, middleX + halfX, middleY + halfY);
      if (last > first) sums[i] += (last - first) * ink;
    }
  }
}
