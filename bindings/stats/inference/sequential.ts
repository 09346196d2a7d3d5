// Tests that stay valid however often they are looked at. Each is a bet against the hypothesis, which
// multiplies its stake by 1/p with a chance of at most p, ever (Ville's inequality).

import type { Sample } from "../counting/moments.js";
import type { Interval } from "../types.js";
import { criticalValue, logBeta, tails } from "./distributions.js";
import { exp, log, log1p } from "./portable-math.js";

/** Makes the normal mixture tightest near 1,000 episodes. */
const PRIOR_EPISODES = 100;
/** The shares of its capital that the bounded test stakes; it plays them all, with equal parts. */
const STAKES = [0.9, 0.6, 0.35, 0.2, 0.1, 0.05, 0.02, 0.005];
const PENALTIES = STAKES.map((stake) => -log1p(-stake) - stake);

/** The error rate at which a plain interval is Robbins's normal mixture confidence sequence. */
export function nominalErrorRate(errorRate: number, count: number): number {
  const total = count + PRIOR_EPISODES;
  return tails(Math.sqrt((total / count) * log(total / PRIOR_EPISODES / errorRate ** 2)));
}

/** The inverse of `nominalErrorRate`: what a plain p-value is worth. */
export function sequentialPValue(plain: number, count: number): number {
  if (plain < 1e-290) return plain;
  const total = count + PRIOR_EPISODES;
  const evidence = (count * criticalValue(plain) ** 2) / (2 * total);
  return Math.min(1, Math.sqrt(total / PRIOR_EPISODES) * exp(-evidence));
}

/** Against a fair coin, by a uniform mixture over its bias. */
export function sequentialSignTest(heads: number, others: number): number {
  return Math.min(1, exp(-(heads + others) * Math.LN2 - logBeta(heads + 1, others + 1)));
}

/**
 * What a bet has won that the true mean is further from `end` than `tested` is, where no value can
 * pass `end`. Fan's inequality bounds it from below by the mean and the variance alone.
 */
function capital({ count, mean, deviation }: Sample, tested: number, end: number): number {
  const gain = (mean - tested) / (tested - end);
  const squares = count * gain ** 2 + (count - 1) * (deviation / (tested - end)) ** 2;
  let sum = 0;
  for (const [i, stake] of STAKES.entries()) {
    sum += exp(stake * count * gain - PENALTIES[i] * squares);
  }
  return sum / STAKES.length;
}

/** Two-sided, against a mean of zero, for values within `reach` of zero. It assumes nothing else. */
export function boundedPValue(sample: Sample, reach: number): number {
  return Math.min(1, 2 / capital(sample, 0, sample.mean > 0 ? -reach : reach));
}

/** The means that the same test does not reject. */
export function boundedInterval(sample: Sample, reach: number, errorRate: number): Interval {
  const bound = (end: number): number => {
    let [kept, rejected] = [sample.mean, end];
    const narrow = (tested: number): void => {
      if (capital(sample, tested, end) > 2 / errorRate) rejected = tested;
      else kept = tested;
    };
    // Starting from zero keeps the interval in step with the p-value.
    if (sample.mean * end < 0) narrow(0);
    for (let i = 0; i < 24 && kept !== rejected; i++) narrow((kept + rejected) / 2);
    return rejected;
  };
  return [bound(-reach), bound(reach)];
}
