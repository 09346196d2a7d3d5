// The evidence on every pair of agents for one measure, with shared episodes or without.

import { addDifferences, type Pair } from "../counting/all-differences.js";
import { Differences, LogRatios, LOST, ROUNDING } from "../counting/differences.js";
import { Moments } from "../counting/moments.js";
import { isUnbounded, type Measure, rangeOf, widthOf } from "../findings.js";
import type { Interval } from "../types.js";
import type { Evidence, Gap } from "./comparison.js";
import { signTest } from "./distributions.js";
import {
  countToWait,
  pairedGap,
  pairedRates,
  type Sampling,
  type Share,
  underSampling,
  unpairedGap,
  unpairedRates,
  weakest,
} from "./gaps.js";
import { type Estimate, isConstant, student, UNKNOWN } from "./means.js";
import { sequentialSignTest } from "./sequential.js";

export interface Pairs {
  readonly measure: Measure;
  /** Takes the next values of some agents, by their places. */
  add(values: (Float64Array | undefined)[]): void;
  /** On each pair of the agents at these places that has any. */
  evidence(places: number[], sampling: Sampling): Evidence[];
}

function eachPair<Result>(places: number[], make: (a: number, b: number) => Result): Result[] {
  return places.flatMap((second, i) => places.slice(0, i).map((first) => make(first, second)));
}

function scaled({ pValue, interval }: Estimate, factor: number): Estimate {
  return { pValue, interval: (rate) => interval(rate)!.map((end) => end * factor) as Interval };
}

/** Counts whether an agent's values are a rate: each of them one end of the range or the other. */
class Ends {
  #highs = 0;
  #total = 0;
  #possible: boolean;

  constructor(private readonly measure: Measure) {
    this.#possible = widthOf(measure) < Infinity;
  }

  add(values: Float64Array): void {
    const [low, high] = rangeOf(this.measure);
    for (let i = 0; this.#possible && i < values.length; i++) {
      this.#possible = values[i] === low || values[i] === high;
      this.#highs += Number(values[i] === high);
      this.#total++;
    }
  }

  get share(): Share | undefined {
    return this.#possible ? [this.#highs, this.#total] : undefined;
  }
}

function largestOf(values: Float64Array, least: number): number {
  let largest = least;
  for (let i = 0; i < values.length; i++) {
    if (Math.abs(values[i]) > largest && values[i] !== LOST) largest = Math.abs(values[i]);
  }
  return largest;
}

export class PairedAgents implements Pairs {
  /** By the place of the second agent, and then of the first. */
  readonly #sums: { differences: Differences; logs?: LogRatios }[][];
  readonly #ends: Ends[];
  /** The size of the largest value of each agent, in a user's game. */
  readonly #largest: number[];

  constructor(
    private readonly agents: string[],
    readonly measure: Measure,
  ) {
    this.#ends = agents.map(() => new Ends(measure));
    this.#largest = agents.map(() => 0);
    this.#sums = agents.map((_, second) =>
      Array.from({ length: second }, () => ({
        differences: new Differences(),
        logs: measure.time ? new LogRatios(measure.instances) : undefined,
      })),
    );
  }

  add(values: (Float64Array | undefined)[]): void {
    if (values.length < 2) return;
    const pairs: Pair[] = [];
    for (const [place, second] of values.entries()) {
      if (!second) continue;
      this.#ends[place].add(second);
      if (this.measure.unknownTails) this.#largest[place] = largestOf(second, this.#largest[place]);
      for (const [other, { differences, logs }] of this.#sums[place].entries()) {
        const first = values[other];
        if (!first) continue;
        pairs.push({ differences, first: other, second: place });
        logs?.addPairs(first, second);
      }
    }
    addDifferences(pairs, values);
  }

  evidence(places: number[], sampling: Sampling): Evidence[] {
    const all = eachPair(places, (first, second) => this.#evidenceOn(first, second, sampling));
    return all.filter(({ count, lost }) => count > 0 || lost);
  }

  #evidenceOn(first: number, second: number, sampling: Sampling): Evidence {
    const { differences: seen, logs } = this.#sums[second][first];
    const largest = Math.max(this.#largest[first], this.#largest[second]);
    // Equal scores that were summed in another order differ in their last bits.
    const differences = seen.largest < ROUNDING * largest ? seen.zeroed() : seen;
    const { count, deviation, positive, negative, lost } = differences;
    const width = widthOf(this.measure);
    const [rate, otherRate] = [this.#ends[first].share, this.#ends[second].share];
    const waits =
      sampling === "sequential" &&
      isUnbounded(this.measure) &&
      count < countToWait(differences.mean, largest);
    const estimate = waits
      ? UNKNOWN
      : rate && otherRate && sampling === "fixed"
        ? scaled(pairedRates(rate, [positive, negative]), width)
        : pairedGap(differences, width, sampling);
    const test = sampling === "fixed" ? signTest : sequentialSignTest;
    return {
      agents: [this.agents[first], this.agents[second]],
      count,
      gap: { ...estimate, mean: count && differences.mean, deviation },
      logs: logs?.count ? logGap(logs, sampling) : undefined,
      greater: [positive, negative],
      identical: positive + negative === 0,
      lost: lost.some(Boolean)
        ? { counts: [...lost], excess: lost[0] - lost[1], pValue: test(...lost) }
        : undefined,
    };
  }
}

function logGap(logs: LogRatios, sampling: Sampling): Evidence["logs"] {
  const { count, mean, deviation, totals } = logs;
  let estimate = pairedGap(logs, Infinity, sampling);
  const instances = logs.instanceMeans();
  if (instances.count > 1 && !isConstant(instances)) {
    const sample = { count: instances.count, mean, deviation: instances.deviation, skew: 0 };
    estimate = weakest(estimate, underSampling(student(sample), count, sampling));
  }
  return { ...estimate, mean, deviation, ofTotals: totals[0] / totals[1] };
}

export class UnpairedAgents implements Pairs {
  readonly #sums: { values: Moments; logs: Moments; ends: Ends; lost: number }[];

  constructor(
    private readonly agents: string[],
    readonly measure: Measure,
  ) {
    this.#sums = agents.map(() => ({
      values: new Moments(),
      logs: new Moments(),
      ends: new Ends(measure),
      lost: 0,
    }));
  }

  add(values: (Float64Array | undefined)[]): void {
    for (const [place, own] of values.entries()) {
      if (!own) continue;
      const sums = this.#sums[place];
      sums.ends.add(own);
      for (const value of own) {
        if (value === LOST) sums.lost++;
        if (!Number.isFinite(value)) continue;
        sums.values.add(value);
        if (this.measure.time && value > 0) sums.logs.add(Math.log(value));
      }
    }
  }

  evidence(places: number[]): Evidence[] {
    const played = places.filter((i) => this.#sums[i].values.count + this.#sums[i].lost > 0);
    return eachPair(played, (first, second) => this.#evidenceOn(first, second));
  }

  #evidenceOn(first: number, second: number): Evidence {
    const [a, b] = [this.#sums[first], this.#sums[second]];
    const count = Math.min(a.values.count, b.values.count);
    const width = widthOf(this.measure);
    const gapOf = (x: Moments, y: Moments, estimate: Estimate): Gap => ({
      ...estimate,
      mean: count && x.mean - y.mean,
      deviation: Math.hypot(x.deviation || 0, y.deviation || 0),
    });
    const estimate =
      a.ends.share && b.ends.share
        ? scaled(unpairedRates(a.ends.share, b.ends.share), width)
        : unpairedGap(a.values, b.values, width);
    const [x, y] = [a, b].map(({ lost, values }): Share => [lost, lost + values.count]);
    const evidence: Evidence = {
      agents: [this.agents[first], this.agents[second]],
      count,
      gap: gapOf(a.values, b.values, estimate),
      greater: [0, 0],
      identical: a.values.mean === b.values.mean && a.values.deviation + b.values.deviation === 0,
    };
    if (a.logs.count > 0 && b.logs.count > 0) {
      const logs = gapOf(a.logs, b.logs, unpairedGap(a.logs, b.logs, Infinity));
      evidence.logs = { ...logs, ofTotals: a.values.mean / b.values.mean };
    }
    if (a.lost + b.lost > 0) {
      const { pValue } = unpairedRates(x, y);
      evidence.lost = { counts: [a.lost, b.lost], excess: x[0] / x[1] - y[0] / y[1], pValue };
    }
    return evidence;
  }
}
