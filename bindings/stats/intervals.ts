// The plain intervals, for a sample whose size was fixed beforehand.

import { criticalValue } from "./inference/distributions.js";
import type { Interval, Proportion } from "./types.js";

/** The chance of a false alarm that every interval and verdict allows. */
export const ERROR_RATE = 0.05;
const POWER = 0.8;

export const clamp = (value: number, [low, high]: Interval): number =>
  Math.min(Math.max(value, low), high);

export const negated = ([low, high]: Interval): Interval => [0 - high, 0 - low];

export function meanInterval(
  mean: number,
  deviation: number,
  count: number,
  errorRate: number = ERROR_RATE,
): Interval {
  const margin = (criticalValue(errorRate, count - 1) * deviation) / Math.sqrt(count);
  return [mean - margin, mean + margin];
}

/** The count at which a true mean of this size would be told from zero four times in five. */
export function countToDetect(mean: number, deviation: number, errorRate: number): number {
  if (deviation === 0) return Math.floor(1 - Math.log2(errorRate)) + 1;
  const cutoff = criticalValue(errorRate);
  const normal = (((cutoff + criticalValue(2 * (1 - POWER))) * deviation) / mean) ** 2;
  // Guenther's term makes up for t's heavier tails.
  return Math.ceil(normal + cutoff ** 2 / 2);
}

/** With Wilson's score interval. */
export function proportion(count: number, total: number, errorRate = ERROR_RATE): Proportion {
  const square = criticalValue(errorRate) ** 2;
  const centre = (count + square / 2) / (total + square);
  const spread = Math.sqrt(square * ((count * (total - count)) / total + square / 4));
  const margin = spread / (total + square);
  return {
    count,
    share: count / total,
    interval: [count === 0 ? 0 : centre - margin, count === total ? 1 : centre + margin],
  };
}
