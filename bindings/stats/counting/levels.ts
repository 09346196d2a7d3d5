/** Episodes that go round a fixed list: episode n plays item n % count. */
export interface Levels {
  count: number;
  /** What one is called, such as "level". */
  noun: string;
}

/** An agent's mean on each level. Playing a level again says nothing about other levels. */
export class LevelMeans {
  readonly #sums: Float64Array;
  readonly #counts: Uint32Array;

  constructor(
    levels: number,
    /** For times: a cache could answer the repeats. */
    private readonly firstPassOnly = false,
  ) {
    this.#sums = new Float64Array(levels);
    this.#counts = new Uint32Array(levels);
  }

  add(firstEpisode: number, values: Float64Array): void {
    const levels = this.#sums.length;
    for (const [i, value] of values.entries()) {
      if (Number.isNaN(value) || (this.firstPassOnly && firstEpisode + i >= levels)) continue;
      this.#sums[(firstEpisode + i) % levels] += value;
      this.#counts[(firstEpisode + i) % levels]++;
    }
  }

  /** NaN for a level with no value, and `LOST` for one with a lost episode. */
  means(): Float64Array {
    return this.#sums.map((sum, level) => sum / this.#counts[level]);
  }
}
