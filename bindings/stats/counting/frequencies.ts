import { type Measure, rangeOf } from "../findings.js";
import { intervalOfMean } from "../inference/means.js";
import { clamp } from "../intervals.js";
import type { Interval, Statistics } from "../types.js";
import { Moments } from "./moments.js";

/** Whole numbers below this are counted in an array, which is several times faster than a map. */
const DENSE_LIMIT = 1 << 15;
/** Past this many other values, neighbours are counted together. */
const SPARSE_LIMIT = 1 << 14;
const TRIM = 0.1;

type Counts = [value: number, count: number][];

const isDense = (value: number): boolean =>
  value >= 0 && value < DENSE_LIMIT && Number.isInteger(value);

const float = new DataView(new ArrayBuffer(8));

/** The middle of the numbers that differ from this one only in their last `bits` bits. */
function binOf(value: number, bits: number): number {
  float.setFloat64(0, value);
  const [offset, shift] = bits > 32 ? [0, bits - 33] : [4, bits - 1];
  if (bits > 32) float.setUint32(4, 0);
  float.setUint32(offset, ((float.getUint32(offset) >>> shift) | 1) << shift);
  return float.getFloat64(0);
}

/**
 * How often each value occurred, in bounded memory. Where the values are too many, the median, mode
 * and trimmed mean come from bins, and the other statistics stay exact.
 */
export class Frequencies {
  #dense = new Uint32Array(0);
  #sparse = new Map<number, number>();
  /** From the first time that values are binned. */
  #binned?: { bits: number; moments: Moments; minimum: number; maximum: number };

  constructor(
    private readonly measure: Measure = { column: "", label: "" },
    /** The run may stop on what it sees, which takes wider intervals. */
    private readonly sequential = false,
  ) {}

  /** NaN is a missing value, and is left out. */
  add(value: number): void {
    if (Number.isNaN(value)) return;
    const binned = this.#binned;
    if (binned) {
      binned.moments.add(value);
      binned.minimum = Math.min(binned.minimum, value);
      binned.maximum = Math.max(binned.maximum, value);
    }
    if (isDense(value)) {
      if (value >= this.#dense.length) {
        const grown = new Uint32Array(Math.min(2 * value + 1, DENSE_LIMIT));
        grown.set(this.#dense);
        this.#dense = grown;
      }
      this.#dense[value]++;
    } else {
      const key = binned ? binOf(value, binned.bits) : value;
      this.#sparse.set(key, (this.#sparse.get(key) ?? 0) + 1);
      while (this.#sparse.size > SPARSE_LIMIT) this.#widenBins();
    }
  }

  #widenBins(): void {
    if (!this.#binned) {
      const counts = this.counts();
      const [[minimum], [maximum]] = [counts[0], counts.at(-1)!];
      this.#binned = { bits: 0, moments: momentsOf(counts), minimum, maximum };
    }
    // Bins narrower than the least gap between two values would join none.
    const keys = Float64Array.from(this.#sparse.keys()).toSorted();
    let bits = this.#binned.bits + 1;
    while (keys.every((key, i) => i === 0 || binOf(key, bits) !== binOf(keys[i - 1], bits))) bits++;
    this.#binned.bits = bits;
    this.#sparse = merged([...this.#sparse], (value) => binOf(value, bits));
  }

  addAll(values: ArrayLike<number>): void {
    for (let i = 0; i < values.length; i++) this.add(values[i]);
  }

  /** From the least value to the greatest. */
  counts(): Counts {
    const { minimum = -Infinity, maximum = Infinity } = this.#binned ?? {};
    const counts = [...merged([...this.#sparse], (bin) => clamp(bin, [minimum, maximum]))];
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
    const clamped: Counts = counts.map(([value, n]) => [clamp(value, [low, high]), n]);
    const squares = sumOfSquares(clamped, meanOfRanks(clamped, 0, count));
    const kept = count - 2 * trimmed;
    return Math.sqrt(squares / (kept * (kept - 1)));
  }

  /** The two ends of the measure's range, if every value is one of them, as in a win or a loss. */
  twoValued(): Interval | undefined {
    const range = rangeOf(this.measure);
    if (!range.every(Number.isFinite) || this.#sparse.size > 2) return undefined;
    return this.counts().every(([value]) => range.includes(value)) ? range : undefined;
  }

  statistics(): Statistics | null {
    const counts = this.counts();
    const count = total(counts);
    if (count === 0) return null;
    const { measure, sequential } = this;
    const { modeDigits } = measure;
    const exact = this.#binned?.moments;
    const mean = exact?.mean ?? meanOfRanks(counts, 0, count);
    const deviation =
      exact?.deviation ?? Math.sqrt(sumOfSquares(counts, mean) / Math.max(1, count - 1));
    const sample = { count, mean, deviation, skew: (exact ?? momentsOf(counts)).skew };
    const trimmed = Math.floor(count * TRIM);
    const round = (value: number): number => Number(value.toPrecision(modeDigits));
    return {
      count,
      mean,
      interval: intervalOfMean(sample, measure, sequential, Boolean(this.twoValued())),
      median: meanOfRanks(counts, Math.floor((count - 1) / 2), Math.floor(count / 2) + 1),
      mode: modeOf(modeDigits ? [...merged(counts, round)] : counts),
      standardDeviation: count > 1 ? deviation : null,
      trimmedMean: meanOfRanks(counts, trimmed, count - trimmed),
      minimum: this.#binned?.minimum ?? counts[0][0],
      maximum: this.#binned?.maximum ?? counts.at(-1)![0],
    };
  }
}

function momentsOf(counts: Counts): Moments {
  const moments = new Moments();
  for (const [value, count] of counts) moments.add(value, count);
  return moments;
}

function sumOfSquares(counts: Counts, mean: number): number {
  return counts.reduce((sum, [value, count]) => sum + count * (value - mean) ** 2, 0);
}

function modeOf(counts: Counts): number {
  return counts.reduce((most, next) => (next[1] > most[1] ? next : most))[0];
}

function merged(counts: Counts, toBin: (value: number) => number): Map<number, number> {
  const bins = new Map<number, number>();
  for (const [value, count] of counts) {
    const bin = toBin(value);
    bins.set(bin, (bins.get(bin) ?? 0) + count);
  }
  return bins;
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
