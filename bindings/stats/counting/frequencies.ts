import { type Measure, rangeOf, type ValueCounts } from "../findings.js";
import { intervalOfMean } from "../inference/means.js";
import type { Statistics } from "../types.js";
import { countingKernel } from "./kernel.js";
import { Moments } from "./moments.js";
import { SortedCounts } from "./sorted-counts.js";

/** Whole numbers below this are counted in an array, which is the fastest way. */
const DENSE_LIMIT = 1 << 15;
/** Fewer values are counted sooner one by one. */
const LEAST_FOR_KERNEL = 4096;
const TRIM = 0.1;

type Counts = [value: number, count: number][];

/**
 * How often each value occurred, in bounded memory. Where the values are too many, the median, mode
 * and trimmed mean come from bins, and the other statistics stay exact.
 */
export class Frequencies implements ValueCounts {
  #dense = new Uint32Array(0);
  readonly #others = new SortedCounts();
  /** Of the others, what bins would blur. */
  readonly #moments = new Moments();
  #least = Infinity;
  #greatest = -Infinity;

  constructor(
    private readonly measure: Measure = { column: "", label: "" },
    /** The run may stop on what it sees, which takes wider intervals. */
    private readonly sequential = false,
  ) {}

  /** NaN is a missing value, and is left out. */
  add(value: number): void {
    if (value >= 0 && value < DENSE_LIMIT && Number.isInteger(value)) {
      this.#denseFor(value)[value]++;
    } else if (!Number.isNaN(value)) {
      this.#others.add(value);
      this.#moments.add(value);
      this.#least = Math.min(this.#least, value);
      this.#greatest = Math.max(this.#greatest, value);
    }
  }

  addAll(values: ArrayLike<number>): void {
    const isTyped = values instanceof Float64Array || values instanceof Uint32Array;
    if (!isTyped || values.length < LEAST_FOR_KERNEL) return this.#addEach(values);
    const most = countingKernel().CAPACITY.value;
    for (let from = 0; from < values.length; from += most) {
      const part = values.subarray(from, from + most);
      if (!this.#addByKernel(part)) this.#addEach(part);
    }
  }

  #addEach(values: ArrayLike<number>): void {
    for (let i = 0; i < values.length; i++) this.add(values[i]);
  }

  /** Returns false, and adds nothing, unless all are small whole numbers. */
  #addByKernel(values: Float64Array | Uint32Array): boolean {
    const kernel = countingKernel();
    const { buffer } = kernel.memory;
    const isFloat = values instanceof Float64Array;
    new (isFloat ? Float64Array : Uint32Array)(buffer, kernel.values.value).set(values);
    const greatest = (isFloat ? kernel.countFloats : kernel.countWords)(values.length);
    if (greatest < 0) return false;
    const counts = new Uint32Array(buffer, kernel.counts.value, greatest + 1);
    const dense = this.#denseFor(greatest);
    for (let value = 0; value <= greatest; value++) dense[value] += counts[value];
    counts.fill(0);
    return true;
  }

  /** The array of counts, long enough for this value. */
  #denseFor(value: number): Uint32Array {
    if (value < this.#dense.length) return this.#dense;
    const grown = new Uint32Array(Math.min(2 * value + 1, DENSE_LIMIT));
    grown.set(this.#dense);
    return (this.#dense = grown);
  }

  #denseCounts(): Counts {
    const counts: Counts = [];
    const dense = this.#dense;
    for (let value = 0; value < dense.length; value++) {
      if (dense[value] > 0) counts.push([value, dense[value]]);
    }
    return counts;
  }

  counts(): Counts {
    const others = this.#others.counts();
    if (this.#others.binned) [others[0][0], others.at(-1)![0]] = [this.#least, this.#greatest];
    return [...others, ...this.#denseCounts()].toSorted(([a], [b]) => a - b);
  }

  countAtLeast(least: number): number {
    return total(this.counts().filter(([value]) => value >= least));
  }

  statistics(): Statistics | null {
    const counts = this.counts();
    const count = total(counts);
    if (count === 0) return null;
    const { measure, sequential } = this;
    const { modeDigits } = measure;
    const moments = this.#moments.copy();
    for (const [value, times] of this.#denseCounts()) moments.add(value, times);
    // Two passes over the values round less than running sums do.
    const { binned } = this.#others;
    const mean = binned ? moments.mean : meanOfRanks(counts, 0, count);
    const deviation = binned
      ? moments.deviation
      : Math.sqrt(sumOfSquares(counts, mean) / Math.max(1, count - 1));
    const twoValued = counts.every(([value]) => rangeOf(measure).includes(value));
    const sample = { count, mean, deviation, skew: moments.skew };
    const trimmed = Math.floor(count * TRIM);
    return {
      count,
      mean,
      interval: intervalOfMean(sample, measure, sequential, twoValued),
      median: meanOfRanks(counts, Math.floor((count - 1) / 2), Math.floor(count / 2) + 1),
      mode: modeOf(modeDigits ? rounded(counts, modeDigits) : counts),
      standardDeviation: count > 1 ? deviation : null,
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
