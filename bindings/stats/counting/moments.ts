/** What inference needs to know of some values. */
export interface Sample {
  count: number;
  mean: number;
  /** Zero for a single value. */
  deviation: number;
  skew: number;
}

/**
 * Running sums. Values are added strictly in order, so the result is the same to the last bit
 * however the episodes were cut into shards.
 */
export class Moments implements Sample {
  count = 0;
  /** The sums are taken about the first value, so that a large offset cancels nothing. */
  protected origin = 0;
  protected sum = 0;
  protected squares = 0;
  protected cubes = 0;

  add(value: number, times = 1): void {
    if (this.count === 0) this.origin = value;
    const offset = value - this.origin;
    this.count += times;
    this.sum += times * offset;
    this.squares += times * offset * offset;
    this.cubes += times * offset * offset * offset;
  }

  copy(): Moments {
    return Object.assign(new Moments(), this);
  }

  get mean(): number {
    return this.origin + this.sum / this.count;
  }

  get #spread(): number {
    return Math.max(0, this.squares - this.sum ** 2 / this.count);
  }

  get deviation(): number {
    return Math.sqrt(this.#spread / Math.max(1, this.count - 1));
  }

  get skew(): number {
    const shift = this.sum / this.count;
    const third = this.cubes - 3 * shift * this.squares + 2 * this.count * shift ** 3;
    return this.#spread > 0 ? (Math.sqrt(this.count) * third) / this.#spread ** 1.5 : 0;
  }
}
