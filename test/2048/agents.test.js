import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Engine } from "../../bindings/games/2048/kernel/engine.ts";
import { policyOf } from "../../bindings/games/2048/agents/built-in.ts";
import { game } from "../../bindings/games/2048/game.ts";
import { hintFrom } from "../../bindings/games/2048/agents/hint.ts";
import { parseBoard } from "../../bindings/games/2048/rules/board.ts";
import { run } from "../../dist/index.js";
import { stream } from "../support/random.js";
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

describe.each([
  ["a line", { line: ([a, b]) => (a - 0.3 * b) % 7 }],
  ["a placed line", { placed: true, line: (tiles, { index }) => (tiles.at(-1) * index) / 3 }],
  ["cells", { cells: (cells) => cells.reduce((sum, cell, i) => sum + (i % 3) * cell * cell, 0) }],
])("greedy play by %s", (_, evaluator) => {
  test.each(["2×2", "4×4", "3×3", "2×8", "8×2", "3×5", "5×4", "3×7"])(
    "gives the same rows in the lanes as alone on %s",
    (size) => {
      const [rows, columns] = size.split("×").map(Number);
      for (const ties of ["random", "ldru"]) {
        const policy = policyOf({ name: "module", parameters: { ties } }, evaluator);
        const play = (path) => Engine.for(policy).resize({ rows, columns }).play(path, 3, 7, 47);
        expect(play("simd")).toEqual(play("scalar"));
      }
    },
  );
});

test("every shape plays the same games in the lanes as alone", () => {
  const engine = new Engine();
  const sides = [2, 3, 4, 5, 6, 7, 8];
  const greedily = { name: "greedy", parameters: { alpha: 0.7, ties: "random" } };
  for (const [rows, columns] of sides.flatMap((r) => sides.map((c) => [r, c]))) {
    // Games grow so fast with the board that the largest get one, and none that is greedy.
    const cells = rows * columns;
    if (cells === 64) continue;
    for (const agent of [{ name: "random", parameters: {} }, ...(cells <= 42 ? [greedily] : [])]) {
      engine.resize({ rows, columns }).setPolicy(policyOf(agent));
      const play = (path) => engine.play(path, 3, 0, cells <= 25 ? 40 : 1);
      expect([rows, columns, play("simd")]).toEqual([rows, columns, play("scalar")]);
    }
  }
});

describe("montecarlo", () => {
  test.each(["2 4 8 0/16 32 4 2/8 64 16 4/2 8 128 2", "0 2 4/4 8 8", "2 4/4 8/8 16/0 2/0 0"])(
    "values each move on %s as plain random games do",
    (text) => {
      const [board, games] = [parseBoard(text), 1500];
      const policy = policyOf({ name: "montecarlo", parameters: { playouts: 100_000 } });
      const { move, values } = hintFrom(policy, board);
      const random = stream(1, 0, 0);
      const scoreAfter = ({ board: after, reward }) => {
        const next = plain.addTile(after, random);
        const legal = plain.MOVES.map((each) => plain.slide(next, each)).filter(
          ({ moved }) => moved,
        );
        return reward + (legal.length ? scoreAfter(legal[Math.floor(random() * legal.length)]) : 0);
      };
      for (const each of plain.MOVES) {
        const slid = plain.slide(board, each);
        expect(values[each] !== null).toBe(slid.moved);
        if (!slid.moved) continue;
        const scores = Array.from({ length: games }, () => scoreAfter(slid));
        const mean = scores.reduce((sum, score) => sum + score) / games;
        const error =
          Math.sqrt(scores.reduce((sum, score) => sum + (score - mean) ** 2, 0)) / games;
        expect(Math.abs(values[each] - mean)).toBeLessThanOrEqual(4 * error);
      }
      expect(values[move]).toBe(Math.max(...Object.values(values)));
    },
  );

  test("scores more with more playouts, and its replays are its rows", async () => {
    const [options, seed] = [{ rows: 3, columns: 3 }, 2];
    const agents = [1, 30].map((playouts) => ({ name: "montecarlo", parameters: { playouts } }));
    const [few, many] = await game.play({ options, agents, seed, start: 0, end: 30 });
    const total = ({ score }) => score.reduce((sum, each) => sum + each);
    expect(total(many)).toBeGreaterThan(1.5 * total(few));
    const steps = [...(await game.replay({ options, agent: agents[1], seed, episode: 7 }))];
    expect(steps.at(-1).data.score).toBe(many.score[7]);
    expect([total(few), total(many)]).toMatchInlineSnapshot(`
      [
        12248,
        38992,
      ]
    `);
  });
});

test("rates are for the tiles that occur, beside the four that are always there", async () => {
  const experiment = { game: "2048", options: { rows: 2, columns: 2 }, agents: ["random"] };
  const [{ rates }] = (await run(experiment)).agents;
  expect(Object.keys(rates).map((name) => Number(name.slice(7)))).toEqual([
    256, 512, 1024, 2048, 8, 16, 32,
  ]);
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
