import { expect } from "vitest";
import { Tally } from "../../bindings/stats/tally.ts";

const NAMES = ["a", "b", "c", "d"];

export const X = { column: "x", label: "x", better: "higher" };
export const TIME = { column: "x", label: "time", better: "lower", time: true };

/** Each sample is an agent's values of x, or all its columns. `lengths` are those of its shards. */
export function summarise(samples, { measure = X, more = [], lengths = [], ...options } = {}) {
  const tally = new Tally(NAMES.slice(0, samples.length), [measure, ...more], [], options);
  for (const [i, sample] of samples.entries()) {
    const columns = Object.entries(sample.x ? sample : { x: sample });
    const total = columns[0][1].length;
    const length = lengths[i] ?? total;
    for (let at = 0; at < total; at += length) {
      const shard = columns.map(([name, cells]) => [name, cells.slice(at, at + length)]);
      tally.add(NAMES[i], Object.fromEntries(shard));
    }
  }
  return tally.findings().summary;
}

export function expectClose(actual, expected, tolerance = 1e-7) {
  if (typeof expected === "object") {
    for (const key of Object.keys(expected)) expectClose(actual[key], expected[key], tolerance);
  } else {
    expect(Math.abs(actual - expected)).toBeLessThanOrEqual(tolerance * Math.abs(expected) + 1e-15);
  }
}

export const listOf = (length, item) => Array.from({ length }, (_, i) => item(i));
