// Tuning: the loss that it leaves on noisy functions, its speed, and greedy's α.
// pycma and Optuna are run by the Python in PLAYOUT_PYTHON, or by python3, if it has them.

import { execFile, spawnSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { buildSync } from "esbuild";
import type * as Playout from "../bindings/index.js";
import { randomStream } from "../bindings/core/random.js";
import { figure, median, medians, percent, show, times } from "./support/measure.js";
import { BOUND, LOSSES, type LossName, normal } from "./support/noisy-functions.js";
import { remainingLoss, START } from "./support/noisy-functions.js";

const { run, tune }: typeof Playout = await import(pathToFileURL("dist/node.js").href);

const SEEDS = Array.from({ length: 20 }, (_, i) => i + 1);
const BUDGET = 20_000;
/** One episode's standard deviation, as a share of the loss at the start. */
const NOISE = Number(process.env.PLAYOUT_NOISE ?? 0.1);
const PYTHON = process.env.PLAYOUT_PYTHON ?? "python3";

/** Each peer is tried with each of its settings, and the best of them counts. */
const RANDOM_CANDIDATES = [50, 200, 1000];
const PEERS = {
  pycma: {
    module: "cma",
    settings: [
      { generations: 20, population: 4 },
      { generations: 50, population: 2 },
    ],
  },
  optuna: { module: "optuna", settings: [{ trials: 100 }] },
};

const [{ text: GAME }] = buildSync({
  entryPoints: ["bench/support/noisy-game.ts"],
  bundle: true,
  format: "esm",
  write: false,
}).outputFiles;

async function playoutLoss(name: LossName, size: number): Promise<number> {
  const losses = [];
  for (const seed of SEEDS) {
    const tuning = { game: "game.js", options: { name, noise: NOISE }, agent: `size${size}` };
    const files = { "game.js": GAME };
    const { parameters } = await tune({ ...tuning, episodes: BUDGET, seed }, { files, workers: 1 });
    losses.push(remainingLoss(name, Object.values(parameters) as number[]));
  }
  return median(losses);
}

function randomSearch(name: LossName, size: number, candidates: number, seed: number): number {
  const random = randomStream(seed, 0, 0);
  const tried = Array.from({ length: candidates }, (_, i) => {
    const point = Array.from({ length: size }, () => (i ? BOUND * (2 * random() - 1) : START));
    const loss = remainingLoss(name, point);
    return { loss, seen: loss + (NOISE * normal(random)) / Math.sqrt(BUDGET / candidates) };
  });
  return tried.reduce((best, each) => (each.seen < best.seen ? each : best)).loss;
}

async function peerLoss(tuner: keyof typeof PEERS, name: LossName, size: number): Promise<number> {
  const start = Array(size).fill(START);
  const job = { tuner, name, start, bound: BOUND, budget: BUDGET, noise: NOISE, seeds: SEEDS };
  const losses = [];
  for (const settings of PEERS[tuner].settings) {
    const words = ["bench/peers/tuners.py", JSON.stringify({ ...job, settings })];
    const env = { ...process.env, OMP_NUM_THREADS: "1" };
    const points: number[][] = JSON.parse(
      (await promisify(execFile)(PYTHON, words, { env })).stdout,
    );
    losses.push(median(points.map((point) => remainingLoss(name, point))));
  }
  return Math.min(...losses);
}

async function quality(): Promise<void> {
  const peers = (Object.keys(PEERS) as (keyof typeof PEERS)[]).filter(
    (peer) => spawnSync(PYTHON, ["-c", `import ${PEERS[peer].module}`]).status === 0,
  );
  const rows = [];
  for (const name of Object.keys(LOSSES) as LossName[]) {
    for (const size of [2, 6, 20]) {
      const own = await playoutLoss(name, size);
      const random = RANDOM_CANDIDATES.map((candidates) =>
        median(SEEDS.map((seed) => randomSearch(name, size, candidates, seed))),
      );
      const others = [Math.min(...random)];
      for (const peer of peers) others.push(await peerLoss(peer, name, size));
      rows.push([
        name,
        `${size}`,
        own.toExponential(1),
        ...others.map((loss) => times(loss / own)),
      ]);
    }
  }
  show(
    `Loss left after ${figure(BUDGET)} episodes with noise ${NOISE}, and how many times that the others leave (medians of ${SEEDS.length} seeds)`,
    ["function", "parameters", "playout", "random search", ...peers],
    rows,
  );
}

/** The run plays the tuned agent, whose episodes are a little longer than the average candidate's. */
async function speed(agent: string, episodes: number): Promise<string[]> {
  const tuned = (await tune({ game: "2048", agent, episodes })).agent;
  const rateOf = (work: () => Promise<unknown>) => async (): Promise<number> => {
    const began = performance.now();
    await work();
    return episodes / ((performance.now() - began) / 1000);
  };
  const rate = await medians(3, {
    run: rateOf(() => run({ game: "2048", agents: [tuned], episodes })),
    tune: rateOf(() => tune({ game: "2048", agent, episodes })),
  });
  return [
    agent,
    figure(episodes),
    figure(rate.run),
    figure(rate.tune),
    percent(rate.tune / rate.run),
  ];
}

async function alpha(): Promise<void> {
  const rows = [];
  for (const seed of SEEDS.slice(0, 3)) {
    const { parameters, improved } = await tune({ game: "2048", agent: "greedy", seed });
    const isBest = Number(parameters.alpha) >= 0.75 && Number(parameters.alpha) < 1;
    rows.push([
      `${seed}`,
      `${parameters.alpha}`,
      ...[isBest, improved].map((is) => (is ? "yes" : "no")),
    ]);
  }
  show(
    "greedy's α, at the default budget",
    ["seed", "α", "from 0.75 and below 1", "gain confirmed"],
    rows,
  );
}

await quality();
show(
  "Episodes a second",
  ["agent", "episodes", "run()", "tune()", "share"],
  [
    await speed("greedy", 2_000_000),
    await speed("examples/agents/2048-snake.ts", 200_000),
    await speed("examples/agents/2048-tunable.ts", 30_000),
  ],
);
await alpha();
