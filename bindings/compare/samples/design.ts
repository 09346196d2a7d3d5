// How the rows depend on each other: which are paired, and which together make one sample.

import { InputError } from "../../core/errors.js";
import { Moments } from "../../stats/counting/moments.js";
import type { Warn } from "../sheet/cells.js";
import { aligned, averaged, combined, haveSameRows, overlapOf } from "./groups.js";
import type { Roles } from "../columns/roles.js";
import type { Sample } from "./samples.js";

export interface Design {
  /** If they are paired, entry n of each is the same episode. */
  samples: Sample[];
  pairedBy?: string;
  /** What one sample is, if it is the mean of several rows. */
  unit?: string;
  /** The entries are yet to be averaged by their second IDs. */
  isNested?: boolean;
  /** A sentence for the verdict. */
  note?: string;
}

/** Agents are paired if they share this much of their episodes. Opponents can be matched instead. */
const OVERLAP = { usual: 0.5, withOpponents: 0.9 };

/** Gives every agent the same mix of opponents, by dealing its games against each into equally many sets. */
function byOpponent(samples: Sample[], pairedBy: string): Design {
  const countsOf = ({ ids }: Sample): Map<number, number> =>
    ids
      .at(-1)!
      .reduce((counts, id) => counts.set(id, (counts.get(id) ?? 0) + 1), new Map<number, number>());
  const all = samples.map(countsOf);
  const sets = new Map<number, { first: number; count: number }>();
  let total = 0;
  for (const opponent of all[0].keys()) {
    const count = Math.min(...all.map((counts) => counts.get(opponent) ?? 0));
    if (count > 0) sets.set(opponent, { first: (total += count) - count, count });
  }
  if (total === 0)
    throw new InputError(
      `the agents have no ${pairedBy} in common, so their results cannot be compared: choose some with --agent`,
    );
  const dealt = samples.map((sample) => {
    const seen = new Map<number, number>();
    const ids = sample.ids.at(-1)!.map((opponent) => {
      const [set, game] = [sets.get(opponent), seen.get(opponent) ?? 0];
      seen.set(opponent, game + 1);
      return set ? set.first + (game % set.count) : total;
    });
    const { agent, values, faults } = averaged(sample, ids);
    return { agent, values: values.subarray(0, total), faults: faults.subarray(0, total), ids: [] };
  });
  if (samples.every(({ values }) => values.length === total)) return { samples: dealt, pairedBy };
  const unshared = all.some(({ size }) => size > sets.size)
    ? " of those that all of them have"
    : "";
  const note = `The agents' rows differ in their ${pairedBy}, so they are averaged to the same mix${unshared}.`;
  return { samples: dealt, pairedBy, unit: "sample", note };
}

/** Whether one agent's gain is another's loss in the same position, as in both rows of one game. */
function areRivals(samples: Sample[]): boolean {
  const { length } = samples[0].values;
  if (samples.length < 2 || samples.some(({ values }) => values.length !== length)) return false;
  const [totals, own] = [new Moments(), samples.map(() => new Moments())];
  for (let i = 0; i < length; i++) {
    const total = samples.reduce((sum, { values }) => sum + values[i], 0);
    if (Number.isNaN(total)) continue;
    totals.add(total);
    samples.forEach(({ values }, agent) => own[agent].add(values[i]));
  }
  // Independent values would give a ratio of about 1, with a standard error of 1/√n.
  const ratio = totals.deviation ** 2 / own.reduce((sum, { deviation }) => sum + deviation ** 2, 0);
  return ratio < 1 - 2 / Math.sqrt(totals.count);
}

export function designOf(
  samples: Sample[],
  { keys, opponents, isExport }: Omit<Roles, "results">,
  unpaired: boolean,
  warn: Warn,
): Design {
  const hasOpponents = opponents !== undefined && opponents.distinct > 1;
  let unshared: string | undefined;
  for (const [i, key] of keys.entries()) {
    const pairedBy = key.map(({ name }) => name).join(" and ");
    const units = samples.map((sample) => averaged(sample, sample.ids[i]));
    const repeats = units.some(({ values }, agent) => values.length < samples[agent].values.length);
    if (repeats && keys.length === 1 && !hasOpponents && !isExport && key[0].words === "episode") {
      throw new InputError(
        `an agent has the same ${pairedBy} in several rows: name the column of its runs with --pair-by, or add --unpaired if the rows are independent`,
      );
    }
    const unit =
      key.length === 1 && /^[a-z ]+$/.test(key[0].words)
        ? key[0].words.replace(/s$/, "")
        : "sample";
    const pooled = repeats && {
      unit,
      note: `Rows of the same ${pairedBy} depend on each other, so their mean counts as one sample.`,
    };
    if (pooled && !unpaired && haveSameRows(samples))
      return { samples: units, pairedBy, ...pooled };
    // Rows are matched one by one where they can be, so that the means cover the same conditions.
    const finer = [
      repeats && samples[0].ids.length > 1 && ((ids: Float64Array[]) => ids),
      hasOpponents && ((ids: Float64Array[]) => [ids[i], ids.at(-1)!]),
    ];
    for (const pick of unpaired ? [] : finer.filter((each) => each !== false)) {
      const cells = samples.map((sample) =>
        averaged(sample, combined(pick(sample.ids)), sample.ids[i]),
      );
      if (overlapOf(cells) < (hasOpponents ? OVERLAP.withOpponents : OVERLAP.usual)) continue;
      return { samples: aligned(cells), pairedBy, ...pooled, isNested: repeats };
    }
    if (hasOpponents && repeats) {
      throw new InputError(
        `the agents' ${pairedBy} and ${opponents.name} differ, and each ${pairedBy} has several rows: compare the rows of one ${opponents.name} at a time`,
      );
    }
    if (hasOpponents) continue;
    if (!unpaired && overlapOf(units) >= OVERLAP.usual)
      return { samples: aligned(units), pairedBy, ...pooled };
    if (pooled) return { samples: units, ...pooled };
    unshared ??= pairedBy;
  }
  if (hasOpponents) return byOpponent(samples, opponents.name);
  if (unpaired) return { samples };
  if (areRivals(samples))
    return { samples, pairedBy: "their order, since one's gain is another's loss" };
  if (unshared)
    warn(`the agents have too few of each ${unshared} in common, so episodes are not paired`);
  return { samples };
}
