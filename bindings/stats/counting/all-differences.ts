// Adds the same episodes to the differences of many pairs of agents. A sweep of 21 agents has 210
// pairs, which would set the ceiling on a run's speed, so long stretches go through a SIMD kernel.

import type { Differences } from "./differences.js";
import { countingKernel } from "./kernel.js";

/** `first` and `second` are the places of the two agents. */
export interface Pair {
  differences: Differences;
  first: number;
  second: number;
}

/** A shorter stretch is not worth copying to the kernel. */
const LEAST_ROWS = 64;
/** Few enough that the agents' values stay in the processor's cache. */
const BLOCK_ROWS = 2048;

/** Both agents of each pair have `values`, which are all of one length. */
export function addDifferences(pairs: Pair[], values: (Float64Array | undefined)[]): void {
  const length = pairs.length > 0 ? values[pairs[0].first]!.length : 0;
  const addPlainly = ({ differences, first, second }: Pair, from: number, to: number): void =>
    differences.addPairs(values[first]!.subarray(from, to), values[second]!.subarray(from, to));
  if (length < LEAST_ROWS) return pairs.forEach((pair) => addPlainly(pair, 0, length));

  const kernel = countingKernel();
  const [base, capacity] = [kernel.values.value, kernel.CAPACITY.value];
  const held = new Float64Array(kernel.memory.buffer, base, capacity);
  const sums = new Float64Array(kernel.memory.buffer, kernel.sums.value, 14);
  const rows = Math.min(BLOCK_ROWS, Math.floor(capacity / values.length));
  const at = (place: number): number => base + 8 * rows * place;

  for (let from = 0; from < length; from += rows) {
    const to = Math.min(length, from + rows);
    values.forEach((own, place) => own && held.set(own.subarray(from, to), rows * place));
    for (let i = 0; i < pairs.length; i += 2) {
      const one = pairs[i];
      const other = pairs[i + 1] ?? one;
      one.differences.writeSums(sums, 0);
      other.differences.writeSums(sums, 1);
      kernel.addPairs(at(one.first), at(one.second), at(other.first), at(other.second), to - from);
      if (!one.differences.readSums(sums, 0, to - from)) addPlainly(one, from, to);
      if (other === one) continue;
      if (!other.differences.readSums(sums, 1, to - from)) addPlainly(other, from, to);
    }
  }
}
