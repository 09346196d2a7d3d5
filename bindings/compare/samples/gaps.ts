// Empty cells and missing rows. An agent that gives up on the hard episodes must not win on the easy ones.

import { type Measure, worstOf } from "../../stats/findings.js";
import { formatNumber } from "../../stats/format.js";
import { nameSome } from "../../stats/verdict.js";
import type { Design } from "./design.js";
import { averaged, combined } from "./groups.js";
import { Fault, type Sample } from "./samples.js";

export type Missing = "lost" | "skip";

/** Too many to be slips. */
const isMany = (count: number, { values: { length } }: Sample): boolean =>
  count > length / 20 && (count > 4 || count > Math.max(1, length / 5));

const countOf = ({ faults }: Sample, fault: Fault): number =>
  faults.reduce((count, each) => count + Number(each === fault), 0);

/** Turns the episodes with this fault into lost ones, or leaves them out and returns a sentence that says so. */
function settle(
  samples: Sample[],
  fault: Fault,
  isLost: boolean,
  measure: Measure,
): string | undefined {
  const what = fault === Fault.EMPTY ? "no value" : "no row";
  const parts = samples.flatMap((sample) => {
    const [{ agent, values, faults }, count] = [sample, countOf(sample, fault)];
    for (let i = 0; count > 0 && i < values.length; i++) {
      if (faults[i] !== fault) continue;
      if (isLost) values[i] = worstOf(measure) ?? NaN;
      else faults[i] = Fault.NONE;
    }
    return count > 0 ? `${agent} (${formatNumber(count)} of ${formatNumber(values.length)})` : [];
  });
  return isLost || parts.length === 0
    ? undefined
    : `Episodes with ${what} are left out for ${nameSome(parts)}.`;
}

/** An episode that no agent has a value for, such as a map that cannot be won, is held against none. */
function forgiveUnanswered(samples: Sample[]): void {
  if (samples[0].ids.length === 0 || !samples.some(({ faults }) => faults.includes(Fault.EMPTY)))
    return;
  const ids = samples.map((sample) => combined(sample.ids));
  const agentsAt = new Map<number, number>();
  const forEach = (visit: (id: number, faults: Uint8Array, i: number) => unknown): void =>
    samples.forEach(({ faults }, agent) => ids[agent].forEach((id, i) => visit(id, faults, i)));
  forEach(
    (id, faults, i) => faults[i] === Fault.EMPTY && agentsAt.set(id, (agentsAt.get(id) ?? 0) + 1),
  );
  forEach((id, faults, i) => faults[i] === Fault.NONE && agentsAt.delete(id));
  forEach(
    (id, faults, i) =>
      faults[i] === Fault.EMPTY && agentsAt.get(id)! >= samples.length && (faults[i] = Fault.NONE),
  );
}

/** Decides what the cells without a number count as. Changes the samples, and returns a sentence for the verdict. */
export function settleCells(
  samples: Sample[],
  measure: Measure,
  missing?: Missing,
): string | undefined {
  for (const { values, faults } of samples) {
    faults.forEach((fault, i) => fault >= Fault.STATED && (values[i] = worstOf(measure) ?? NaN));
  }
  forgiveUnanswered(samples);
  const hasMany =
    !missing && samples.some((sample) => isMany(countOf(sample, Fault.EMPTY), sample));
  const note = settle(samples, Fault.EMPTY, hasMany || missing === "lost", measure);
  return hasMany ? "Empty cells count as lost episodes; --missing skip leaves them out." : note;
}

/** Decides what missing rows count as. `incomplete` are the agents that lack too many to be named the winner. */
export function settleRows(
  { samples, isNested }: Design,
  measure: Measure,
  missing?: Missing,
): { samples: Sample[]; incomplete: string[]; note?: string } {
  const incomplete = samples.flatMap((sample) =>
    !missing && isMany(countOf(sample, Fault.NO_ROW), sample) ? sample.agent : [],
  );
  const note = settle(samples, Fault.NO_ROW, missing === "lost", measure);
  if (!isNested) return { samples, incomplete, note };
  // Every agent's mean must cover the same rows.
  for (let i = 0; i < samples[0].values.length; i++) {
    const isSkipped = samples.some(({ values, faults }) => Number.isNaN(values[i]) && !faults[i]);
    for (const { values } of isSkipped ? samples : []) values[i] = NaN;
  }
  return { samples: samples.map((sample) => averaged(sample, sample.ids[1])), incomplete, note };
}
