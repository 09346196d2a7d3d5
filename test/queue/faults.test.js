import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, describe, expect, test } from "vitest";
import { filesIn, FIXTURES, output, scratch, start } from "../support/cli.js";
import { REDIS, startRedis, startWorker as startAnyWorker } from "../support/redis.js";

/** It sleeps as each game begins, so that the run lasts some seconds on any machine, at no cost. */
const AGENT = join(FIXTURES, "sleepy-2048.js");
const EPISODES = 250;
const EXPERIMENT = `2048 --option rows=2,columns=2 --agent ${AGENT} --episodes ${EPISODES} --json`;

const startWorker = (url) => startAnyWorker(url, { flags: ["--allow-modules"] });
const shardsIn = (folder) => filesIn(folder, ".arrow");

async function progressIn(folder) {
  const before = shardsIn(folder).length;
  await expect.poll(() => shardsIn(folder).length, { interval: 5 }).toBeGreaterThan(before);
}

describe.skipIf(!REDIS)("a run on a queue", () => {
  let undisturbed;
  beforeAll(async () => {
    undisturbed = { out: await output(`run ${EXPERIMENT} --workers 1`) };
  });

  async function begin(flags = "") {
    const redis = await startRedis();
    const worker = await startWorker(redis.url);
    const folder = scratch();
    const again = () => start(`run ${EXPERIMENT} --queue ${redis.url} --out ${folder}${flags}`);
    const running = again();
    await progressIn(folder);
    return { redis, worker, folder, again, ...running };
  }

  async function expectUndisturbed(ended, folder) {
    expect(await ended).toMatchObject({ status: 0, ...undisturbed });
    const ranges = shardsIn(folder).map((path) => /(\d{9})-(\d{9})/.exec(path));
    expect(ranges.reduce((sum, [, first, last]) => sum + (last - first) + 1, 0)).toBe(EPISODES);
    expect(await output(`run ${folder} --json`)).toBe(undisturbed.out);
  }

  test("outlives workers that are killed in the middle of a shard", async () => {
    const { redis, worker, folder, ended } = await begin();
    const locked = () => redis.client.keys("bull:playout:*:lock");
    await expect.poll(locked, { interval: 1 }).not.toEqual([]);
    await worker.kill();
    const second = await startWorker(redis.url);
    await progressIn(folder);
    await second.kill();
    await startWorker(redis.url);
    await expectUndisturbed(ended, folder);
  });

  test("outlives a worker that is stopped, which ends cleanly", async () => {
    const { redis, worker, folder, ended } = await begin();
    expect(await worker.kill("SIGINT")).toBe(0);
    await startWorker(redis.url);
    await expectUndisturbed(ended, folder);
  });

  test("resumes after its coordinator is killed again and again", async () => {
    const { folder, again, ...first } = await begin();
    let running = first;
    for (const milliseconds of [0, 37, 11]) {
      await sleep(milliseconds);
      running.child.kill("SIGKILL");
      expect((await running.ended).status).toBe(null);
      running = again();
      await progressIn(folder);
    }
    await expectUndisturbed(running.ended, folder);
  });

  test("outlives Redis restarting empty", async () => {
    const { redis, worker, folder, ended } = await begin();
    await redis.restartEmpty();
    await expectUndisturbed(ended, folder);
    expect(worker.log).toMatch(/lost Redis.*\nRedis at \S+ is back/);
  });

  test("counts a shard once that is delivered twice", async () => {
    const { redis, worker, folder, child, ended } = await begin();
    child.kill("SIGSTOP");
    const [run] = await redis.client.keys("playout:run:*");
    const key = run.replace(":run:", ":replies:");
    await expect.poll(() => redis.client.llen(key), { interval: 5 }).toBeGreaterThan(0);
    await redis.client.rpush(key, ...(await redis.client.lrangeBuffer(key, 0, -1)));
    child.kill("SIGCONT");
    await expectUndisturbed(ended, folder);
    expect(worker.log).not.toMatch(/warning/);
  });

  test.each([
    ["goes away", (redis) => redis.kill(), (redis) => redis.restartEmpty()],
    ["freezes", (redis) => redis.signal("SIGSTOP"), (redis) => redis.signal("SIGCONT")],
  ])("says so when Redis %s, and resumes later", async (_, harm, mend) => {
    const { redis, folder, ended } = await begin(" --wait 3");
    await harm(redis);
    const { status, err } = await ended;
    expect(err).toMatch(/\nerror: after 3 s, Redis at \S+ does not answer.*\n$/);
    expect(status).toBe(1);
    await mend(redis);
    await expectUndisturbed(start(`run ${folder} --json --queue ${redis.url}`).ended, folder);
  });

  test("says so when Redis is out of memory", async () => {
    const { redis, ended } = await begin();
    await redis.client.config("SET", "maxmemory", "1");
    const { status, err } = await ended;
    expect(err).toMatch(/error: Redis at \S+ says: .*(OOM|maxmemory).*\n$/);
    expect(status).toBe(1);
  });
});
