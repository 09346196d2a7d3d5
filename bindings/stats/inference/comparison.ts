// From the evidence on two agents to who leads, and whether that is beyond chance.

import { type Measure, widthOf } from "../findings.js";
import { clamp, countToDetect, ERROR_RATE, negated } from "../intervals.js";
import type { Comparison, Interval } from "../types.js";
import { countToRuleOut, type Sampling } from "./gaps.js";
import { type Estimate, keepingSign } from "./means.js";
import { nominalErrorRate } from "./sequential.js";

export type Facts = Omit<Comparison, "verdict">;

/** The first agent's value minus the second's. */
export interface Gap extends Estimate {
  mean: number;
  /** For one episode of each. */
  deviation: number;
}

export interface Evidence {
  agents: [string, string];
  count: number;
  gap: Gap;
  /** For times: the gap in their logs, and the first's total over the second's. */
  logs?: Gap & { ofTotals: number };
  /** The episodes in which the first had the greater value, and the second. */
  greater: [number, number];
  identical: boolean;
  /** Where lost episodes have no value. `excess` is positive if the first lost more. */
  lost?: { counts: [number, number]; excess: number; pValue: number };
}

/** An interval and a p-value from different methods must not contradict each other. */
function agreeing(interval: Interval | null, mean: number, shown: boolean): Interval | null {
  if (!interval?.every(Number.isFinite)) return null;
  const [low, high] = interval;
  if (!shown) return [Math.min(low, 0), Math.max(high, 0)];
  return low <= 0 && high >= 0 ? keepingSign(mean, interval) : interval;
}

/** `pairs` is the number of comparisons on this measure, which share the error rate. */
export function compare(
  evidence: Evidence,
  measure: Measure,
  pairs: number,
  sampling: Sampling,
): Facts {
  const { agents, count, gap, logs, greater, identical, lost } = evidence;
  const tested = logs ?? gap;
  const higherIsBetter = measure.better === "higher";
  const firstAhead = higherIsBetter ? gap.mean >= 0 : gap.mean <= 0;
  // One agent is faster in a typical episode, and the other in total.
  const isSplit = tested.mean * gap.mean < 0;
  const firstLeads = lost?.excess ? lost.excess < 0 : firstAhead;
  const ordered = <Item>([a, b]: [Item, Item]): [Item, Item] => (firstLeads ? [a, b] : [b, a]);
  const oriented = (interval: Interval | null): Interval | null =>
    interval && (firstLeads ? interval : negated(interval));

  // With unequal losses there are two ways to be shown better, which doubles the tests.
  const tests = lost?.excess ? 2 * pairs : pairs;
  const errorRate = ERROR_RATE / tests;
  const byValues = firstAhead === firstLeads && !isSplit ? tested.pValue : 1;
  const pValue = Math.min(1, tests * Math.min(byValues, lost?.excess ? lost.pValue : 1));
  const outcome = pValue < ERROR_RATE ? "better" : identical && !lost ? "identical" : "undecided";
  const shown = tested.pValue * tests < ERROR_RATE;
  // A run that is still looking finds out for itself how many episodes it needs.
  const canEstimate =
    outcome === "undecided" &&
    count > 1 &&
    tested.mean !== 0 &&
    !isSplit &&
    !lost?.excess &&
    sampling !== "sequential";
  const plainRate = sampling === "fixed" ? errorRate : nominalErrorRate(errorRate, count);
  const width = widthOf(measure);
  const forUnseen = width < Infinity ? countToRuleOut(gap.mean, width, errorRate) : 0;
  const needed = canEstimate
    ? Math.max(countToDetect(tested.mean, tested.deviation, plainRate), forUnseen)
    : 0;

  // Logs that differ say nothing of the sign of the mean difference, unless every episode agrees.
  const signShown = shown && (!logs || (greater.includes(0) && greater[0] !== greater[1]));
  const plain = gap.interval(errorRate);
  const interval = agreeing(plain, gap.mean, signShown || (shown && gap.pValue < errorRate))?.map(
    (end) => clamp(end, [-width, width]),
  ) as Interval | undefined;
  const [leader, trailer] = ordered(agents);
  const [wins, losses] = ordered(higherIsBetter ? greater : [greater[1], greater[0]]);
  const facts: Facts = {
    measure: measure.column,
    leader,
    trailer,
    count,
    difference: firstLeads ? gap.mean : 0 - gap.mean,
    interval: oriented(interval ?? null),
    pValue,
    outcome,
    // If that many have been played, the doubt has another source, such as instances.
    episodesNeeded: needed > count ? needed : null,
    wins,
    losses,
  };
  if (logs && count > 0) {
    const bounds = oriented(agreeing(logs.interval(errorRate), logs.mean, shown));
    const ratios = bounds && (negated(bounds).map(Math.exp) as Interval);
    facts.ratio = {
      value: Math.exp(firstLeads ? -logs.mean : logs.mean),
      interval: ratios?.every(Number.isFinite) ? ratios : null,
      ofTotals: firstLeads ? 1 / logs.ofTotals : logs.ofTotals,
    };
  }
  if (sampling === "exact") facts.exact = true;
  if (lost) facts.lost = ordered(lost.counts);
  return facts;
}
