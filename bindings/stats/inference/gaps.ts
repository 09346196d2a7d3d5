// The tests for a gap between two agents, by the kind of values and of run.

import type { Sample } from "../counting/moments.js";
import { ERROR_RATE, proportion } from "../intervals.js";
import type { Interval } from "../types.js";
import { signTest, tails } from "./distributions.js";
import { type Estimate, isConstant, RARE_EPISODES, student } from "./means.js";
import { UNKNOWN, unseenInterval } from "./means.js";
import { log, log1p } from "./portable-math.js";
import {
  boundedInterval,
  boundedPValue,
  nominalErrorRate,
  sequentialPValue,
} from "./sequential.js";

/**
 * Whether the number of episodes was fixed, or the run looks as it goes, or did so up to its limit.
 * "exact" is for episodes that use no chance, and are all the same.
 */
export type Sampling = "fixed" | "sequential" | "at limit" | "exact";

/** Before this, and before 50 skew², a mean is not taken to be normal. */
export const NORMAL_EPISODES = 100;
const EPISODES_PER_SQUARED_SKEW = 50;
/** By now an outcome with a chance of 0.6% has been seen, 19 times in 20. */
export const UNCOMMON_EPISODES = 500;
/** With no range, a run allows for an unseen score of this many times the largest one. */
const SURPRISE = 10;

/** Turns a plain estimate from `count` episodes into one that may be looked at as the run goes. */
export function underSampling(plain: Estimate, count: number, sampling: Sampling): Estimate {
  if (sampling === "fixed") return plain;
  return {
    pValue: sequentialPValue(plain.pValue, count),
    interval: (errorRate) => plain.interval(nominalErrorRate(errorRate, count)),
  };
}

/**
 * Asks only whether episodes that cancel the gap could have stayed unseen, which holds at any look.
 * It is all there is for equal values, where t is infinite even if two episodes agree by luck.
 */
export function againstUnseen(sample: Pick<Sample, "count" | "mean">, reach: number): Estimate {
  const { count, mean } = sample;
  // The share of episodes that would cancel the gap: at the far end if there is one, else a half.
  const share = reach < Infinity ? Math.abs(mean) / (Math.abs(mean) + reach) : 0.5;
  return {
    pValue: mean === 0 ? 1 : Math.min(1, 2 * (1 - share) ** count),
    interval: (errorRate) => unseenInterval(sample, [-reach, reach], errorRate),
  };
}

/** The episodes after which unseen ones, `reach` away, are too rare to cancel a gap. */
export function countToRuleOut(gap: number, reach: number, errorRate: number): number {
  const count = log(2 / errorRate) / log1p(Math.abs(gap) / reach);
  return Math.min(Math.ceil(count), RARE_EPISODES);
}

/** How long a run waits for rare outcomes, if its scores have no range and reach `largest` in size. */
export function countToWait(gap: number, largest: number): number {
  return Math.max(UNCOMMON_EPISODES, countToRuleOut(gap, SURPRISE * largest, ERROR_RATE) || 0);
}

/** For differences of paired episodes, which cannot be further than `reach` from zero. */
export function pairedGap(
  sample: Sample & { largest: number },
  reach: number,
  sampling: Sampling,
): Estimate {
  const { count, mean, skew, largest } = sample;
  if (sampling === "exact") return { pValue: Number(!mean), interval: () => null };
  if (count < 2) return UNKNOWN;
  const allowingForUnseen = (estimate: Estimate): Estimate =>
    reach === Infinity || count >= RARE_EPISODES
      ? estimate
      : weakest(estimate, againstUnseen(sample, reach));
  if (sampling === "fixed") {
    return isConstant(sample) ? againstUnseen(sample, reach) : allowingForUnseen(student(sample));
  }
  const normal =
    !isConstant(sample) &&
    count >= Math.max(NORMAL_EPISODES, EPISODES_PER_SQUARED_SKEW * skew ** 2);
  if (normal) return allowingForUnseen(underSampling(student(sample), count, sampling));
  const rareSeen = count >= (sampling === "at limit" ? UNCOMMON_EPISODES : RARE_EPISODES);
  const bound = reach === Infinity && rareSeen && largest > 0 ? 2 * largest : reach;
  if (bound === Infinity) return UNKNOWN;
  return {
    pValue: boundedPValue(sample, bound),
    interval: (errorRate) => boundedInterval(sample, bound, errorRate),
  };
}

/** The more cautious of two estimates of one mean. */
export function weakest(one: Estimate, other: Estimate): Estimate {
  return {
    pValue: Math.max(one.pValue, other.pValue),
    interval(errorRate) {
      const [a, b] = [one.interval(errorRate), other.interval(errorRate)];
      return a && b && [Math.min(a[0], b[0]), Math.max(a[1], b[1])];
    },
  };
}

/** Welch's test, for two samples that share no episodes. */
export function unpairedGap(first: Sample, second: Sample, reach: number): Estimate {
  const count = Math.min(first.count, second.count);
  if (count < 2) return UNKNOWN;
  const mean = first.mean - second.mean;
  if (isConstant(first) && isConstant(second)) {
    return againstUnseen({ count, mean }, reach);
  }
  const [a, b] = [first, second].map((sample) => sample.deviation ** 2 / sample.count);
  const degrees = (a + b) ** 2 / (a ** 2 / (first.count - 1) + b ** 2 / (second.count - 1));
  const third = ({ skew, count: own }: Sample, variance: number): number =>
    (skew * variance ** 1.5) / Math.sqrt(own);
  const skew = (Math.sqrt(count) * (third(first, a) - third(second, b))) / (a + b) ** 1.5;
  return student({ count, mean, deviation: Math.sqrt((a + b) * count), skew }, degrees);
}

export type Share = [count: number, total: number];

/** Newcombe's interval for a difference of rates, from their Wilson intervals. */
function newcombe(first: Share, second: Share, correlation: number, errorRate: number): Interval {
  const [a, b] = [first, second].map((share) => proportion(...share, errorRate));
  const join = (x: number, y: number): number => Math.sqrt(x * x - 2 * correlation * x * y + y * y);
  return [
    a.share - b.share - join(a.share - a.interval[0], b.interval[1] - b.share),
    a.share - b.share + join(a.interval[1] - a.share, b.share - b.interval[0]),
  ];
}

/** McNemar's exact test. `alone` counts the episodes that only the first passed, and only the second. */
export function pairedRates(first: Share, alone: [number, number]): Estimate {
  const [passes, total] = first;
  const others = passes - alone[0] + alone[1];
  const excess = (passes - alone[0]) * (total - passes - alone[1]) - alone[0] * alone[1];
  const scale = Math.sqrt(passes * (total - passes) * others * (total - others));
  const correlation = scale && (excess > 0 ? Math.max(0, excess - total / 2) : excess) / scale;
  return {
    pValue: signTest(...alone),
    interval: (errorRate) => newcombe(first, [others, total], correlation, errorRate),
  };
}

/** The score test, with a continuity correction. */
export function unpairedRates(first: Share, second: Share): Estimate {
  const pooled = (first[0] + second[0]) / (first[1] + second[1]);
  const weight = 1 / first[1] + 1 / second[1];
  const gap = Math.abs(first[0] / first[1] - second[0] / second[1]) - weight / 2;
  return {
    pValue: gap > 0 ? tails(gap / Math.sqrt(pooled * (1 - pooled) * weight)) : 1,
    interval: (errorRate) => newcombe(first, second, 0, errorRate),
  };
}
