import fc from "fast-check";
import { expect, test } from "vitest";
import { meets } from "../../bindings/stats/decisions.ts";
import { listOf, summarise, TIME, X } from "./support.js";

const failures = ["mistake", "agentError"];
const steady = listOf(40, (i) => 100 + i);

test("an agent that gives up comes last, however fast it is on the rest", () => {
  const quitter = {
    x: listOf(40, (i) => (i < 30 ? NaN : 1 + (i % 2))),
    mistake: listOf(40, (i) => (i < 25 ? `gives up, but ${i} moves win` : i < 30 ? "dies" : "")),
  };
  const { agents, best, verdict, comparisons } = summarise([quitter, steady], {
    measure: TIME,
    failures,
  });
  expect(best).toBe("b");
  expect(agents[0]).toMatchObject({
    rank: 2,
    lost: 30,
    reasons: [
      { reason: "gives up, but 0 moves win", count: 25 },
      { reason: "dies", count: 5 },
    ],
  });
  expect(comparisons[0]).toMatchObject({ leader: "b", count: 10, lost: [0, 30] });
  expect(verdict).toMatch(
    /^b beats a: .* both finished, a is [\d.]+× as fast.* a lost 30 of 40 episodes/,
  );
});

test("one loss proves nothing, and still keeps an agent from winning or passing", () => {
  const summary = summarise([listOf(40, (i) => (i ? 1 + (i % 2) : NaN)), steady], {
    measure: TIME,
  });
  expect(summary.comparisons[0]).toMatchObject({ leader: "b", outcome: "undecided" });
  expect(meets(summary, TIME, "no-worse", { amount: 1, relative: true })).toBe(false);
});

test("an episode in which no agent has a value is held against none", () => {
  const { agents, comparisons } = summarise([
    [1, NaN, 2],
    [3, NaN, 5],
  ]);
  expect(agents.map(({ lost }) => lost)).toEqual([0, 0]);
  expect(comparisons[0]).toMatchObject({ count: 2, difference: 2.5 });
});

test("an agent that is never timed has lost nothing, and is left out", () => {
  const { agents, verdict, best } = summarise(
    [Array(40).fill(NaN), steady, steady.map(Math.sqrt)],
    { measure: TIME },
  );
  expect([best, agents[0].lost, agents[0].rank]).toEqual(["c", 0, 3]);
  expect(verdict).toMatch("There is no time for a.");
});

test("an episode that broke off has the worst score in the range, and no other value", () => {
  const { agents, verdict } = summarise(
    [{ x: [5, 0, 7], moves: [10, 0, 20], agentError: ["", "it threw", ""] }],
    {
      measure: { ...X, range: [-3, 9] },
      more: [{ column: "moves", label: "moves" }],
      failures,
    },
  );
  expect(agents[0].measures).toMatchObject({
    x: { count: 3, mean: 3 },
    moves: { count: 2, mean: 15 },
  });
  expect(verdict).toMatch("a lost 1 of 3 episodes (it threw). A lost episode counts as -3.");
});

test("with gaps, a missing value is an episode that was not played", () => {
  const { agents, comparisons } = summarise(
    [
      [9, NaN, 8],
      [1, 2, 3],
    ],
    { gaps: true },
  );
  expect(agents[0]).toMatchObject({ lost: 0, rank: 1, episodes: 2 });
  expect(comparisons[0]).toMatchObject({ leader: "a", count: 2 });
});

test.each([
  ["paired", X, {}],
  ["unpaired", X, { paired: false }],
  ["bounded", { ...X, range: [0, 9] }, {}],
  ["timed", TIME, {}],
])("leaving %s values out never helps an agent", (_, measure, options) => {
  const value = fc.integer({ min: 1, max: 9 });
  const episodes = fc.array(fc.tuple(value, value, fc.boolean()), { minLength: 2, maxLength: 30 });
  const property = (rows) => {
    const rival = rows.map(([, own]) => own);
    const rankOf = (own) => summarise([own, rival], { measure, ...options }).agents[0].rank;
    const whole = rankOf(rows.map(([own]) => own));
    expect(rankOf(rows.map(([own, , hidden]) => (hidden ? NaN : own)))).toBeGreaterThanOrEqual(
      whole,
    );
  };
  fc.assert(fc.property(episodes, property), { seed: 1 });
});
