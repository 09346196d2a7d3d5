// From a generation's rows to the numbers by which its candidates are ranked.

import type { Game } from "../core/game.js";
import type { Columns } from "../core/types.js";
import type { Measure } from "../stats/findings.js";
import type { Halves } from "./optimiser.js";

export interface Objective {
  measure: Measure;
  /** For each row, its value of the measure (a time's logarithm), or NaN if the episode was lost. */
  valuesOf(columns: Columns): Float64Array;
}

export interface Scores {
  /** For each candidate. */
  halves: Halves[];
  mean: number | null;
  lost: number;
}

/** The measure that decides the verdict. If that is pass or fail, the next decides among passes. */
export function objectiveOf(measures: Measure[], { failures = [] }: Game): Objective {
  const [first, next] = measures.filter(({ better }) => better);
  const [measure, test] = first.passOrFail && next ? [next, first] : [first];
  return {
    measure,
    valuesOf(columns) {
      const reasons = failures.flatMap((name) => (name in columns ? [columns[name]] : []));
      return Float64Array.from(columns[measure.column] as Float64Array, (value, i) => {
        const failed = reasons.some((reason) => reason[i]) || (test && !columns[test.column][i]);
        // Times are compared by their ratios.
        const scaled = measure.time ? Math.log(value) : value;
        return failed || !Number.isFinite(scaled) ? NaN : scaled;
      });
    },
  };
}

/**
 * A lost episode costs more than all the others can make up for, so the candidate that loses fewer
 * always ranks higher. The halves are the first and the last episodes, not the odd and the even
 * ones, which would meet different opponents.
 */
export function scoresOf(candidates: Float64Array[], { better, time }: Measure): Scores {
  const sign = better === "lower" ? -1 : 1;
  const episodes = candidates[0].length;
  let [worst, best, total, lost] = [Infinity, -Infinity, 0, 0];
  const sumOf = (values: Float64Array): { sum: number; losses: number } => {
    let [sum, losses] = [0, 0];
    for (const value of values) {
      if (Number.isNaN(value)) {
        losses++;
        continue;
      }
      sum += sign * value;
      worst = Math.min(worst, sign * value);
      best = Math.max(best, sign * value);
    }
    total += sign * sum;
    lost += losses;
    return { sum, losses };
  };
  const sums = candidates.map((values) =>
    [values.subarray(0, episodes / 2), values.subarray(episodes / 2)].map(sumOf),
  );
  const counted = candidates.length * episodes - lost;
  const loss = counted > 0 ? worst - episodes * (best - worst) - Math.abs(worst) - 1 : 0;
  return {
    halves: sums.map((both) => both.map(({ sum, losses }) => sum + losses * loss) as Halves),
    mean: counted === 0 ? null : time ? Math.exp(total / counted) : total / counted,
    lost,
  };
}
