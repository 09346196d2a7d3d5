import normalQuantile from "@stdlib/stats-base-dists-normal-quantile";
import tCdf from "@stdlib/stats-base-dists-t-cdf";
import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import type { Interval, Proportion } from "./types.js";

/** The chance of a false alarm that every interval and verdict allows. */
export const ERROR_RATE = 0.05;
const POWER = 0.8;

const normalCutoff = (errorRate: number): number => -normalQuantile(errorRate / 2, 0, 1);

export function meanInterval(
  mean: number,
  deviation: number,
  count: number,
  errorRate: number = ERROR_RATE,
): Interval {
  const margin = (-tQuantile(errorRate / 2, count - 1) * deviation) / Math.sqrt(count);
  return [mean - margin, mean + margin];
}

/** The two-sided chance of a mean so far from zero, were the true mean zero. */
export function pValueOfMean(mean: number, deviation: number, count: number): number {
  if (mean === 0) return 1;
  // With no spread t is infinite, even for two episodes that agree by luck: use the sign test.
  if (deviation === 0) return 2 ** (1 - count);
  return 2 * tCdf((-Math.abs(mean) * Math.sqrt(count)) / deviation, count - 1);
}

/** The count at which a true mean of this size would be told from zero four times in five. */
export function countToDetect(mean: number, deviation: number, errorRate: number): number {
  if (deviation === 0) return Math.floor(1 - Math.log2(errorRate)) + 1;
  const cutoff = normalCutoff(errorRate);
  const normal = (((cutoff + normalQuantile(POWER, 0, 1)) * deviation) / mean) ** 2;
  // Guenther's term makes up for t's heavier tails.
  return Math.ceil(normal + cutoff ** 2 / 2);
}

/** For a ratio of two estimates, each with its standard error. On paired data it errs wide. */
export function ratioInterval(top: [number, number], bottom: [number, number]): Interval {
  const error = Math.hypot(top[1] / top[0], bottom[1] / bottom[0]);
  const factor = Math.exp(normalCutoff(ERROR_RATE) * error);
  return [top[0] / bottom[0] / factor, (top[0] / bottom[0]) * factor];
}

export function proportion(count: number, total: number, errorRate = ERROR_RATE): Proportion {
  const square = normalCutoff(errorRate) ** 2;
  const centre = (count + square / 2) / (total + square);
  const spread = Math.sqrt(square * ((count * (total - count)) / total + square / 4));
  const margin = spread / (total + square);
  return {
    count,
    share: count / total,
    interval: [count === 0 ? 0 : centre - margin, count === total ? 1 : centre + margin],
  };
}
