// Workers on a queue beside the local pool, and what a shard costs the coordinator and Redis.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { Redis } from "ioredis";
import { playout, type Timed } from "./support/command.js";
import { figure, median, percent, show } from "./support/measure.js";

const GAMES = 20_000_000;
const ROUNDS = 5;
const SHARD_GAMES = 50_000;

const children: ChildProcess[] = [];

async function launch(command: string, words: string, ready: "stdout" | "stderr"): Promise<void> {
  const child = spawn(command, words.split(" "));
  children.push(child);
  await Promise.all([once(child, "spawn"), once(child[ready], "data")]);
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

async function measure(url: string, redis: Redis): Promise<void> {
  const info = async (section: string, name: string): Promise<number> =>
    Number(new RegExp(`^${name}:(.*)`, "m").exec(await redis.info(section))![1]);
  const redisSeconds = async (): Promise<number> =>
    (await info("cpu", "used_cpu_user")) + (await info("cpu", "used_cpu_sys"));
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
    "20 million greedy games, in games a second",
    ["round", "a pool of two threads", "two workers on a queue", "share"],
    [...rounds, middle].map(([pool, queue, share], i) => [
      i < ROUNDS ? `${i + 1}` : "median",
      figure(pool),
      figure(queue),
      percent(share),
    ]),
  );

  /** A run of `shards` more than a small one, so that starting up drops out. */
  async function costs(
    label: string,
    shards: number,
    run: (shards: number) => Promise<Timed>,
  ): Promise<string[]> {
    const small = await run(10);
    const before = await redisSeconds();
    const large = await run(10 + shards);
    const own = (large.processorSeconds - small.processorSeconds) / shards;
    const server = ((await redisSeconds()) - before) / (10 + shards);
    const ceiling = 1 / Math.max(own, server);
    return [label, ...[1000 * own, 1000 * server, ceiling, ceiling / 10].map(figure)];
  }
  show(
    "Processor time for a shard, and the ceiling that it sets",
    ["shards of", "coordinator, ms", "Redis, ms", "shards/s", "threads, at 0.1 s a shard"],
    [
      await costs("50,000 rows", 400, (shards) => greedy(shards * SHARD_GAMES, `--queue ${url}`)),
      await costs("one row", 1000, (shards) =>
        playout(
          `run 2048 --agent expectimax:depth=3,cutoff=1 --episodes ${shards} --queue ${url} --out $DIR`,
        ),
      ),
    ],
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
}

const port = await freePort();
const url = `redis://127.0.0.1:${port}`;
const redis = new Redis(url, { lazyConnect: true }).on("error", () => {});
try {
  await launch("redis-server", `--bind 127.0.0.1 --port ${port} --save `, "stdout");
  await redis.ping();
  for (const _ of [1, 2]) {
    await launch(process.execPath, `dist/cli.js worker --queue ${url} --workers 1`, "stderr");
  }
  await measure(url, redis);
} catch (error) {
  if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  console.log("Leaving out the queue: it needs redis-server.\n");
} finally {
  redis.disconnect();
  for (const child of children) child.kill();
}
