import type { ColumnValues, EpisodeRow, Extremes, Measure } from "../findings.js";

const KEPT_FAILURES = 24;

const rowAt = (firstEpisode: number, columns: ColumnValues, i: number): EpisodeRow => ({
  episode: firstEpisode + i,
  ...Object.fromEntries(Object.entries(columns).map(([name, cells]) => [name, cells[i]])),
});

/** The place of the first value from `from` on that is below `least` or above `most`. */
function nextOutside(values: ArrayLike<number>, from: number, least: number, most: number): number {
  const { length } = values;
  for (let i = from; i < length; i++) if (values[i] < least || values[i] > most) return i;
  return length;
}

/** Keeps the best and the worst row by a measure: over all, and in each of its groups. */
export class ExtremeRows {
  readonly failures: EpisodeRow[] = [];
  readonly #found = new Map<number | string | undefined, Extremes>();

  constructor(private readonly measure: Measure) {}

  of(group?: number | string): Extremes | undefined {
    return this.#found.get(group);
  }

  add(firstEpisode: number, columns: ColumnValues): void {
    const { column, by, passOrFail } = this.measure;
    const values = columns[column] as ArrayLike<number>;
    let [least, most] = [Infinity, -Infinity];
    for (let i = 0; i < values.length; i++) {
      if (!by && !passOrFail) i = nextOutside(values, i, least, most);
      if (i === values.length || Number.isNaN(values[i])) continue;
      if (passOrFail && !values[i] && this.failures.length < KEPT_FAILURES)
        this.failures.push(rowAt(firstEpisode, columns, i));
      if (by) this.#offer(columns[by][i], firstEpisode, columns, i);
      if (values[i] >= least && values[i] <= most) continue;
      least = Math.min(least, values[i]);
      most = Math.max(most, values[i]);
      this.#offer(undefined, firstEpisode, columns, i);
    }
  }

  #offer(
    group: number | string | undefined,
    firstEpisode: number,
    columns: ColumnValues,
    i: number,
  ): void {
    const { column, better } = this.measure;
    const row = (): EpisodeRow => rowAt(firstEpisode, columns, i);
    const leadOver = (other: EpisodeRow): number =>
      (Number(columns[column][i]) - Number(other[column])) * (better === "lower" ? -1 : 1);
    const held = this.#found.get(group);
    if (!held) this.#found.set(group, { best: row(), worst: row() });
    else if (leadOver(held.best) > 0) held.best = row();
    else if (leadOver(held.worst) < 0) held.worst = row();
  }
}
