// Seeded runs whose truth is known. bench/verdicts.bench.ts has more and longer ones.

import { describe, expect, test } from "vitest";
import {
  coin,
  EQUALS,
  lengthOf,
  lottery,
  namesWinner,
  normal,
  playedShare,
  RACE,
  shareOf,
  shifted,
  simulate,
  simulateMany,
} from "../../bench/support/simulation.ts";
import { meets } from "../../bindings/stats/decisions.ts";
import { Tally } from "../../bindings/stats/tally.ts";
import { listOf, X } from "./support.js";

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const absolute = (amount) => ({ amount, relative: false });
const until = (agents, more) => ({ agents, episodes: 100_000, until: {}, ...more });

test.each(Object.entries(EQUALS))("equal agents seldom get a winner: %s", (_, equals) => {
  const runs = simulateMany({ ...equals, episodes: 1000, until: {} }, 100);
  expect(shareOf(runs, namesWinner)).toBeLessThanOrEqual(0.05);
  expect(
    shareOf(runs, ({ stopped, best }) => stopped === "limit" && best === null),
  ).toBeGreaterThanOrEqual(0.95);
});

test.each([undefined, [-6, 6]])(
  "a gap of 0.1 deviations takes under 1,500 episodes (range %j)",
  (range) => {
    const gap = 0.1 * Math.SQRT2;
    const runs = simulateMany(until([normal, shifted(normal, gap)], { measure: { range } }), 100);
    expect(median(runs.map(lengthOf))).toBeLessThanOrEqual(1500);
    expect(
      shareOf(runs, ({ best, stopped }) => best === "1" && stopped === "known"),
    ).toBeGreaterThan(0.97);
    const covers = ({ comparisons: [{ interval }] }) => interval[0] <= gap && gap <= interval[1];
    expect(shareOf(runs, covers)).toBeGreaterThanOrEqual(0.95);
  },
);

test("a race of 20 drops agents, and plays under a third of the episodes", () => {
  const runs = simulateMany(RACE, 5);
  expect(median(runs.map(playedShare))).toBeLessThan(1 / 3);
  for (const summary of runs) {
    expect(summary).toMatchObject({ best: "0", stopped: "known" });
    expect(meets(summary, { ...X, column: "score" }, "better")).toBe(true);
    expect(summary.agents.filter(({ dropped }) => dropped)).toHaveLength(19);
  }
});

test("a gap that never varies is known soon with a range, and without one in the end", () => {
  const agents = [() => 1, () => 0];
  expect(lengthOf(simulate(until(agents, { measure: { range: [0, 1] } }), 1))).toBe(25);
  const summary = simulate(until(agents), 1);
  expect([summary.best, lengthOf(summary)]).toEqual(["0", 3500]);
});

test("a limit before the first look gives the verdict of a fixed run", () => {
  const fixed = { agents: [shifted(normal, 2), normal], episodes: 30 };
  const { comparisons, stopped } = simulate({ ...fixed, until: {} }, 1);
  expect([comparisons, stopped]).toEqual([simulate(fixed, 1).comparisons, "known"]);
});

test("an agent that keeps losing episodes is dropped", () => {
  const quitter = (random) => (random() < 0.1 ? NaN : 5 + normal(random));
  expect(simulate(until([quitter, normal]), 1)).toMatchObject({ best: "1", stopped: "known" });
});

test("the looks depend on nothing but the number of episodes", () => {
  const tally = new Tally(["a"], [X], [], { until: {} });
  const looks = listOf(6, () => {
    tally.add("a", { x: new Float64Array(tally.nextLook() - tally.episodes) });
    return tally.episodes;
  });
  expect(looks).toEqual([100, 120, 140, 170, 200, 240]);
});

describe("a margin", () => {
  const within = (margin) => ({ until: { within: margin } });

  test.each([absolute(0.2), { amount: 0.02, relative: true }])("of %j ends a tie", (margin) => {
    const agents = [shifted(normal, 10), shifted(normal, 10), normal];
    const { stopped, best, comparisons, verdict } = simulate(until(agents, within(margin)), 1);
    expect([stopped, best]).toEqual(["within", comparisons[0].leader]);
    expect(Math.max(...comparisons[0].interval.map(Math.abs))).toBeLessThan(0.201);
    expect(verdict).toMatch(/^[01] is best, to within (0.2|2%)\. .* 2 is behind by 10/);
  });

  test("ends a run of identical agents", () => {
    expect(simulate(until([() => 1, () => 1], within(absolute(0.1))), 1).stopped).toBe("within");
  });

  test("is how well a lone agent's mean gets known", () => {
    const { stopped, agents } = simulate(until([normal], within(absolute(0.05))), 1);
    const [low, high] = agents[0].measures.score.interval;
    expect([stopped, high - low]).toEqual(["within", expect.closeTo(0.095, 2)]);
  });

  test.each([
    ["is just wider", shifted(normal, 0.21), 0.2],
    ["comes from a rare jackpot", (random) => normal(random) + 2 * lottery(random), 0.5],
  ])("is seldom claimed for a gap that %s", (_, better, amount) => {
    const runs = simulateMany(until([better, normal], within(absolute(amount))), 60);
    expect(shareOf(runs, ({ stopped }) => stopped === "within")).toBeLessThanOrEqual(0.05);
  });
});

describe("a requirement", () => {
  const SCORE = { ...X, column: "score" };

  test.each([
    ["better", 0.3, undefined, true],
    ["better", -0.3, undefined, false],
    ["better", 0, 0.2, false],
    ["no-worse", 0.3, undefined, true],
    ["no-worse", -0.1, 0.3, true],
    ["no-worse", -0.5, 0.3, false],
  ])("%s, for a lead of %d and a margin of %s, is settled as %s", (require, gap, amount, met) => {
    const within = amount && absolute(amount);
    const agents = [shifted(normal, gap), normal, normal, shifted(normal, -2)];
    const summary = simulate(until(agents, { require, until: { within } }), 1);
    expect(lengthOf(summary)).toBeLessThan(5000);
    expect(meets(summary, SCORE, require, within)).toBe(met);
  });

  test("keeps its agent in, but not above those that it trails", () => {
    const agents = [0, 2, 9].map((gap) => shifted(normal, gap));
    const summary = simulate(until(agents, { require: "better" }), 1);
    expect(summary.agents.map(({ rank }) => rank)).toEqual([3, 2, 1]);
  });

  test("is not met for want of evidence", () => {
    const summary = simulate({ agents: [coin, coin], episodes: 50 }, 1);
    expect(meets(summary, SCORE, "better")).toBe(false);
    expect(meets(summary, SCORE, "no-worse")).toBe(false);
    expect(meets(summary, SCORE, "no-worse", absolute(0.5))).toBe(true);
  });

  test("of no worse is met by an agent that does just the same, once a rare fault would have shown", () => {
    const met = (episodes, claim) =>
      meets(simulate({ agents: [() => 3, () => 3], episodes }, 1), SCORE, claim);
    expect([met(100, "no-worse"), met(3000, "no-worse"), met(3000, "better")]).toEqual([
      false,
      true,
      false,
    ]);
  });
});
