// Workers on a queue beside the local pool, and the memory that Redis needs.

import { playout, type Timed } from "./support/command.js";
import { figure, median, percent, show } from "./support/measure.js";
import { withQueue } from "./support/queue.js";

const GAMES = 10_000_000;
const ROUNDS = 3;

await withQueue(async ({ url, info }) => {
  const greedy = (games: number, where: string): Promise<Timed> =>
    playout(`run 2048 --agent greedy --episodes ${games} ${where} --out $DIR`);

  // Each round is its own comparison, since a shared machine's speed drifts.
  const rounds: number[][] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const pool = GAMES / (await greedy(GAMES, "--workers 2")).seconds;
    const queue = GAMES / (await greedy(GAMES, `--queue ${url}`)).seconds;
    rounds.push([pool, queue, queue / pool]);
  }
  const middle = [0, 1, 2].map((i) => median(rounds.map((round) => round[i])));
  show(
    "10 million greedy games, in games a second",
    ["round", "a pool of two threads", "two workers on a queue", "share"],
    [...rounds, middle].map(([pool, queue, share], i) => [
      i < ROUNDS ? `${i + 1}` : "median",
      figure(pool),
      figure(queue),
      percent(share),
    ]),
  );

  const peaks: string[][] = [];
  for (const games of [2e6, 20e6]) {
    let peak = 0;
    const sample = async (): Promise<number> =>
      (peak = Math.max(peak, await info("memory", "used_memory")));
    const timer = setInterval(sample, 20);
    await greedy(games, `--queue ${url}`).finally(() => clearInterval(timer));
    peaks.push([figure(games), figure(peak / 2 ** 20)]);
  }
  show("Redis's peak memory", ["games", "MB"], peaks);
});
