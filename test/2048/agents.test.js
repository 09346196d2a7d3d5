import fc from "fast-check";
import { expect, test } from "vitest";
import { Engine } from "../../bindings/games/2048/kernel/engine.ts";
import { policyOf } from "../../bindings/games/2048/agents/built-in.ts";
import { game } from "../../bindings/games/2048/game.ts";
import { run } from "../../dist/index.js";
import * as plain from "./plain.js";

const order = fc.shuffledSubarray([..."udrl"], { minLength: 4 }).map((letters) => letters.join(""));
const thousandths = fc.oneof(fc.nat(1000), fc.constantFrom(0, 250, 500, 750, 800, 1000));
const greedy = fc.record({
  alpha: thousandths.map((value) => value / 1000),
  ties: fc.oneof(order, fc.constant("random")),
});
const agents = fc.oneof(
  { weight: 4, arbitrary: greedy.map((parameters) => ({ name: "greedy", parameters })) },
  { weight: 1, arbitrary: fc.constant({ name: "random", parameters: { ties: "random" } }) },
);
const seeds = fc.maxSafeNat();
const episodes = fc.nat(999_000_000);

test("whole games agree with the plain rules, on boards square or not", async () => {
  const sizes = fc.constantFrom(
    [2, 2],
    [3, 3],
    [4, 4],
    [4, 4],
    [2, 8],
    [8, 2],
    [3, 5],
    [5, 4],
    [3, 8],
  );
  const property = fc.asyncProperty(
    sizes,
    agents,
    seeds,
    episodes,
    async (size, agent, seed, start) => {
      const options = { rows: size[0], columns: size[1] };
      const [games] = await game.play({ options, agents: [agent], seed, start, end: start + 1 });
      const row = {
        score: games.score[0],
        moves: games.moves[0],
        highestTile: games.highestTile[0],
      };
      expect(row).toEqual(plain.play(options, agent.parameters, seed, start));
    },
  );
  await fc.assert(property, { numRuns: 200 });
});

test("the SIMD path and the scalar path give the same rows", () => {
  const engine = new Engine();
  const counts = fc.integer({ min: 1, max: 300 });
  const property = fc.property(agents, seeds, episodes, counts, (agent, seed, start, count) => {
    const play = (path) => engine.setPolicy(policyOf(agent)).play(path, seed, start, start + count);
    expect(play("simd")).toEqual(play("scalar"));
  });
  fc.assert(property, { examples: [[{ name: "random", parameters: {} }, 1, 0, 9000]] });
});

test("an 8×8 game goes on past 32768", async () => {
  const experiment = {
    game: "2048",
    options: { rows: 8, columns: 8 },
    agents: ["random"],
    episodes: 1,
  };
  const { measures } = (await run(experiment)).agents[0];
  expect(measures.highestTile.mean).toBeGreaterThan(65536);
  expect(measures.score.mean).toBeGreaterThan(16 * measures.highestTile.mean);
});

test("the means agree with a separate simulator's", async () => {
  const reference = [1094.6, 2414, 3072, 3066, 3076, 2956, 1711, 2004, 2002, 2007, 1927];
  const agents = ["random", "greedy:ties=udrl|random,alpha=0..1/0.25"];
  const result = await run({ game: "2048", agents, episodes: 100_000 });
  expect(result.agents).toHaveLength(reference.length);
  for (const [i, { measures }] of result.agents.entries()) {
    const { mean, standardDeviation, count } = measures.score;
    const error = Math.hypot(standardDeviation / Math.sqrt(count), i === 0 ? 0.5 : 3);
    expect(Math.abs(mean - reference[i])).toBeLessThan(3.5 * error);
  }
  expect(result.agents[0].measures.moves.mean).toBeCloseTo(118.4, 0);
});
