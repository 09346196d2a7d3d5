import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { proportion } from "../bindings/stats/intervals.ts";
import { Tally } from "../bindings/stats/tally.ts";
import scipy from "./fixtures/statistics.json";

const NAMES = ["a", "b", "c", "d"];

function summarise(samples, { better = "higher", lengths = [] } = {}) {
  const tally = new Tally(
    NAMES.slice(0, samples.length),
    [{ column: "x", label: "x", better }],
    [],
  );
  for (const [i, sample] of samples.entries()) {
    const length = lengths[i] ?? sample.length;
    for (let at = 0; at < sample.length; at += length) {
      tally.add(NAMES[i], { x: sample.slice(at, at + length) });
    }
  }
  return tally.findings().summary;
}

function expectClose(actual, expected) {
  if (typeof expected === "object") {
    for (const key of Object.keys(expected)) expectClose(actual[key], expected[key]);
  } else {
    expect(Math.abs(actual - expected)).toBeLessThanOrEqual(1e-7 * Math.abs(expected) + 1e-15);
  }
}

describe("against SciPy", () => {
  test.each(Object.entries(scipy.cases))("the %s samples agree", (_, expected) => {
    const { agents, comparisons } = summarise(expected.samples);
    expectClose(
      agents.map(({ measures }) => measures.x),
      expected.statistics,
    );
    for (const [i, { episodesNeeded, ...figures }] of expected.comparisons.entries()) {
      expectClose(comparisons[i], figures);
      expect(comparisons[i].outcome).toBe(episodesNeeded ? "undecided" : "better");
      expect(Math.abs(comparisons[i].episodesNeeded - episodesNeeded)).toBeLessThanOrEqual(1);
    }
  });

  test.each(scipy.wilson)("Wilson's interval of %i in %i agrees", (count, total, interval) => {
    expectClose(proportion(count, total).interval, interval);
  });
});

test("a constant sample has no spread, even in tenths", () => {
  const { x } = summarise([Array(30).fill(0.1)]).agents[0].measures;
  expect(x).toMatchObject({
    mean: 0.1,
    interval: null,
    standardDeviation: 0,
    trimmedMean: 0.1,
  });
});

test("identical samples are called identical", () => {
  const { comparisons, verdict } = summarise([
    [1, 5, 9],
    [1, 5, 9],
  ]);
  expect(comparisons[0]).toMatchObject({
    outcome: "identical",
    interval: null,
    pValue: 1,
    episodesNeeded: null,
  });
  expect(verdict).toBe("a and b had the same x in every episode.");
});

test("a constant gap counts once a sign test would accept it", () => {
  const compare = (count) => summarise([Array(count).fill(3), Array(count).fill(1)]).comparisons[0];
  expect(compare(5)).toMatchObject({ outcome: "undecided", pValue: 1 / 16, episodesNeeded: 6 });
  expect(compare(6)).toMatchObject({ outcome: "better", difference: 2, interval: null });
});

test("one episode gives no interval and no winner", () => {
  const { agents, comparisons, verdict } = summarise([[7], [3]]);
  expect(agents[0].measures.x).toMatchObject({ mean: 7, interval: null, standardDeviation: null });
  expect(comparisons[0]).toMatchObject({ outcome: "undecided", interval: null });
  expect(verdict).toMatch(/^1 episode cannot tell a from b/);
});

test("where lower is better the lower mean leads, and missing values are left out", () => {
  const { comparisons } = summarise(
    [
      [9, 8, NaN, 9, 7],
      [1, 2, 3, NaN, 1],
    ],
    { better: "lower" },
  );
  expect(comparisons[0]).toMatchObject({ leader: "b", count: 3, wins: 3, losses: 0 });
  expect(comparisons[0].verdict).toMatch(
    /the mean x of b is lower by 6.67 \(95% interval 3.8 to/,
  );
});

test("how the episodes are cut into shards changes no bit of the result", () => {
  const sample = fc.array(fc.double({ min: -1e6, max: 1e6 }), { minLength: 40, maxLength: 40 });
  const length = fc.integer({ min: 1, max: 40 });
  const three = (arbitrary) => fc.tuple(arbitrary, arbitrary, arbitrary);
  fc.assert(
    fc.property(three(sample), three(length), (samples, lengths) => {
      expect(summarise(samples, { lengths })).toEqual(summarise(samples));
    }),
  );
});

test("a share of passes has Wilson's interval, which is not empty when all pass", () => {
  const tally = new Tally(["a"], [{ column: "right", label: "share", passOrFail: true }], []);
  tally.add("a", { right: new Uint8Array(100).fill(1) });
  const { interval } = tally.findings().summary.agents[0].measures.right;
  expect(interval).toEqual([expect.closeTo(100 / (100 + 1.959964 ** 2), 6), 1]);
});
