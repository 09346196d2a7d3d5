// How fast a mean grows with a setting: the slope of the least-squares line through the means.

import type { Interval, Statistics } from "../stats/types.js";

export interface Growth {
  slope: number;
  interval: Interval | null;
}

type Mean = Pick<Statistics, "mean" | "interval" | "standardDeviation">;

/** How far the true mean may lie below the measured one, and above it. NaN where that is unknown. */
function margins({ mean, interval, standardDeviation }: Mean, logarithmic: boolean): Interval {
  if (!interval) return standardDeviation === 0 ? [0, 0] : [NaN, NaN];
  const [low, high] = interval;
  if (!logarithmic) return [mean - low, high - mean];
  // The delta method serves on both sides; the interval's own lower end may have no logarithm.
  return [(mean - low) / mean, (high - mean) / mean];
}

/**
 * The slope is a weighted sum of the means, so its margin on each side follows from theirs (Zou and
 * Donner's MOVER). With `logarithmic`, it is the slope of the means' natural logarithms.
 */
export function growth(
  points: [x: number, mean: Mean][],
  logarithmic: boolean,
): Growth | undefined {
  const centre = points.reduce((sum, [x]) => sum + x, 0) / points.length;
  const spread = points.reduce((sum, [x]) => sum + (x - centre) ** 2, 0);
  if (points.length < 2 || spread === 0) return undefined;
  let [slope, below, above] = [0, 0, 0];
  for (const [x, own] of points) {
    const weight = (x - centre) / spread;
    const [down, up] = margins(own, logarithmic);
    slope += weight * (logarithmic ? Math.log(own.mean) : own.mean);
    below = Math.hypot(below, weight * (weight > 0 ? down : up));
    above = Math.hypot(above, weight * (weight > 0 ? up : down));
  }
  return { slope, interval: below + above > 0 ? [slope - below, slope + above] : null };
}
