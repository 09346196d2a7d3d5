/**
 * Running sums over one agent's value minus another's, episode by episode. They are added strictly
 * in order, so the result is the same to the last bit however the episodes were cut into shards.
 */
export class Differences {
  count = 0;
  positive = 0;
  negative = 0;
  /** The sums are taken about the first difference, so that a large offset cancels nothing. */
  #origin = 0;
  #sum = 0;
  #squares = 0;

  /** An episode that is NaN on either side is left out. */
  add(first: Float64Array, second: Float64Array): void {
    let { count, positive, negative } = this;
    let [origin, sum, squares] = [this.#origin, this.#sum, this.#squares];
    for (let i = 0; i < first.length; i++) {
      const difference = first[i] - second[i];
      if (Number.isNaN(difference)) continue;
      if (count++ === 0) origin = difference;
      positive += Number(difference > 0);
      negative += Number(difference < 0);
      sum += difference - origin;
      squares += (difference - origin) * (difference - origin);
    }
    Object.assign(this, { count, positive, negative });
    [this.#origin, this.#sum, this.#squares] = [origin, sum, squares];
  }

  get mean(): number {
    return this.#origin + this.#sum / this.count;
  }

  /** Zero for a single difference. */
  get deviation(): number {
    const spread = Math.max(0, this.#squares - this.#sum ** 2 / this.count);
    return Math.sqrt(spread / Math.max(1, this.count - 1));
  }
}
