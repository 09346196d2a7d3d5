// Intervals and p-values for the mean of one sample.

import type { Sample } from "../counting/moments.js";
import { type Measure, rangeOf } from "../findings.js";
import { clamp, ERROR_RATE, proportion } from "../intervals.js";
import type { Interval } from "../types.js";
import { criticalValue, tails } from "./distributions.js";
import { nominalErrorRate } from "./sequential.js";
import { exp } from "./portable-math.js";

/** Beyond this, Student's interval is too short on the side of the long tail. */
const STRONG_SKEW = 2;

/** On fewer episodes a sequential interval is too wide to say anything. */
const FEWEST_SEQUENTIAL = 10;

/** By now an outcome with a chance of 0.1% has been seen, 19 times in 20. */
export const RARE_EPISODES = 3000;

/** What is known of a true mean. */
export interface Estimate {
  /** Two-sided, against zero. */
  pValue: number;
  interval(errorRate: number): Interval | null;
}

export const UNKNOWN: Estimate = { pValue: 1, interval: () => null };

/** Equal values, but for rounding. */
export const isConstant = ({ mean, deviation }: Sample): boolean =>
  deviation <= 1e-12 * Math.abs(mean);

/**
 * Student's t. Under a strong skew the long side is that of a score interval: a mean further out
 * would mean more of the rare values, and so a greater variance than the sample shows.
 */
export function student({ count, mean, deviation, skew }: Sample, degrees = count - 1): Estimate {
  const slope = Math.abs(skew) > STRONG_SKEW ? skew * deviation : 0;
  const varianceAtZero = deviation ** 2 + Math.max(0, -mean * slope);
  return {
    pValue: tails(mean / Math.sqrt(varianceAtZero / count), degrees),
    interval(errorRate) {
      const factor = criticalValue(errorRate, degrees) ** 2 / count;
      const margin = (side: number): number => {
        const shift = (factor * Math.max(0, side * slope)) / 2;
        return shift + Math.sqrt(shift ** 2 + factor * deviation ** 2);
      };
      return [mean - margin(-1), mean + margin(1)];
    },
  };
}

/** How far the mean would move, were the episodes that could have stayed unseen at either end. */
export function unseenInterval(
  { count, mean }: Pick<Sample, "count" | "mean">,
  [low, high]: Interval,
  errorRate: number,
): Interval | null {
  if (!Number.isFinite(high - low)) return null;
  const unseen = 1 - (errorRate / 2) ** (1 / count);
  return [mean - unseen * (mean - low), mean + unseen * (high - mean)];
}

/** The same margin on a log scale, for a mean that cannot cross zero. */
export function keepingSign(mean: number, [low, high]: Interval): Interval {
  const near = (end: number): number => mean * exp(end / mean - 1);
  return mean > 0 ? [near(low), high] : [low, near(high)];
}

/** For one agent's own mean. */
export function intervalOfMean(
  sample: Sample,
  measure: Measure,
  sequential: boolean,
  twoValued: boolean,
): Interval | null {
  const { count, mean } = sample;
  const range = rangeOf(measure);
  const [low, high] = range;
  const errorRate = sequential ? nominalErrorRate(ERROR_RATE, count) : ERROR_RATE;
  if (twoValued && Number.isFinite(high - low)) {
    const highs = Math.round((count * (mean - low)) / (high - low));
    const { interval } = proportion(highs, count, errorRate);
    return interval.map((share) => clamp(low + share * (high - low), range)) as Interval;
  }
  if (count < (sequential ? FEWEST_SEQUENTIAL : 2)) return null;
  if (isConstant(sample)) return unseenInterval(sample, range, errorRate);
  const plain = student(sample).interval(errorRate)!;
  const interval = measure.time && mean > 0 ? keepingSign(mean, plain) : plain;
  if (!interval.every(Number.isFinite)) return null;
  const unseen = (count < RARE_EPISODES && unseenInterval(sample, range, errorRate)) || interval;
  const ends = [Math.min(interval[0], unseen[0]), Math.max(interval[1], unseen[1])];
  return ends.map((end) => clamp(end, range)) as Interval;
}
