// Averages and lines up samples by their episodes' IDs. Sorted typed arrays keep the memory small.

import { InputError } from "../../core/errors.js";
import { formatNumber } from "../../stats/format.js";
import { Fault, type Sample } from "./samples.js";

const FEW_IDS = 2 ** 16;
const MAX_PAIRED_VALUES = 20_000_000;

/**
 * One entry for each ID, in rising order, with the mean of its rows. A row without a value gives the
 * entry its fault. The result's `ids` are those IDs, and then `carried` for each of them.
 */
export function averaged(sample: Sample, ids: Float64Array, carried = ids): Sample {
  if (ids.every((id, i) => i === 0 || id > ids[i - 1])) return { ...sample, ids: [ids, carried] };
  const own = fewDistinct(ids) ?? distinct(ids.slice());
  const hasRepeats = own.length < ids.length;
  const [values, faults] = [new Float64Array(own.length), new Uint8Array(own.length)];
  const counts = new Uint32Array(hasRepeats ? own.length : 0);
  const kept = carried === ids ? own : new Float64Array(own.length);
  sample.values.forEach((value, i) => {
    const at = placeOf(ids[i], own);
    kept[at] = carried[i];
    if (!hasRepeats) {
      values[at] = value;
      faults[at] = sample.faults[i];
    } else if (Number.isNaN(value)) faults[at] = Math.max(faults[at], sample.faults[i]);
    else {
      values[at] += value;
      counts[at]++;
    }
  });
  counts.forEach((count, at) => (values[at] /= count));
  return { agent: sample.agent, values, faults, ids: [own, kept] };
}

/** Sorted. Undefined if there are many, for which sorting a copy takes less memory than a set. */
function fewDistinct(ids: Float64Array): Float64Array | undefined {
  const found = new Set<number>();
  return ids.every((id) => found.add(id).size < FEW_IDS)
    ? distinct(Float64Array.from(found))
    : undefined;
}

/** Sorts in place. */
function distinct(ids: Float64Array): Float64Array {
  let length = 0;
  // oxlint-disable-next-line no-array-sort
  for (const id of ids.sort()) if (length === 0 || id !== ids[length - 1]) ids[length++] = id;
  return ids.subarray(0, length);
}

/** -1 if the sorted list lacks it. */
function placeOf(id: number, sorted: Float64Array): number {
  let [low, high] = [0, sorted.length - 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < id) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === id ? low : -1;
}

const largestOf = (samples: Sample[]): Sample =>
  samples.reduce((a, b) => (b.values.length > a.values.length ? b : a));

/** The least share of an averaged sample's IDs that the largest sample has too. */
export function overlapOf(samples: Sample[]): number {
  const all = samples.map(({ ids }) => ids[0]);
  const [most] = largestOf(samples).ids;
  const shareOf = (own: Float64Array): number =>
    own.reduce((count, id, i) => count + Number(most[i] === id || placeOf(id, most) >= 0), 0) /
    own.length;
  return Math.min(...all.filter(({ length }) => length > 0).map(shareOf));
}

function unionOf(samples: Sample[]): Float64Array {
  const joined = new Float64Array(samples.reduce((sum, { values }) => sum + values.length, 0));
  samples.reduce((at, { ids: [own] }) => (joined.set(own, at), at + own.length), 0);
  return distinct(joined);
}

/** Gives every averaged sample an entry for every ID that any of them has. */
export function aligned(samples: Sample[]): Sample[] {
  const full = overlapOf(samples) === 1 ? largestOf(samples) : undefined;
  const all = full?.ids[0] ?? unionOf(samples);
  if (all.length * samples.length > MAX_PAIRED_VALUES) {
    throw new InputError(
      `agents times episodes is more than ${formatNumber(MAX_PAIRED_VALUES)}: choose some with --agent`,
    );
  }
  const carried = full?.ids[1] ?? new Float64Array(all.length);
  return samples.map((sample) => {
    if (sample.values.length === all.length) return sample;
    const [values, faults] = [
      new Float64Array(all.length).fill(NaN),
      new Uint8Array(all.length).fill(Fault.NO_ROW),
    ];
    sample.ids[0].forEach((id, i) => {
      const at = placeOf(id, all);
      [values[at], faults[at], carried[at]] = [
        sample.values[i],
        sample.faults[i],
        sample.ids[1][i],
      ];
    });
    return { agent: sample.agent, values, faults, ids: [all, carried] };
  });
}

const bits = new DataView(new ArrayBuffer(8));

/** A 53-bit hash of one row's IDs. */
function hashAt(lists: Float64Array[], row: number): number {
  let low = 0;
  let high = 0;
  for (const list of lists) {
    bits.setFloat64(0, list[row]);
    for (let offset = 0; offset < 8; offset += 2) {
      low = Math.imul(low ^ (low >>> 15) ^ bits.getUint16(offset), 0x9e3779b1) + 1;
      high = Math.imul(high ^ (high >>> 13) ^ low, 0x85ebca6b);
    }
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** One ID for each combination of these. */
export const combined = (lists: Float64Array[]): Float64Array =>
  lists[0].map((_, row) => hashAt(lists, row));

/** Whether every agent has a value for the same rows, in any order. */
export function haveSameRows(samples: Sample[]): boolean {
  const checksums = samples.map(({ values, ids }) =>
    values.reduce((sum, _, row) => (sum + (hashAt(ids, row) % 2 ** 52)) % 2 ** 52, 0),
  );
  return (
    samples.every(({ values }) => !values.includes(NaN)) &&
    checksums.every((checksum) => checksum === checksums[0])
  );
}
