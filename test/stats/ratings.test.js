// Ratings of simulated games, whose true ratings are known.

import { expect, test } from "vitest";
import { coverageByRank, roundRobin } from "../../bench/support/simulation.ts";
import { rateGames } from "../../bindings/tournament/standings.ts";
import { listOf } from "./support.js";

const record = (first, second, wins, losses) =>
  listOf(wins + losses, (i) => ({ first, second, points: Number(i < wins) }));

test.each([
  [4, 300, 400],
  [4, 1500, 400],
  [8, 1400, 300],
])("the intervals of %d agents over %d Elo cover every rank", (size, width, trials) => {
  expect(Math.min(...coverageByRank(size, width, trials))).toBeGreaterThanOrEqual(0.93);
});

test.each([2, 3, 5])("%d equal agents seldom get a winner", (size) => {
  const runs = listOf(300, (seed) => roundRobin(Array(size).fill(0), seed));
  const claims = ({ best, comparisons }) =>
    best || comparisons.some(({ outcome }) => outcome === "better");
  expect(runs.filter(claims).length / runs.length).toBeLessThanOrEqual(0.05);
});

test("two agents are rated by Elo's formula, and a perfect score has an open end", () => {
  const { ratings, verdict } = rateGames(record("a", "b", 84, 16));
  expect(ratings[0].elo - ratings[1].elo).toBeCloseTo(400 * Math.log10(84 / 16));
  expect(verdict).toMatch(
    /^a beats b: 84.0% \(\+288 Elo, 95% interval .*\), 84 wins, 0 draws, 16 losses/,
  );
  const [top, bottom] = rateGames(record("a", "b", 20, 0)).ratings;
  expect([top.high, bottom.low, top.low > 0]).toEqual([null, null, true]);
});

test("a leader that loses to another agent is not best", () => {
  const games = [
    ...record("a", "b", 30, 70),
    ...record("a", "c", 99, 1),
    ...record("b", "c", 50, 50),
  ];
  expect(rateGames(games)).toMatchObject({
    best: null,
    verdict: expect.stringMatching(/a has the highest.*loses to b/),
  });
});

test("players that no games link are not rated together", () => {
  expect(() => rateGames([...record("a", "b", 3, 1), ...record("c", "d", 3, 1)])).toThrow(
    /links a with c/,
  );
});
