// Real runs that once had a wrong or impossible verdict.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Tally } from "../../bindings/stats/tally.ts";
import { run } from "../../dist/index.js";
import { output, scratch } from "../support/cli.js";
import { stream } from "../support/random.js";
import { runWithRows } from "../support/rows.js";

const grid = (agents, episodes, size, options) =>
  run({ game: "grid", agents, episodes, options: { size } }, options);

test("a search that gives up on most maps comes last", async () => {
  const { agents, verdict } = await grid(["jps", "astar", "backtracking:budget=30"], 200, 64);
  expect(agents[2].rank).toBe(3);
  expect(verdict).toMatch("backtracking:budget=30 lost 182 of 200 episodes (out of budget).");
});

test("give-ups are counted in the verdict", async () => {
  const { comparisons, verdict } = await grid(["astar", "backtracking:budget=300"], 30, 64);
  const { lost, count } = comparisons[0];
  expect(comparisons[0]).toMatchObject({ leader: "astar", outcome: "better" });
  expect([lost[0], count + lost[1]]).toEqual([0, 30]);
  expect(count).toBeGreaterThan(0);
  expect(verdict).toMatch(`backtracking:budget=300 lost ${lost[1]} of 30 episodes`);
});

test("a wide gap in time is shown on few maps, and no time is below zero", () => {
  // As skewed as the times of real searches, but the same on every machine.
  const random = stream(1, 0, 0);
  const maps = Array.from({ length: 20 }, () => 1000 * 50 ** (random() ** 3));
  const time = { column: "time", label: "time", better: "lower", time: true, range: [0, Infinity] };
  const tally = new Tally(["quick", "slow"], [time], []);
  tally.add("quick", { time: maps });
  tally.add("slow", { time: maps.map((each) => 2 * each * 1000 ** (random() ** 4)) });
  const { agents, comparisons, verdict } = tally.findings().summary;
  expect(verdict).toMatch(/^quick beats slow: it is [\d,.]+× as fast \(/);
  expect(comparisons[0].ratio.interval[0]).toBeGreaterThan(1);
  for (const { measures } of agents) expect(measures.time.interval[0]).toBeGreaterThan(0);
});

test("8 right answers against none leave room for doubt", async () => {
  const files = { "gives-up.js": "export const findPath = () => null;" };
  const { verdict } = await grid(["gives-up.js", "astar"], 8, 16, { files });
  expect(verdict).toMatch(
    "higher by 1 (95% interval 0.541 to 1). gives-up.js lost 8 of 8 episodes",
  );
});

const TIMED = [
  ["grid", "findPath", { size: 8 }],
  ["pirates", "solve", {}],
];

test.each(TIMED)(
  "in %s, episodes take turns on instances, however they are cut",
  async (game, name, options) => {
    const code = `const instance = (globalThis.loaded = (globalThis.loaded ?? 0) + 1);
    export const ${name} = () => ({ path: null, expanded: instance });`;
    const { rows } = await runWithRows(
      { game, options, agents: ["mine.js"], episodes: 20 },
      { files: { "mine.js": code } },
    );
    const instances = rows["mine.js"].map(({ expanded }) => expanded);
    expect(new Set(instances).size).toBe(8);
    expect(instances.slice(8)).toEqual(instances.slice(0, 12));
  },
);

test.each(TIMED)("in %s, an async module gets its parameters", async (game, name, options) => {
  const code = `export const parameters = { count: 1 };
    export const ${name} = async ({ parameters }) => ({ path: null, expanded: parameters.count });`;
  const { agents } = await run(
    { game, options, agents: ["mine.js:count=3|4"], episodes: 2 },
    { files: { "mine.js": code } },
  );
  expect(agents.map(({ measures }) => measures.expanded.mean)).toEqual([3, 4]);
});

test("the time of an async module includes its waiting", async () => {
  const code = "export const findPath = () => new Promise((done) => setTimeout(done, 3, null));";
  const { agents } = await grid(["mine.js"], 1, 8, { files: { "mine.js": code } });
  expect(agents[0].measures.nanoseconds.mean).toBeGreaterThan(1e6);
});

test("a pirates program gets the whole of input.txt", async () => {
  const cwd = scratch();
  writeFileSync(
    join(cwd, "bot.mjs"),
    `import { createInterface } from "node:readline";
    for await (const line of createInterface({ input: process.stdin })) {
      const { text, input } = JSON.parse(line);
      console.log(JSON.stringify({ path: null, seen: Number(input === text + "\\n1\\n") }));
    }`,
  );
  const words = ["run", "pirates", "--agent", "exec:node bot.mjs", "--episodes", "3", "--json"];
  expect(JSON.parse(await output(words, { cwd })).agents[0].measures.seen).toMatchObject({
    count: 3,
    mean: 1,
  });
});

test("a module that throws loses that episode, and the others are still timed", async () => {
  const code = "export function findPath() { throw new Error('no'); }";
  const { agents, best, verdict } = await run(
    {
      game: "grid",
      options: { size: 8 },
      agents: ["mine.js", "astar"],
      episodes: 8,
      onError: "lose",
    },
    { files: { "mine.js": code } },
  );
  expect([best, agents[1].measures.nanoseconds.count]).toEqual(["astar", 8]);
  expect(verdict).toMatch(/mine.js lost 8 of 8 episodes .*threw Error: no/);
});

test.each(TIMED)("in %s, a module gets each timed question once", async (game, name, options) => {
  const code = `const seen = new Map();
    export function ${name}({ text, rows, start, goal }) {
      const key = text ?? [rows, start, goal].join();
      seen.set(key, (seen.get(key) ?? 0) + 1);
      return { path: null, expanded: [...seen.values()].slice(3).reduce((a, b) => Math.max(a, b), 0) };
    }`;
  const { agents } = await run(
    { game, options, agents: ["mine.js"], episodes: 24 },
    { files: { "mine.js": code } },
  );
  expect(agents[0].measures.expanded).toMatchObject({ minimum: 1, maximum: 1 });
});
