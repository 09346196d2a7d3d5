import { Moments } from "./moments.js";

/** Stands for the value of a lost episode, where no number is bad enough. */
export const LOST = Infinity;

/** As a share of the values, the most by which rounding moves a mean of a few of them. */
export const ROUNDING = 1e-14;

/** One agent's values minus another's, on the episodes in which both have one. */
export class Differences extends Moments {
  positive = 0;
  negative = 0;
  /** The size of the greatest difference. */
  largest = 0;
  /** The episodes that the first agent alone lost, and the second alone. */
  readonly lost: [number, number] = [0, 0];

  /** `Moments.add`, written out: this loop runs for every pair of agents in every episode. */
  addPairs(first: Float64Array, second: Float64Array): void {
    let { count, positive, negative, largest, origin, sum, squares, cubes } = this;
    for (let i = 0; i < first.length; i++) {
      const difference = first[i] - second[i];
      if (!(Math.abs(difference) <= largest)) {
        if (!Number.isFinite(difference)) {
          if ((first[i] === LOST) !== (second[i] === LOST)) this.lost[first[i] === LOST ? 0 : 1]++;
          continue;
        }
        largest = Math.abs(difference);
      }
      if (count++ === 0) origin = difference;
      positive += Number(difference > 0);
      negative += Number(difference < 0);
      const offset = difference - origin;
      sum += offset;
      squares += offset * offset;
      cubes += offset * offset * offset;
    }
    this.count = count;
    this.positive = positive;
    this.negative = negative;
    this.largest = largest;
    this.origin = origin;
    this.sum = sum;
    this.squares = squares;
    this.cubes = cubes;
  }

  /** The same episodes, with no difference in any. */
  zeroed(): Differences {
    return Object.assign(new Differences(), { count: this.count, origin: 0, lost: this.lost });
  }

  /** Puts the running sums into one of the two lanes of assembly/counting/differences.ts. */
  writeSums(sums: Float64Array, lane: number): void {
    sums[lane] = this.origin;
    sums[lane + 2] = this.sum;
    sums[lane + 4] = this.squares;
    sums[lane + 6] = this.cubes;
    sums[lane + 8] = this.largest;
    sums[lane + 10] = this.positive;
    sums[lane + 12] = this.negative;
  }

  /**
   * Takes them back after `count` more episodes. Returns false, and takes nothing, if those need
   * `addPairs`: they include the first episode, or one that is missing or lost.
   */
  readSums(sums: Float64Array, lane: number, count: number): boolean {
    if (this.count === 0 || !Number.isFinite(sums[lane + 2])) return false;
    this.count += count;
    this.sum = sums[lane + 2];
    this.squares = sums[lane + 4];
    this.cubes = sums[lane + 6];
    this.largest = sums[lane + 8];
    this.positive = sums[lane + 10];
    this.negative = sums[lane + 12];
    return true;
  }
}

/** The log of one agent's time over another's, on the episodes in which both have one. */
export class LogRatios extends Moments {
  largest = 0;
  readonly totals: [number, number] = [0, 0];
  readonly #byInstance: Moments[];
  #episode = 0;

  constructor(instances = 0) {
    super();
    this.#byInstance = Array.from({ length: instances }, () => new Moments());
  }

  addPairs(first: Float64Array, second: Float64Array): void {
    const instances = this.#byInstance;
    for (let i = 0; i < first.length; i++, this.#episode++) {
      const logRatio = Math.log(first[i] / second[i]);
      if (!Number.isFinite(logRatio)) continue;
      this.add(logRatio);
      this.largest = Math.max(this.largest, Math.abs(logRatio));
      this.totals[0] += first[i];
      this.totals[1] += second[i];
      if (instances.length > 0) instances[this.#episode % instances.length].add(logRatio);
    }
  }

  /** The mean on each instance, as a sample of its own. */
  instanceMeans(): Moments {
    const means = new Moments();
    for (const { count, mean } of this.#byInstance) if (count > 0) means.add(mean);
    return means;
  }
}
