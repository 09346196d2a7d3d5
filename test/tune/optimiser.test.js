import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BOUND, normal, remainingLoss, START } from "../../bench/support/noisy-functions.ts";
import { randomStream } from "../../bindings/core/random.ts";
import { Optimiser } from "../../bindings/tune/optimiser.ts";
import { scoresOf } from "../../bindings/tune/scores.ts";

/** Runs a whole search on `score`, to which each episode adds normal noise. */
function optimise(problem, score, noise = 0) {
  const optimiser = new Optimiser({ start: {}, seed: 1, ...problem });
  const random = randomStream(problem.seed ?? 1, 1, 0);
  const generations = [];
  for (let asked; (asked = optimiser.ask()); generations.push(asked)) {
    const error = () => (noise * normal(random)) / Math.sqrt(asked.episodes / 2);
    optimiser.tell(asked.candidates.map((each) => [score(each) + error(), score(each) + error()]));
  }
  return { best: optimiser.best, generations };
}

function lossAfter(name, size, budget, noise, seed) {
  const each = (value) =>
    Object.fromEntries(Array.from({ length: size }, (_, i) => [`x${i}`, value]));
  const loss = (values) => remainingLoss(name, Object.values(values));
  const problem = { domains: each({ min: -BOUND, max: BOUND }), start: each(START), budget, seed };
  return loss(optimise(problem, (values) => -loss(values), noise).best);
}

const MIXED = {
  domains: {
    x: { min: 0, max: 40 },
    count: { min: 1, max: 9, integer: true },
    size: { min: 1, max: 1000, integer: true, log: true },
    rate: { min: 1e-4, max: 1, log: true },
    flag: { choices: [false, true] },
    mode: { choices: ["a", "b", "c", "d"] },
    slope: { min: 0, max: 1 },
  },
  start: { x: 8, count: 2, size: 500, rate: 0.5, flag: false, mode: "a", slope: 0.3 },
  budget: 9000,
};
const mixed = ({ x, count, size, rate, flag, mode, slope }) =>
  0.2 * (flag + (mode === "c") + 2 * slope) -
  Math.hypot((x - 25) / 20, (count - 7) / 4, Math.log10(size / 3), Math.log10(rate / 0.003) / 2) **
    2;

function isLegal([name, value]) {
  const { min, max, integer, choices } = MIXED.domains[name];
  return (
    choices?.includes(value) ?? (value >= min && value <= max && (!integer || value % 1 === 0))
  );
}

describe("the optimiser", () => {
  test.each([1, 2, 3, 4])("finds the best of every kind of parameter, seed %i", (seed) => {
    expect(optimise({ ...MIXED, seed }, mixed).best).toEqual({
      x: expect.closeTo(25, 0),
      count: 7,
      size: 3,
      rate: expect.closeTo(0.003, 3),
      flag: true,
      mode: "c",
      slope: expect.closeTo(1, 2),
    });
  });

  test("without noise, it follows a curved valley to its end", () => {
    expect(lossAfter("valley", 6, 12_000, 0, 101)).toBeLessThan(1e-10);
  });

  test.each([2, 6, 20])(
    "sees through noise as large as the first loss, with %i parameters",
    (size) => {
      const losses = [101, 102, 103].map((seed) => lossAfter("idle", size, 18_000, 1, seed));
      expect(losses.toSorted((a, b) => a - b)[1]).toBeLessThan(0.002 * size);
    },
  );

  test("stays within its budget, and spends more as candidates draw together", () => {
    const { generations } = optimise({ ...MIXED, budget: 50_000 }, mixed, 1);
    const costs = generations.map(({ candidates, episodes }) => candidates.length * episodes);
    const spent = costs.reduce((sum, cost) => sum + cost);
    expect(spent).toBeLessThanOrEqual(50_000);
    expect(spent).toBeGreaterThan(49_500);
    expect(generations.at(-3).episodes).toBeGreaterThan(3 * generations[0].episodes);
  });

  test("does not end on a bound at which play collapses", () => {
    const domains = { x: { min: 0, max: 1, accepts: (x) => Number(x.toFixed(3)) === x } };
    const score = ({ x }) => (x === 1 ? -10 : Number(x > 0.75));
    const found = Array.from(
      { length: 40 },
      (_, seed) => optimise({ domains, budget: 20_000, seed }, score, 3).best.x,
    );
    expect(found.filter((x) => x === 1 || !domains.x.accepts(x))).toEqual([]);
    expect(found.filter((x) => x > 0.75).length).toBeGreaterThanOrEqual(34);
  });

  test("gives only legal values, however the scores tie", () => {
    const names = Object.keys(MIXED.domains);
    const cases = fc.tuple(fc.subarray(names, { minLength: 1, maxLength: 2 }), fc.nat(), fc.nat(9));
    const property = fc.property(cases, ([chosen, seed, odds]) => {
      const domains = Object.fromEntries(chosen.map((name) => [name, MIXED.domains[name]]));
      const random = randomStream(seed, 0, 0);
      const { best, generations } = optimise({ domains, budget: 600, seed }, () =>
        Number(random() < odds / 9),
      );
      const values = [best, ...generations.flatMap(({ candidates }) => candidates)];
      return values.flatMap(Object.entries).every(isLegal);
    });
    expect(fc.check(property, { seed: 1, numRuns: 60 }).counterexample).toBeNull();
  });

  test("stays at the start if every candidate ties", () => {
    expect(optimise(MIXED, () => 5).best).toEqual(MIXED.start);
  });

  test("uses none of the functions that runtimes may round differently", () => {
    const score = ({ x, rate }) => -Math.abs(x - 25) - rate;
    const search = () => {
      const optimiser = new Optimiser({ ...MIXED, budget: 500, seed: 7 });
      for (let asked; (asked = optimiser.ask());) {
        optimiser.tell(asked.candidates.map((each) => [score(each), score(each)]));
      }
      return optimiser.best;
    };
    const expected = search();
    const names = ["exp", "log", "log2", "log10", "pow", "sin", "cos", "hypot", "cbrt", "random"];
    const originals = Object.fromEntries(names.map((name) => [name, Math[name]]));
    let found;
    try {
      for (const name of names) Math[name] = () => NaN;
      found = search();
    } finally {
      Object.assign(Math, originals);
    }
    expect(found).toEqual(expected);
  });
});

test.each([
  ["higher", [-5, -5, -5, -5], [100, 100, 100, NaN]],
  ["higher", [0, 0, 0, 0], [0, NaN, 0, 0]],
  ["lower", [900, 900, 900, 900], [1, 1, NaN, 1]],
  ["lower", [9, NaN, 9, 9], [NaN, NaN, NaN, NaN]],
  ["lower", [1, 2, 3, 4], [1, 2, 3, 5]],
])("where %s is better, %j ranks above %j", (better, ...both) => {
  const candidates = both.map((values) => Float64Array.from(values));
  const [first, second] = scoresOf(candidates, { better }).halves.map(([a, b]) => a + b);
  expect(first).toBeGreaterThan(second);
});
