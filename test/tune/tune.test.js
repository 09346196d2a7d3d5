import { describe, expect, test } from "vitest";
import { setUp } from "../../bindings/experiment/setup.ts";
import { randomStream } from "../../bindings/core/random.ts";
import { playTimed } from "../../bindings/core/game.ts";
import { schemasOf } from "../../bindings/core/declarations.ts";
import { planTuning } from "../../bindings/tune/plan.ts";
import { runTuning } from "../../bindings/tune/tune.ts";
import { InputError, run, tune } from "../../dist/node.js";
import { CHROMIUM, DIST, host, openPage } from "../support/browser.js";
import { REDIS, startRedis, startWorker } from "../support/redis.js";
import { episodeGame, LINE, NIM, NIM_AGENT } from "./games.js";

const files = { "line.js": LINE, "nim.js": NIM, "taker.js": NIM_AGENT };
const HEURISTIC = { game: "2048", agent: "line.js", episodes: 3000 };

const tuneOwn = (source, tuning) =>
  tune(
    { game: "game.js", agent: "own", episodes: 3000, ...tuning },
    { files: { "game.js": source }, workers: 1 },
  );

describe("tune()", () => {
  test("improves a 2048 heuristic within its budget, and run() repeats the confirmation", async () => {
    const progress = [];
    const result = await tune(HEURISTIC, { files, onProgress: (each) => progress.push(each) });
    const { parameters, agent, improved, confirmation, generations } = result;
    expect(agent).toBe(`line.js:empty=${parameters.empty},step=${parameters.step}`);
    expect([improved, confirmation.best]).toEqual([true, agent]);
    expect(confirmation.experiment.agents).toEqual([agent, "line.js"]);
    expect(generations.at(-1).episodes + 2 * confirmation.experiment.episodes).toBeLessThanOrEqual(
      3000,
    );
    expect(progress.at(-1)).toEqual({ done: 3000, total: 3000 });
    expect(await run(confirmation.experiment, { files })).toEqual(confirmation);
  });

  test("finds the best region of greedy's α", async () => {
    const { parameters } = await tune({ game: "2048", agent: "greedy", episodes: 1_500_000 });
    expect(Object.keys(parameters)).toEqual(["alpha"]);
    expect(parameters.alpha).toBeGreaterThanOrEqual(0.75);
    expect(parameters.alpha).toBeLessThan(1);
  });

  test("keeps what the agent sets, unless that is named", async () => {
    const small = { ...HEURISTIC, agent: "line.js:step=3,corner=2", episodes: 100 };
    expect((await tune(small, { files })).agent).toMatch(/^line.js:step=3,corner=2,empty=[\d.]+$/);
    const named = await tune(
      { ...small, parameters: [" STEP = 2..4/1, mode=safe|bold"] },
      { files },
    );
    expect(named.agent).toMatch(/^line.js:step=[234],corner=2,mode=(safe|bold)$/);
  });

  test.each([
    ["its starting self, which three values always beat", undefined, [4, 6, 8]],
    ["random", ["random"], [4]],
  ])("learns nim against %s", async (_, opponents, best) => {
    const result = await tune(
      { game: "nim.js", agent: "taker.js", opponents, episodes: 3000 },
      { files },
    );
    expect(best).toContain(result.parameters.multiple);
    expect(result.improved).toBe(true);
    expect(result.confirmation.experiment.opponents).toEqual(opponents ?? ["taker.js"]);
  });

  test("lowers a measure where lower is better, and points out a bound", async () => {
    const game = episodeGame("{ cost: (x - 7) ** 2 + 3 * y + u }", 'lowerIsBetter: ["cost"]');
    const { parameters, improved, warnings } = await tuneOwn(game);
    expect([parameters.x, improved]).toEqual([expect.closeTo(7, 0), true]);
    expect(warnings).toEqual([expect.stringMatching(/^y ended .* its lower bound, 0/)]);
  });

  test("avoids high scores where some episodes are lost", async () => {
    const game = `export default { episode: ({ agent, parameters, random }) => ({ score: agent.bid(parameters, random()) }) };`;
    const agent = `export const parameters = { x: { default: 2, min: 0, max: 10 } };
      export const bid = ({ x }, u) => (x > 5 && u < 0.5 ? null.x : x - 100);`;
    const { parameters, warnings } = await tune(
      { game: "game.js", agent: "bid.js", episodes: 3000, onError: "lose" },
      { files: { "game.js": game, "bid.js": agent } },
    );
    expect(parameters.x).toBeGreaterThan(4.5);
    expect(parameters.x).toBeLessThanOrEqual(5);
    expect(warnings.join()).toMatch(/were lost or had no value/);
  });

  test("names the values that brought a fault out", async () => {
    const game = episodeGame("{ score: x > 5 ? null.x : x }");
    await expect(tuneOwn(game)).rejects.toThrow(/it threw .*in the search, with x=([5-9]|10)/);
  });

  test("the example is the built-in heuristic", async () => {
    const agents = ["", ",heuristic=examples/agents/2048-tunable.ts"].map(
      (own) => `expectimax:depth=1${own}`,
    );
    const { comparisons } = await run({ game: "2048", agents, episodes: 20 });
    expect(comparisons[0].outcome).toBe("identical");
  });

  test.each([
    [{ agent: undefined }, /names no agent/],
    [{ agent: "greedy:alpha=0|1" }, /one agent is tuned at a time/],
    [{ agent: "random" }, /random has nothing to tune/],
    [{ agent: "greedy:alpha=0.2" }, /--parameter alpha/],
    [{ game: "nim.js", agent: "minimax" }, /a count such as depth/],
    [{ agent: "exec:node bot.js" }, /a program declares no parameters/],
    [{ parameters: ["emty"] }, /did you mean "empty"/],
    [{ parameters: ["corner"] }, /corner: it has no bounds/],
    [{ parameters: ["empty=0..500"] }, /from 0 to 100, not 500/],
    [{ parameters: ["empty=9..1"] }, /the lower first/],
    [{ parameters: ["empty=5"] }, /are written min\.\.max/],
    [{ parameters: ["empty=0..9/log"] }, /min above 0/],
    [{ parameters: ["empty=0..9/0.5"] }, /are written min\.\.max/],
    [{ parameters: ["empty", "empty"] }, /given twice/],
    [{ parameters: [] }, /at least one name/],
    [{ parameters: { empty: 1 } }, /must be a list/],
    [{ episodes: 10 }, /2 parameters cannot be tuned in under 24/],
    [{ budget: 10 }, /unknown field "budget"/],
  ])("refuses %j", async (change, message) => {
    const refused = tune({ ...HEURISTIC, ...change }, { files });
    await expect(refused).rejects.toThrow(message);
    await expect(refused).rejects.toBeInstanceOf(InputError);
  });

  test("stops at a signal", async () => {
    const controller = new AbortController();
    const options = {
      files,
      signal: controller.signal,
      onProgress: () => controller.abort(new Error("enough")),
    };
    await expect(tune({ ...HEURISTIC, episodes: 1e8 }, options)).rejects.toThrow("enough");
  });
});

describe("the result is the same", () => {
  const small = { ...HEURISTIC, episodes: 600 };
  const onOneThread = () => tune(small, { files, workers: 1 });

  test("on any number of threads", async () => {
    expect(await tune(small, { files, workers: 5 })).toEqual(await onOneThread());
  });

  test.skipIf(!REDIS)("on a queue", async () => {
    const { url } = await startRedis();
    await startWorker(url, { flags: ["--allow-modules"] });
    expect(await tune(small, { files, queue: url })).toEqual(await onOneThread());
  });

  test.skipIf(!CHROMIUM)("in a browser", async () => {
    const page = await openPage();
    await page.goto(await host(DIST, { "/index.html": '<link rel="icon" href="data:,">' }));
    const call = `tune(${JSON.stringify(small)}, ${JSON.stringify({ files })})`;
    const result = await page.evaluate(`import("/index.js").then(({ tune }) => ${call})`);
    expect(result).toEqual(await onOneThread());
  });
});

describe("with parameters that have no effect", () => {
  /** Tunes on the calling thread, which is quick enough for hundreds of tunings. */
  async function tuneIdle(draw, seed, played = []) {
    const game = {
      name: "idle",
      rules: 1,
      options: {},
      agents: { own: { parameters: schemasOf({ x: { default: 2, min: 0, max: 10 } }) } },
      defaults: {},
      columns: { score: "float64" },
      rates: [],
      measures: () => [{ column: "score", label: "score", better: "higher" }],
      secondsPerEpisode: () => 1e-4,
      play({ seed, start, end, agents: [{ parameters }] }) {
        played.push({ seed, start, end });
        const random = randomStream(seed + Math.round(1e9 * parameters.x), start, 0);
        return [{ score: Float64Array.from({ length: end - start }, () => draw(random())) }];
      },
    };
    const setup = setUp({ game: "idle", options: {}, agents: ["own"], episodes: 160, seed }, game);
    const executor = { width: 1, play: (shard) => playTimed(game, shard) };
    return (await runTuning(planTuning(setup, undefined, true), { executor })).result;
  }

  test.each([
    ["skewed scores", (u) => Math.log(1 - u) ** 2],
    ["wins and losses", Math.round],
    ["scores of which some are missing", (u) => (u < 0.2 ? NaN : u)],
  ])("at most one tuning in 20 shows a gain in %s", async (_, draw) => {
    let [gains, luckyInSearch] = [0, 0];
    for (let seed = 1; seed <= 300; seed++) {
      const { improved, parameters } = await tuneIdle(draw, seed);
      gains += improved;
      luckyInSearch += parameters.x !== 2;
    }
    expect(luckyInSearch).toBeGreaterThan(280);
    expect(gains).toBeLessThanOrEqual(15);
  });

  test("the confirmation shares neither a seed nor an episode's number with the search", async () => {
    const played = [];
    const { experiment } = (await tuneIdle((u) => u, 1, played)).confirmation;
    const searched = played.slice(0, -2);
    expect(played.slice(-2)).toEqual(
      Array(2).fill({ seed: 1, start: 0, end: experiment.episodes }),
    );
    expect(searched.filter(({ seed, start }) => seed === 1 || start < experiment.episodes)).toEqual(
      [],
    );
  });
});
