// What counts as one sample, and what shares an error rate.

import { expect, test } from "vitest";
import { namesWinner, normal, simulate } from "../../bench/support/simulation.ts";
import { quickStream } from "../../bindings/core/random.ts";
import { listOf, summarise, TIME } from "./support.js";

test("a sweep of ten studies of equal agents seldom has a winner in any", () => {
  const study = { agents: [normal, normal], episodes: 30, studies: 10 };
  const sweeps = listOf(200, (sweep) =>
    listOf(10, (i) => simulate(study, 10 * sweep + i)).some(namesWinner),
  );
  expect(sweeps.filter(Boolean).length / 200).toBeLessThanOrEqual(0.06);
});

test("repeated levels count once, so agents that are equal over all levels seldom get a winner", () => {
  const runs = listOf(300, (seed) => {
    const random = quickStream(seed, 0, 0);
    const samples = listOf(2, () => {
      const levels = listOf(21, () => normal(random));
      return Float64Array.from(
        listOf(210, (episode) => levels[episode % 21] + normal(random) / 10),
      );
    });
    return summarise(samples, { levels: { count: 21, noun: "level" }, lengths: [50, 7] });
  });
  expect(runs[0].comparisons[0].count).toBe(21);
  expect(runs.filter(namesWinner).length / 300).toBeLessThanOrEqual(0.07);
  const covers = ({ agents: [{ measures }] }) =>
    measures.x.interval[0] < 0 && measures.x.interval[1] > 0;
  expect(runs.filter(covers).length / 300).toBeGreaterThanOrEqual(0.93);
});

test("no agent wins on time if the typical episode and the total disagree", () => {
  const steady = listOf(200, (i) => 100 + (i % 7));
  const spiky = listOf(200, (i) => (i % 50 === 0 ? 10_000 : 50 + (i % 5)));
  const { best, verdict, agents } = summarise([spiky, steady], { measure: TIME });
  expect([best, agents[1].rank]).toEqual([null, 1]);
  expect(verdict).toMatch(
    /^Neither is faster throughout: a is 1.\d+× as fast in a typical episode, but b is 2.\d+× as fast in total/,
  );
});
