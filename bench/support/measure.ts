// Timing and printing that the benchmarks share.

import benny from "benny";
import { thisMachine } from "../../bindings/node/machine.js";
import { textTable } from "../../bindings/node/output.js";

/** Each case does a fixed piece of work, and returns how many units that was. */
export type Cases = Record<string, () => number>;

/** For each figure since the last table: how far its rounds lay from it, as a share. */
let spreads: number[] = [];

/** Units a second for each case, at its median time. */
export async function rates(cases: Cases, seconds = 2): Promise<Record<string, number>> {
  const units: Record<string, number> = {};
  const options = { minSamples: 5, maxTime: seconds };
  const { results } = await benny.suite(
    Object.keys(cases).join(" · "),
    ...Object.entries(cases).map(([name, work]) =>
      benny.add(name, () => void (units[name] = work()), options),
    ),
  );
  spreads.push(...results.map(({ details }) => details.standardDeviation / details.mean));
  return Object.fromEntries(
    results.map(({ name, details }) => [name, units[name] / details.median]),
  );
}

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Takes each measurement by turns, so that a drift in the machine falls on all alike. */
export async function medians<Name extends string>(
  rounds: number,
  measurements: Record<Name, () => number | Promise<number>>,
): Promise<Record<Name, number>> {
  const names = Object.keys(measurements) as Name[];
  const taken = names.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, name] of names.entries()) taken[i].push(await measurements[name]());
  }
  const halfRange = (values: number[]): number => (Math.max(...values) - Math.min(...values)) / 2;
  spreads.push(...taken.map((values) => halfRange(values) / median(values)));
  return Object.fromEntries(names.map((name, i) => [name, median(taken[i])])) as Record<
    Name,
    number
  >;
}

export function secondsOf(work: () => unknown): number {
  const began = performance.now();
  work();
  return (performance.now() - began) / 1000;
}

export const figure = (value: number): string =>
  value.toLocaleString("en-US", { maximumSignificantDigits: 3 });
export const times = (ratio: number): string => (Number.isNaN(ratio) ? "–" : `${figure(ratio)}×`);
export const percent = (share: number): string => `${Math.round(100 * share)}%`;

export function show(title: string, head: string[], rows: string[][]): void {
  console.log(`${title} (${thisMachine()})\n\n${textTable({ kind: "table", head, rows })}\n`);
  const known = spreads.filter(Number.isFinite);
  const [usual, worst] = [median(known), Math.max(...known)].map(percent);
  if (known.length > 0)
    console.log(`Spread: ±${usual} for the median figure, ±${worst} at most.\n`);
  spreads = [];
}
