// @ts-check
// How much a label would cover, at each of many centres. Both match operations.py.

/** @typedef {(sums: Float64Array, operands: Float64Array[]) => void} Measure */

/** The middle of a run's range, and half its width. @type {(run: Float64Array) => number[]} */
function extent(run) {
  let least = Infinity;
  let most = -Infinity;
  for (let i = 0; i < run.length; i++) {
    if (run[i] < least) least = run[i];
    if (run[i] > most) most = run[i];
  }
  return [(least + most) / 2, (most - least) / 2];
}

/** False for NaN, as a hidden obstacle is. @type {(a: number, b: number, d: number) => boolean} */
const within = (a, b, distance) => Math.abs(a - b) < distance;

/** @type {Measure} */
export function overlap(sums, [x, y, [width], [height], xs, ys, widths, heights]) {
  const [allX, spreadX] = extent(x);
  const [allY, spreadY] = extent(y);
  for (let j = 0; j < xs.length; j++) {
    const reachX = (width + widths[j]) / 2;
    const reachY = (height + heights[j]) / 2;
    if (!within(xs[j], allX, spreadX + reachX) || !within(ys[j], allY, spreadY + reachY)) continue;
    const mostX = Math.min(width, widths[j]);
    const mostY = Math.min(height, heights[j]);
    for (let i = 0; i < x.length; i++) {
      const across = reachX - Math.abs(x[i] - xs[j]);
      const down = reachY - Math.abs(y[i] - ys[j]);
      if (across > 0 && down > 0) sums[i] += Math.min(across, mostX) * Math.min(down, mostY);
    }
  }
}

/** @type {Measure} */
export function crossing(sums, [x, y, [width], [height], xs, ys, acrosses, downs, weights]) {
  const [allX, spreadX] = extent(x);
  const [allY, spreadY] = extent(y);
  for (let j = 0; j < xs.length; j++) {
    const across = acrosses[j];
    const down = downs[j];
    const atX = xs[j] + across / 2;
    const atY = ys[j] + down / 2;
    const reachX = (width + Math.abs(across)) / 2;
    const reachY = (height + Math.abs(down)) / 2;
    if (!within(atX, allX, spreadX + reachX) || !within(atY, allY, spreadY + reachY)) continue;
    const rateX = 1 / (across || 1e-9);
    const rateY = 1 / (down || 1e-9);
    const halfX = Math.abs(width / 2 * rateX);
    const halfY = Math.abs(height / 2 * rateY);
    const ink = Math.sqrt(across * across + down * down) * weights[j] || 0;
    for (let i = 0; i < x.length; i++) {
      if (!within(x[i], atX, reachX) || !within(y[i], atY, reachY)) continue;
      const middleX = (x[i] - xs[j]) * rateX;
      const middleY = (y[i] - ys[j]) * rateY;
      const first = Math.max(0, middleX - halfX, middleY - halfY);
      const last = Math.min(1, middleX + halfX, middleY + halfY);
      if (last > first) sums[i] += (last - first) * ink;
    }
  }
}
