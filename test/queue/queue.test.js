import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { hashOf } from "../../bindings/core/inputs.ts";
import { run } from "../../dist/node.js";
import { CLI, expectRefusal, filesIn, output, playout, scratch } from "../support/cli.js";
import { EXPERIMENTS } from "../support/experiments.js";
import { freePort, REDIS, startRedis, startWorker } from "../support/redis.js";

const MODULE = resolve("examples/agents/2048-line.ts");

/** Every row but for its measured time, since that is the one thing that may differ. */
async function rowsOf(experiment, options) {
  const rows = [];
  const onRows = ({ agent, firstEpisode, columns }) => {
    const kept = Object.values({ ...columns, nanoseconds: [] });
    kept[0].forEach((_, i) => rows.push([agent, firstEpisode + i, ...kept.map((each) => each[i])]));
  };
  await run(experiment, { ...options, onRows });
  return rows.toSorted((a, b) => a[0].localeCompare(b[0]) || a[1] - b[1]);
}

/** The command of a playout whose built files have been changed. */
function otherRelease(change) {
  const root = scratch();
  cpSync(dirname(CLI), join(root, "dist"), { recursive: true });
  cpSync("package.json", join(root, "package.json"));
  symlinkSync(resolve("node_modules"), join(root, "node_modules"));
  for (const path of filesIn(join(root, "dist/chunks"))) {
    writeFileSync(path, change(readFileSync(path, "utf8")));
  }
  return join(root, "dist/cli.js");
}

describe.skipIf(!REDIS)("through a queue", () => {
  test("every game gives the rows of one thread, with the runs side by side", async () => {
    const { url, client } = await startRedis();
    await Promise.all([startWorker(url), startWorker(url)]);
    const experiments = Object.values(EXPERIMENTS);
    const queued = await Promise.all(experiments.map((each) => rowsOf(each, { queue: url })));
    for (const [i, experiment] of experiments.entries()) {
      expect(queued[i]).toHaveLength(experiment.episodes * experiment.agents.length);
      expect(queued[i]).toEqual(await rowsOf(experiment, { workers: 1 }));
    }
    await expect.poll(() => client.keys("*-*-*-*")).toEqual([]);
  });

  test("workers and threads pack the same shard files as the coordinator would", async () => {
    const { url } = await startRedis();
    await startWorker(url);
    const exported = [];
    for (const where of ["--workers 1", "--workers 2", `--queue ${url}`]) {
      const folder = scratch();
      const summary = await output(`run 2048 --episodes 120000 --json --out ${folder} ${where}`);
      const { out, err } = await playout(`export ${folder}`);
      exported.push({ summary, rows: hashOf(out), err });
    }
    expect(exported).toEqual(Array(3).fill({ ...exported[0], err: "" }));
  });

  test("levels, maps and weights reach a worker that has no such files", async () => {
    const { url } = await startRedis();
    await startWorker(url);
    const files = {
      "mine.xml": readFileSync("levels/05-powder-keg.xml"),
      "mine.map": "type octile\nheight 3\nwidth 4\nmap\n....\n.@@.\n....\n",
      "mine.scen": "version 1\n0\tmine.map\t4\t3\t0\t0\t3\t2\t5\n",
      "mine.weights": readFileSync("test/fixtures/weights-format-1.weights"),
    };
    for (const experiment of [
      { game: "slingshot", options: { levels: "mine.xml" }, agents: ["naive"], episodes: 3 },
      { game: "grid", options: { scenario: ["mine.scen", "mine.map"] }, episodes: 1 },
      { game: "2048", agents: ["ntuple:weights=mine.weights"], episodes: 5 },
    ]) {
      expect(await rowsOf(experiment, { files, queue: url })).toEqual(
        await rowsOf(experiment, { files }),
      );
    }
  });

  test("a module is run only by a worker that allows modules", async () => {
    const { url } = await startRedis();
    const strict = await startWorker(url);
    const words = `run 2048 --agent ${MODULE} --episodes 2000 --json`;
    const refused = await playout(`${words} --queue ${url}`);
    expect(refused.err).toMatch(/^error: no worker will play this run: .* --allow-modules\n$/);
    expect(refused.status).toBe(1);
    expect(strict.log).toMatch(/refused a run/);

    await startWorker(url, { flags: ["--allow-modules"] });
    expect(await output(`${words} --queue ${url}`)).toBe(await output(words));
  });

  test("programs and users' games each need their own flag, and give the local results", async () => {
    const { url } = await startRedis();
    const path = join(scratch(), "gives-up.cjs");
    writeFileSync(
      path,
      'require("readline").createInterface(process.stdin).on("line", () => console.log("null"));',
    );
    const program = [
      "run",
      "slingshot",
      "--agent",
      `exec:node ${path}`,
      "--episodes",
      "2",
      "--json",
    ];
    const game = [
      "run",
      resolve("examples/games/pig.ts"),
      "--agent",
      "random",
      "--episodes",
      "20",
      "--json",
    ];
    for (const [allowed, refused, flag, other] of [
      [program, game, "--allow-programs", "--allow-modules"],
      [game, program, "--allow-modules", "--allow-programs"],
    ]) {
      const worker = await startWorker(url, { flags: [flag] });
      expect((await playout([...refused, "--queue", url])).err).toContain(other);
      expect(await output([...allowed, "--queue", url])).toBe(await output(allowed));
      await worker.kill("SIGINT");
    }
  });

  test("a referee needs only --allow-programs", async () => {
    const { url } = await startRedis();
    const game = 'exec:sh -c "echo $(($0 % 2)) 0.5" {seed} {agent0} {agent1}';
    const words = ["run", game, ..."--agent a --agent b --episodes 4 --json".split(" ")];
    await startWorker(url, { flags: ["--allow-programs"] });
    expect(await output([...words, "--queue", url])).toBe(await output(words));
  });

  test("a module's fault is told as it is on one machine", async () => {
    const { url } = await startRedis();
    await startWorker(url, { flags: ["--allow-modules"] });
    const path = join(scratch(), "wrong.js");
    writeFileSync(path, "export const heuristic = () => NaN;");
    await expectRefusal(`run 2048 --agent ${path} --queue ${url}`, /wrong.js, episode \d+.*NaN/);
  });

  test.each([
    ["rules", (code) => code.replaceAll(/\brules: 1,/g, "rules: 2,"), /rules 2.*needs.*rules 1/],
    // Those are the first bytes of every kernel, as the build writes them.
    ["engine", (code) => code.replaceAll("a|n|,|zb", "a|n|,|zc"), /build \w+.*needs.*build \w+/],
  ])("a worker with other %s refuses the run, and leaves it to others", async (_, change, why) => {
    const { url } = await startRedis();
    await startWorker(url, { cli: otherRelease(change) });
    const words = "run 2048 --episodes 100000 --json";
    const refused = await playout(`${words} --queue ${url}`);
    expect(refused).toMatchObject({ status: 1, out: "", err: expect.stringMatching(why) });

    await startWorker(url);
    expect(await output(`${words} --queue ${url}`)).toBe(await output(words));
  });

  test("a password reaches no output and no file", async () => {
    const password = "s3cret/word";
    const { url, port } = await startRedis({ password });
    const env = { ...process.env, PLAYOUT_REDIS_PASSWORD: password };
    const worker = await startWorker(`redis://127.0.0.1:${port}`, { env });
    const folder = scratch();
    const ends = [
      await playout(`run pirates --episodes 20 --json --queue ${url} --out ${folder}`),
      await playout(`report ${folder}`),
      await playout(`run 2048 --queue ${url.replace("word", "ward")}`),
      await playout(`run 2048 --queue redis://127.0.0.1:${port}`),
      await playout(`run 2048 --queue ${decodeURIComponent(url)}`),
      await playout(`run 2048 --qeue=${url}`),
      await playout(`run ${url}`),
      await playout(`worker ${url}`),
    ];
    expect(ends.map(({ status }) => status)).toEqual([0, 0, 1, 1, 2, 2, 2, 2]);
    expect(ends[2].err).toMatch(/WRONGPASS/);
    expect(ends[3].err).toMatch(/wants a password/);
    const files = filesIn(folder).map((path) => readFileSync(path, "latin1"));
    expect(JSON.stringify([ends, files, worker.log])).not.toMatch(/s3cret/);
  });

  test("with no worker, the command says so, and then gives up", async () => {
    const { url } = await startRedis();
    const { err, status } = await playout(`run 2048 --queue ${url} --wait 3`);
    expect(err).toMatch(/^warning: no worker is at .*\nerror: after 3 s, no worker is at .*\n$/);
    expect(status).toBe(1);
  });

  test("Redis holds a few shards, however many the run has", async () => {
    const { url, client } = await startRedis();
    await startWorker(url);
    // Keys and their entries are counted, since these do not depend on the allocator.
    const entries = async () => {
      const count = { list: "llen", hash: "hlen", zset: "zcard", set: "scard", stream: "xlen" };
      const size = async (key) => client[count[await client.type(key)] ?? "exists"](key);
      const sizes = await Promise.all((await client.keys("*")).map(size));
      return sizes.reduce((sum, each) => sum + each, 0);
    };
    const peakOver = async (shards) => {
      const samples = [];
      const agents = Array.from({ length: shards }, (_, i) => `greedy:alpha=${i / shards}`);
      const onProgress = () => samples.push(entries());
      await run({ game: "2048", agents, episodes: 1 }, { queue: url, onProgress });
      return Math.max(...(await Promise.all(samples)));
    };
    // A run that left anything behind for each shard would pass this by the end.
    expect(await peakOver(500)).toBeLessThan(300);
  });
});

test.each(["run 2048", "worker"])("%s says so when no Redis is there", async (command) => {
  const { err, status } = await playout(`${command} --queue redis://127.0.0.1:${await freePort()}`);
  expect(err).toMatch(/^error: cannot use Redis at 127.0.0.1:\d+: nothing listens there.*\n$/);
  expect(status).toBe(1);
});

test.each(["localhost:6379", "http://localhost", "redis://", "redis://localhost/x"])(
  "%s is no queue",
  (url) => expectRefusal(`run 2048 --queue ${url}`, /must be a URL such as redis:/),
);
