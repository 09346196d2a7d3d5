import { describe, expect, test } from "vitest";
import { InputError, run } from "../dist/index.js";
import { runWithRows } from "./support/rows.js";

const labels = async (agents) =>
  (await run({ game: "2048", agents, episodes: 1 })).agents.map(({ agent }) => agent);

async function threadsStartedBy(action) {
  let threads = 0;
  const count = () => threads++;
  process.on("worker", count);
  await action();
  process.off("worker", count);
  return threads;
}

test("the result is the same for any number of workers", async () => {
  const experiment = { game: "2048", episodes: 120_000 };
  const alone = await run(experiment, { workers: 1 });
  const threads = await threadsStartedBy(async () => {
    expect(await run(experiment, { workers: 3 })).toEqual(alone);
  });
  expect(threads).toBe(3);
});

test("a small run starts no thread", async () => {
  expect(await threadsStartedBy(() => run({ game: "2048", episodes: 300 }, { workers: 8 }))).toBe(
    0,
  );
});

test("a long run begins with the episodes of a short one", async () => {
  const short = await runWithRows({ game: "2048", episodes: 300 });
  const long = await runWithRows({ game: "2048", episodes: 110_000 });
  expect(long.rows.greedy.slice(0, 300)).toEqual(short.rows.greedy);
  expect(long.rows.greedy.every(({ episode }, i) => episode === i)).toBe(true);
});

test("the experiment in a result gives that result again", async () => {
  const result = await run({
    game: "2048",
    agents: ["greedy:alpha=0|1", "random", "random"],
    episodes: 50,
  });
  expect(await run(JSON.parse(JSON.stringify(result.experiment)))).toEqual(result);
});

test.each([1, 2])("with %i workers, progress rises and a signal stops the run", async (workers) => {
  const controller = new AbortController();
  const seen = [];
  const onProgress = (progress) =>
    seen.push(progress) === 3 && controller.abort(new Error("enough"));
  const running = run(
    { game: "2048", episodes: 1e9 },
    { workers, onProgress, signal: controller.signal },
  );
  await expect(running).rejects.toThrow("enough");
  expect(seen).toEqual([50_000, 100_000, 150_000].map((done) => ({ done, total: 2e9 })));
});

test("a signal that is already aborted plays nothing", async () => {
  const options = { signal: AbortSignal.abort(), onRows: expect.unreachable };
  await expect(run({ game: "2048" }, options)).rejects.toHaveProperty("name", "AbortError");
});

describe("agents", () => {
  test("a range steps in exact decimals", async () => {
    expect(await labels(["greedy:alpha=0.05..0.2/0.05"])).toEqual(
      [0.05, 0.1, 0.15, 0.2].map((alpha) => `greedy:alpha=${alpha}`),
    );
  });

  test("two sweeps cross, as a string or as lists", async () => {
    const crossed = await labels(["greedy:alpha=0|1,ties=udrl|random"]);
    expect(crossed).toHaveLength(4);
    expect(await labels([{ name: "greedy", alpha: [0, 1], ties: ["udrl", "random"] }])).toEqual(
      crossed,
    );
  });

  test("case and spaces do not matter, and a repeat is numbered", async () => {
    expect(await labels([" Greedy : Alpha = .50 , TIES = LURD ", "random", "RANDOM"])).toEqual([
      "greedy:alpha=0.5,ties=lurd",
      "random",
      "random#2",
    ]);
  });
});

test.each([
  [null, /an experiment is an object/],
  [{}, /names no game/],
  [{ game: "2048", episode: 5 }, /unknown field "episode": did you mean "episodes"/],
  [{ game: "2048", agents: [] }, /at least one agent/],
  [{ game: "2048", agents: [7] }, /an agent is a string or an object/],
  [{ game: "2048", agents: ["constructor"] }, /unknown agent/],
  [{ game: "2048", agents: [{ name: "greedy", alpha: [] }] }, /at least one value/],
  [{ game: "2048", agents: ["greedy:alpha=0..1/1e-12"] }, /at most 500 agents/],
  [{ game: "2048", agents: ["greedy:alpha=1..0/0.5"] }, /a range rises/],
  [{ game: "2048", agents: ["greedy:alpha=0,alpha=1"] }, /alpha is given twice/],
  [{ game: "2048", options: { rows: 9 } }, /rows must be a whole number from 2 to 8, not 9/],
  [{ game: "2048", seed: NaN }, /seed must be/],
])("%j is refused", async (experiment, message) => {
  const error = await run(experiment).catch((reason) => reason);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test.each([
  [{ worker: 2 }, /did you mean "workers"/],
  [{ onprogress() {} }, /is written "onProgress"/],
  [null, /options must be an object/],
])("the options %j are refused", (options, message) =>
  expect(run({ game: "2048" }, options)).rejects.toThrow(message),
);
