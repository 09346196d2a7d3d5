/** Past this many different values, neighbours are counted together. */
const MOST_VALUES = 1 << 14;
/** Values are sorted in batches, which is several times faster than a map of them. */
const BATCH = 1 << 12;
/** While there are no more than this, as with wins and draws, looking through them is faster still. */
const FEW_VALUES = 32;

const float = new DataView(new ArrayBuffer(8));

/** The middle of the numbers that differ from this one only in their last `bits` bits. */
function binOf(value: number, bits: number): number {
  if (bits === 0) return value;
  float.setFloat64(0, value);
  const offset = bits > 32 ? 0 : 4;
  const shift = (bits - 1) % 32;
  if (bits > 32) float.setUint32(4, 0);
  float.setUint32(offset, ((float.getUint32(offset) >>> shift) | 1) << shift);
  return float.getFloat64(0);
}

/**
 * Counts real numbers in bounded memory, by dropping as few of their last bits as it must. The result
 * depends on the values alone, and not on their order or on when it is read.
 */
export class SortedCounts {
  #bits = 0;
  #values = new Float64Array(0);
  #counts = new Float64Array(0);
  #batch: number[] = [];

  add(value: number): void {
    const values = this.#values;
    for (let i = 0; i < values.length && values.length <= FEW_VALUES; i++) {
      if (values[i] === value) return void this.#counts[i]++;
    }
    if (this.#batch.push(value) === BATCH) this.#merge();
  }

  get binned(): boolean {
    this.#merge();
    return this.#bits > 0;
  }

  /** From the least value to the greatest. */
  counts(): [value: number, count: number][] {
    this.#merge();
    return Array.from(this.#values, (value, i) => [value, this.#counts[i]]);
  }

  #merge(): void {
    if (this.#batch.length > 0) this.#rebuild();
    while (this.#values.length > MOST_VALUES) {
      this.#bits++;
      this.#values = this.#values.map((value) => binOf(value, this.#bits));
      this.#rebuild();
    }
  }

  #rebuild(): void {
    const batch = new Float64Array(this.#batch);
    for (let i = 0; i < batch.length; i++) batch[i] = binOf(batch[i], this.#bits);
    batch.sort();
    const [held, times] = [this.#values, this.#counts];
    const values = new Float64Array(held.length + batch.length);
    const counts = new Float64Array(values.length);
    let length = 0;
    for (let i = 0, j = 0; i + j < values.length;) {
      const fromHeld = j === batch.length || (i < held.length && held[i] <= batch[j]);
      const value = fromHeld ? held[i] : batch[j++];
      if (length === 0 || value !== values[length - 1]) values[length++] = value;
      counts[length - 1] += fromHeld ? times[i++] : 1;
    }
    [this.#values, this.#counts] = [values.slice(0, length), counts.slice(0, length)];
    this.#batch = [];
  }
}
