import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  lognormal,
  lottery,
  namesWinner,
  normal,
  shareOf,
  simulateMany,
} from "../../bench/support/simulation.ts";
import { randomStream } from "../../bindings/core/random.ts";
import { Frequencies } from "../../bindings/stats/counting/frequencies.ts";
import { formatInterval } from "../../bindings/stats/format.ts";
import { criticalValue, signTest, tails } from "../../bindings/stats/inference/distributions.ts";
import { proportion } from "../../bindings/stats/intervals.ts";
import { Tally } from "../../bindings/stats/tally.ts";
import distributions from "../fixtures/distributions.json";
import scipy from "../fixtures/statistics.json";
import { expectClose, listOf, summarise, TIME, X } from "./support.js";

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

  test("the distributions agree, far into their tails", () => {
    for (const [t, degrees, chance] of distributions.tails) {
      expectClose(tails(t, degrees ?? Infinity) / chance, 1);
    }
    for (const [chance, degrees, t] of distributions.critical) {
      expectClose(criticalValue(chance, degrees ?? Infinity), t);
    }
    for (const [a, b, chance] of distributions.signs) expectClose(signTest(a, b), chance, 1e-9);
  });

  test("Welch's test agrees", () => {
    const { samples, ...expected } = distributions.welch;
    const { agents, comparisons } = summarise(samples, { paired: false });
    expectClose(comparisons[0], expected);
    expect(agents.map(({ episodes }) => episodes)).toEqual([5, 9]);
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
    { measure: { ...X, better: "lower" } },
  );
  expect(comparisons[0]).toMatchObject({ leader: "b", count: 3, wins: 3, losses: 0 });
  expect(comparisons[0].verdict).toMatch(/the mean x of b is lower by 6.67 \(95% interval 3.8 to/);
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

test("findings cover the episodes that every agent has played", () => {
  const tally = new Tally(["a", "b"], [X], []);
  tally.add("a", { x: new Float64Array([1, 2, 3, 100]) });
  tally.add("b", { x: [0, 0, 0] });
  expect(tally.episodes).toBe(3);
  expect(tally.findings().summary.agents[0]).toMatchObject({
    episodes: 3,
    measures: { x: { mean: 2 } },
  });
});

describe("an interval", () => {
  const RATE = { ...X, passOrFail: true };

  test.each([true, false])("of 8 in 8 against 0 in 8 starts near a half (paired: %s)", (paired) => {
    const samples = [Array(8).fill(1), Array(8).fill(0)];
    const [{ interval, outcome }] = summarise(samples, { measure: RATE, paired }).comparisons;
    expect({ interval, outcome }).toEqual({
      interval: [expect.closeTo(0.54, 2), 1],
      outcome: "better",
    });
  });

  test("is written with the digits that tell its ends apart", () => {
    expect(formatInterval([0.19996, 0.20004])).toBe("0.19996 to 0.20004");
    expect(formatInterval([1_234_567.1, 1_234_567.3])).toBe("1,234,567.1 to 1,234,567.3");
  });

  test("of a gap in rates holds the true gap", () => {
    const agents = [(random) => Number(random() < 0.97), (random) => Number(random() < 0.9)];
    const covers = ({ comparisons: [{ leader, interval }] }) => {
      const gap = leader === "0" ? 0.07 : -0.07;
      return interval[0] <= gap && gap <= interval[1];
    };
    const runs = simulateMany({ agents, episodes: 30, measure: { passOrFail: true } }, 500);
    expect(shareOf(runs, covers)).toBeGreaterThan(0.94);
  });

  test("is never impossible, empty or at odds with the outcome", () => {
    const kinds = [
      [RATE, [0, 1], fc.constantFrom(0, 1)],
      [{ ...X, range: [0, 3] }, [0, 3], fc.constantFrom(0, 0, 0, 1, 3)],
      [{ ...X, range: [0, Infinity] }, [0, Infinity], fc.constantFrom(0, 0, 4, 1000)],
      [TIME, [Number.MIN_VALUE, Infinity], fc.constantFrom(1, 2, 3, 900, 1e6, NaN)],
    ];
    for (const [measure, [low, high], value] of kinds) {
      const expectInside = (interval, mean, [least, most]) => {
        if (!interval) return;
        expect(interval[0]).toBeLessThan(interval[1]);
        const order = [least, interval[0], mean, interval[1], most];
        expect(order).toEqual(order.toSorted((a, b) => a - b));
      };
      const episodes = fc.array(fc.tuple(value, value), { minLength: 1, maxLength: 40 });
      const property = (rows, options) => {
        const samples = [0, 1].map((i) => rows.map((row) => row[i]));
        const summary = summarise(samples, { measure, ...options });
        expect(summary.verdict).not.toMatch(/NaN|∞|undefined/);
        for (const { x } of summary.agents.map(({ measures }) => measures)) {
          if (x) expectInside(x.interval, x.mean, [low, high]);
        }
        for (const { interval, difference, ratio, outcome, lost } of summary.comparisons) {
          expectInside(interval, difference, [low - high, high - low]);
          if (ratio) expectInside(ratio.interval, ratio.value, [0, Infinity]);
          const [tested, none] = ratio ? [ratio.interval, 1] : [interval, 0];
          if (tested && !lost) expect(tested[0] > none).toBe(outcome === "better");
        }
      };
      const options = fc.constantFrom({}, { paired: false }, { until: {} });
      fc.assert(fc.property(episodes, options, property), { seed: 1, numRuns: 400 });
    }
  });
});

describe("a rare outcome", () => {
  test.each([
    ["a lottery", lottery, 1, 1000],
    ["a lognormal", lognormal, Math.exp(1.125), 500],
  ])("of %s seldom makes it lose to its own mean", (_, draw, mean, episodes) => {
    const runs = simulateMany({ agents: [draw, () => mean], episodes }, 400);
    expect(shareOf(runs, namesWinner)).toBeLessThan(0.07);
  });

  test("that the range allows for keeps a constant gap undecided", () => {
    const samples = [Array(200).fill(1), Array(200).fill(0)];
    expect(summarise(samples, { measure: { ...X, range: [0, 100] } }).best).toBeNull();
    expect(summarise(samples, { measure: { ...X, range: [0, 1] } }).best).toBe("a");
    const { verdict } = summarise(samples, { measure: { ...X, unknownTails: true } });
    expect(verdict).toMatch("That holds for the usual episodes only");
  });

  test("that could undo a gap leaves it undecided", () => {
    const samples = [listOf(50, (i) => 1 + (i % 2)), Array(50).fill(0)];
    const verdictFor = (high) =>
      summarise(samples, { measure: { ...X, range: [0, high] } }).verdict;
    expect(verdictFor(1000)).toMatch(/^50 episodes cannot tell.*one rare outcome could undo/);
    expect(verdictFor(2)).toMatch(/^a beats b/);
  });
});

describe("many different values", () => {
  const random = randomStream(1, 0, 0);
  const noise = Float64Array.from({ length: 100_000 }, () => normal(random));

  test.each([0, 1e9])("about %d are binned, and keep their statistics", (offset) => {
    const values = noise.map((value) => offset + value);
    const frequencies = new Frequencies();
    frequencies.addAll(values);
    expect(frequencies.counts().length).toBeLessThanOrEqual(2 ** 14);
    const sorted = values.toSorted();
    const meanOf = (some) =>
      offset + some.reduce((sum, value) => sum + (value - offset), 0) / some.length;
    expect(frequencies.statistics()).toMatchObject({
      count: values.length,
      mean: expect.closeTo(meanOf(values), 6),
      minimum: sorted[0],
      maximum: sorted.at(-1),
      median: expect.closeTo(sorted[50_000], 3),
      trimmedMean: expect.closeTo(meanOf(sorted.subarray(10_000, 90_000)), 4),
    });
  });

  test("give the same result however often it is read", () => {
    const [once, often] = [new Frequencies(), new Frequencies()];
    once.addAll(noise);
    for (let at = 0; at < noise.length; at += 7001) {
      often.addAll(noise.subarray(at, at + 7001));
      often.counts();
    }
    expect(often.statistics()).toEqual(once.statistics());
  });
});

describe("times", () => {
  test("are compared by the geometric mean of their ratios, with the ratio of totals", () => {
    const fast = listOf(20, (i) => 2 ** i);
    const slow = fast.map((time, i) => time * (i % 2 ? 1200 : 300));
    const { comparisons, verdict } = summarise([slow, fast], { measure: TIME });
    const margin = Math.exp((2.093024 * Math.LN2) / Math.sqrt(19));
    expectClose(
      comparisons[0].ratio,
      { value: 600, interval: [600 / margin, 600 * margin], ofTotals: 900 },
      1e-6,
    );
    expect(comparisons[0].interval[1]).toBeLessThan(0);
    expect(verdict).toBe("b beats a: it is 600× as fast (430× to 837×; 900× by total time).");
  });

  test("count the differences between instances of one module as noise", () => {
    const random = randomStream(2, 0, 0);
    const copy = () => {
      const speeds = listOf(8, () => 0.05 * normal(random));
      return listOf(400, (i) => Math.exp(speeds[i % 8] + 0.02 * normal(random)));
    };
    const pairs = listOf(200, () => [copy(), copy()]);
    const falseAlarms = (measure) =>
      shareOf(
        pairs.map((samples) => summarise(samples, { measure, lengths: [7, 150] })),
        namesWinner,
      );
    expect(falseAlarms(TIME)).toBeGreaterThan(0.5);
    expect(falseAlarms({ ...TIME, instances: 8 })).toBeLessThan(0.08);
  });

  test("decide between agents that are equally right", () => {
    const agent = (right, time) => ({
      x: Array(30).fill(right),
      t: listOf(30, (i) => time + (i % 3)),
    });
    const { best, agents } = summarise([agent(0, 1), agent(1, 90), agent(1, 9)], {
      measure: { ...X, passOrFail: true },
      more: [{ ...TIME, column: "t" }],
    });
    expect([best, agents.map(({ rank }) => rank)]).toEqual(["c", [3, 2, 1]]);
  });
});
