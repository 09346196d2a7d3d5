// What the whole command costs over the kernel: starting, storing and statistics.

import { game } from "../bindings/games/2048/game.js";
import { playout, type Timed } from "./support/command.js";
import { figure, medians, percent, show, times } from "./support/measure.js";

const GAMES = 10_000_000;
const SHARD = 50_000;

const run = (games: number, workers: number): Promise<Timed> =>
  playout(`run 2048 --agent greedy --episodes ${games} --workers ${workers} --out $DIR`);

async function kernelRate(games: number): Promise<number> {
  const began = performance.now();
  const agents = [{ name: "greedy", parameters: { alpha: 0.5, ties: "udrl" } }];
  for (let start = 0; start < games; start += SHARD) {
    await game.play({
      options: { rows: 4, columns: 4 },
      agents,
      inputs: {},
      seed: 1,
      start,
      end: start + SHARD,
    });
  }
  return games / ((performance.now() - began) / 1000);
}

const rate = await medians(3, {
  kernel: () => kernelRate(GAMES / 2),
  oneWorker: async () => GAMES / (await run(GAMES, 1)).seconds,
  twoWorkers: async () => GAMES / (await run(GAMES, 2)).seconds,
  async twoProcesses() {
    const both = await Promise.all([run(GAMES / 2, 1), run(GAMES / 2, 1)]);
    return both.reduce((sum, { seconds }) => sum + GAMES / 2 / seconds, 0);
  },
});
show(
  "playout run, 10 million greedy games",
  ["", "games/s", "share"],
  [
    ["the kernel alone", figure(rate.kernel), ""],
    [
      "one worker",
      figure(rate.oneWorker),
      `${percent(rate.oneWorker / rate.kernel)} of the kernel`,
    ],
    ["two processes", figure(rate.twoProcesses), ""],
    [
      "two workers",
      figure(rate.twoWorkers),
      `${percent(rate.twoWorkers / rate.twoProcesses)} of two processes`,
    ],
  ],
);

const rows = [];
for (const workers of [1, 2]) {
  const [short, long] = [(await run(2e6, workers)).megabytes, (await run(20e6, workers)).megabytes];
  rows.push([String(workers), figure(short), figure(long), times(long / short)]);
}
show("Peak memory in MB", ["workers", "2 million games", "20 million", "ratio"], rows);
