import { meanInterval } from "./intervals.js";
import type { Statistics } from "./types.js";

/** Whole numbers below this are counted in an array, which is several times faster than a map. */
const DENSE_LIMIT = 1 << 15;
const TRIM = 0.1;

type Counts = [value: number, count: number][];

/**
 * How often each value occurred. That gives exact medians and trimmed means in memory that grows
 * with the number of different values, not with the number of episodes.
 */
export class Frequencies {
  #dense = new Uint32Array(0);
  readonly #sparse = new Map<number, number>();

  /** NaN is a missing value, and is left out. */
  add(value: number): void {
    if (value >= 0 && value < DENSE_LIMIT && Number.isInteger(value)) {
      if (value >= this.#dense.length) {
        const grown = new Uint32Array(Math.min(2 * value + 1, DENSE_LIMIT));
        grown.set(this.#dense);
        this.#dense = grown;
      }
      this.#dense[value]++;
    } else if (!Number.isNaN(value)) {
      this.#sparse.set(value, (this.#sparse.get(value) ?? 0) + 1);
    }
  }

  addAll(values: ArrayLike<number>): void {
    for (let i = 0; i < values.length; i++) this.add(values[i]);
  }

  /** From the least value to the greatest. */
  counts(): Counts {
    const counts = [...this.#sparse];
    this.#dense.forEach((count, value) => count > 0 && counts.push([value, count]));
    return counts.toSorted(([a], [b]) => a - b);
  }

  countAtLeast(least: number): number {
    return total(this.counts().filter(([value]) => value >= least));
  }

  /** The standard error of the trimmed mean, from the winsorized variance (Tukey and McLaughlin). */
  trimmedError(): number {
    const counts = this.counts();
    const count = total(counts);
    const trimmed = Math.floor(count * TRIM);
    const [low, high] = [trimmed, count - trimmed - 1].map((at) => meanOfRanks(counts, at, at + 1));
    const clamped: Counts = counts.map(([value, n]) => [Math.min(Math.max(value, low), high), n]);
    const squares = sumOfSquares(clamped, meanOfRanks(clamped, 0, count));
    const kept = count - 2 * trimmed;
    return Math.sqrt(squares / (kept * (kept - 1)));
  }

  statistics(modeDigits?: number): Statistics | null {
    const counts = this.counts();
    const count = total(counts);
    if (count === 0) return null;
    const mean = meanOfRanks(counts, 0, count);
    const deviation = count > 1 ? Math.sqrt(sumOfSquares(counts, mean) / (count - 1)) : null;
    const trimmed = Math.floor(count * TRIM);
    return {
      count,
      mean,
      interval: deviation === null ? null : meanInterval(mean, deviation, count),
      median: meanOfRanks(counts, Math.floor((count - 1) / 2), Math.floor(count / 2) + 1),
      mode: modeOf(modeDigits ? rounded(counts, modeDigits) : counts),
      standardDeviation: deviation,
      trimmedMean: meanOfRanks(counts, trimmed, count - trimmed),
      minimum: counts[0][0],
      maximum: counts.at(-1)![0],
    };
  }
}

function sumOfSquares(counts: Counts, mean: number): number {
  return counts.reduce((sum, [value, count]) => sum + count * (value - mean) ** 2, 0);
}

function modeOf(counts: Counts): number {
  return counts.reduce((most, next) => (next[1] > most[1] ? next : most))[0];
}

function rounded(counts: Counts, digits: number): Counts {
  const bins = new Map<number, number>();
  for (const [value, count] of counts) {
    const bin = Number(value.toPrecision(digits));
    bins.set(bin, (bins.get(bin) ?? 0) + count);
  }
  return [...bins];
}

function total(counts: Counts): number {
  return counts.reduce((sum, [, count]) => sum + count, 0);
}

/** The mean of the sorted values from rank `from` up to rank `to`. Exact for a constant sample. */
function meanOfRanks(counts: Counts, from: number, to: number): number {
  let rank = 0;
  let first: number | undefined;
  let excess = 0;
  for (const [value, count] of counts) {
    const taken = Math.min(rank + count, to) - Math.max(rank, from);
    rank += count;
    if (taken > 0) excess += taken * (value - (first ??= value));
  }
  return first! + excess / (to - from);
}
