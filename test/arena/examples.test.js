// The example games, held against answers that are known.

import { spawnSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { run } from "../../dist/node.js";
import { output, scratch } from "../support/cli.js";
import { example } from "./support.js";

/** Those in TypeScript. The others are in test/search. */
const NAMES = readdirSync("examples/games").flatMap(
  (file) => /^([^.]+)\.ts$/.exec(file)?.[1] ?? [],
);

/** Within four standard errors. */
function expectMean({ mean, standardDeviation, count }, truth) {
  expect(Math.abs(mean - truth)).toBeLessThan((4 * standardDeviation) / Math.sqrt(count));
}

test.each(NAMES)("%s conforms", async (name) => {
  expect(await output(["check", example(name)])).toMatch(/conforms/);
});

test("their types are inferred, and a wrong use of a state or an option is an error", () => {
  const wrong = `import { defineGame } from "playout";
    export default defineGame({
      options: { stones: 21 },
      start: ({ options }) => ({ stones: options.stones.length }),
      moves: (state) => [state.pebbles],
      play: (state) => state,
      scores: () => [1],
    });`;
  const cwd = scratch();
  const compilerOptions = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    module: "preserve",
    types: [],
    paths: { playout: [example("../../bindings/rules/definition")] },
  };
  const files = [...NAMES.map(example), "wrong.ts", example("../../bindings/build.d")];
  writeFileSync(join(cwd, "wrong.ts"), wrong);
  writeFileSync(join(cwd, "tsconfig.json"), JSON.stringify({ compilerOptions, files }));
  const { stdout } = spawnSync("npx", ["tsc", "--project", cwd], { encoding: "utf8" });
  expect(stdout.trim().split("\n")).toEqual([
    expect.stringMatching(/'length' does not exist on type 'number'/),
    expect.stringMatching(/'pebbles' does not exist/),
  ]);
});

test("in random tic-tac-toe the first seat wins 58.49%, the second 28.81%, and 12.70% are drawn", async () => {
  const counts = { 1: 0, 0: 0, 0.5: 0 };
  const onRows = ({ columns }) => columns.seat0.forEach((score) => counts[score]++);
  await run({ game: example("tic-tac-toe"), agents: ["random"], episodes: 200_000 }, { onRows });
  for (const [score, share] of [
    [1, 0.5849],
    [0, 0.2881],
    [0.5, 0.127],
  ]) {
    expect(Math.abs(counts[score] / 200_000 - share)).toBeLessThan(0.004);
  }
});

test("full minimax never loses at tic-tac-toe", async () => {
  const full = "minimax:depth=9";
  const experiment = {
    game: example("tic-tac-toe"),
    agents: [full],
    opponents: ["random", "mcts", full],
    episodes: 45,
  };
  const [{ measures }] = (await run(experiment)).agents;
  expect([measures.seat0.minimum, measures.seat1.minimum]).toEqual([0.5, 0.5]);
});

test("in Connect Four, more search is stronger", async () => {
  const experiment = {
    game: example("connect4.as"),
    agents: ["mcts:iterations=300", "greedy"],
    opponents: ["montecarlo:playouts=3"],
    episodes: 200,
  };
  const [mcts, greedy] = (await run(experiment)).agents.map(
    ({ measures }) => measures.score.interval,
  );
  expect(mcts[0]).toBeGreaterThan(0.5);
  expect(greedy[1]).toBeLessThan(0.5);
});

test("holding at 20 makes 8.1418 a turn in Pig", async () => {
  const { agents } = await run({ game: example("pig"), agents: ["hold"], episodes: 10_000 });
  expectMean(agents[0].measures.pointsPerTurn, 8.1418);
});

test("the first seat of Kuhn poker is worth −1/18 in equilibrium", async () => {
  const { agents } = await run({
    game: example("kuhn-poker"),
    agents: ["equilibrium"],
    episodes: 100_000,
  });
  expectMean(agents[0].measures.seat0, -1 / 18);
});

test("the newsvendor's best stock is the 75th percentile, for 112.5 a day", async () => {
  const result = await run({ game: example("newsvendor"), agents: ["fixed:stock=55..95/10"] });
  expect(result.best).toBe("fixed:stock=75");
  expectMean(result.agents[2].measures.profit, 112.5);
});

test("with two players of Factions, a giant scores what counting all deals gives", async () => {
  const highest = [1, 3, 5, 7, 9, 11].map((ways) => ways / 36);
  const scoreWith = (bonus) =>
    highest
      .flatMap((own, a) =>
        highest.map((other, b) => (own * other * (1 + Math.sign(a + bonus - b))) / 2),
      )
      .reduce((sum, part) => sum + part);
  const experiment = { game: example("factions"), agents: ["highest"], options: { players: 2 } };
  const { balance, verdict } = await run({ ...experiment, episodes: 5000 });
  const [low, high] = balance.find(({ value }) => value === "giants").interval;
  expect((scoreWith(0) + 2 * scoreWith(1)) / 3).toSatisfy((truth) => low < truth && truth < high);
  expect(verdict).toMatch(/^The game favours faction giants\./);
});
