import { AGENT_ERROR, OPPONENT_ERROR } from "../core/game.js";
import { THINKING_COLUMNS } from "../core/sides.js";
import { Alignment, lengthOf } from "../stats/counting/alignment.js";
import { ROUNDING } from "../stats/counting/differences.js";
import type { ColumnValues } from "../stats/findings.js";

/** Taken about the first value, so that rounding cannot move a mean of equal values, or one of 0. */
export function meanOf(parts: Float64Array[], row: number): number {
  let [first, sum, size, count] = [NaN, 0, 0, 0];
  for (const part of parts) {
    if (Number.isNaN(part[row])) continue;
    if (count++ === 0) first = part[row];
    sum += part[row] - first;
    size = Math.max(size, Math.abs(part[row]));
  }
  const mean = first + sum / count;
  return Math.abs(mean) < ROUNDING * size ? 0 : mean;
}

function largestOf(parts: Float64Array[], row: number): number {
  return parts.reduce(
    (most, part) => (part[row] > most || Number.isNaN(most) ? part[row] : most),
    NaN,
  );
}

/** Joins an agent's rows in each of its pairings into rows against the whole field. */
export class Field {
  readonly #alignment: Alignment;

  /** `measured` are the columns to keep. */
  constructor(
    pairings: string[],
    private readonly measured: string[],
  ) {
    this.#alignment = new Alignment(pairings);
  }

  /** Gives the episodes that these rows complete. */
  *add(pairing: string, columns: ColumnValues): Generator<ColumnValues> {
    for (const stretch of this.#alignment.add(pairing, columns)) {
      const parts = [...stretch.values()];
      if (parts.length === 1) {
        yield parts[0];
        continue;
      }
      const length = lengthOf(parts[0]);
      const joined: ColumnValues = {};
      for (const name of this.measured) {
        const cells = parts.map((part) => part[name] as Float64Array);
        const join = name === THINKING_COLUMNS[1] ? largestOf : meanOf;
        joined[name] = new Float64Array(length).map((_, row) => join(cells, row));
      }
      for (const name of [AGENT_ERROR, OPPONENT_ERROR].filter((each) => each in parts[0])) {
        joined[name] = Array.from(
          { length },
          (_, row) => parts.find((part) => part[name][row])?.[name][row] ?? "",
        );
      }
      yield joined;
    }
  }
}
