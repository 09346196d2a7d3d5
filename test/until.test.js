// Runs that go on until they know, gates, and sweeps of options. The test itself is held to its
// error rate in the tests of the statistics.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CLI, expectRefusal, filesIn, output, playout, scratch } from "./support/cli.js";
import { folderWith } from "./support/folders.js";

const GAME = `export default {
  options: { noise: 1 },
  agents: { a: { parameters: { mean: 0, id: 0 } } },
  episode({ parameters: { mean, id }, options, agentRandom }) {
    for (let i = 0; i < 10 * mean + id; i++) agentRandom();
    return { score: 10 + mean + options.noise * 4 * (agentRandom() - 0.5) };
  },
}`;
const place = () => folderWith({ "g.js": GAME });
const json = async (words, where) => JSON.parse(await output(`${words} --json`, where));

describe("--until known", () => {
  const WORDS = "run g.js --agent a:mean=0|0.8|0.9 --until known";

  test("drops the worst first, and stops at the same rows on any threads and after a resume", async () => {
    const where = place();
    const result = await json(`${WORDS} --workers 1 --out one`, where);
    const [worst, second, best] = result.agents.map(({ episodes }) => episodes);
    expect(result).toMatchObject({ stopped: "known", best: "a:mean=0.9" });
    expect([worst < second, second]).toEqual([true, best]);

    expect(await json(`${WORDS} --workers 3 --out two`, where)).toEqual(result);
    for (const path of filesIn(join(where.cwd, "two"), ".arrow").filter((_, i) => i % 3 === 2))
      rmSync(path);
    expect(await json("run two", where)).toEqual(result);
    expect(await playout("export two", where)).toEqual({
      out: await output("export one", where),
      err: "",
      status: 0,
    });
    expect(await playout("report two", where)).toMatchObject({ err: "", status: 0 });
    expect(readFileSync(join(where.cwd, "two/report.html"), "utf8")).toContain(result.verdict);
  });

  test("stops when the rest are within the margin, or at the limit", async () => {
    const words = "run g.js --agent a:id=0|1 --until known";
    expect(await json(`${words} --within 2%`, place())).toMatchObject({ stopped: "within" });
    expect(await json(`${words} --episodes 777`, place())).toMatchObject({
      stopped: "limit",
      best: null,
      agents: [{ episodes: 777 }, { episodes: 777 }],
    });
  });

  test("is what an undecided run is pointed to when it is extended, and it uses the stored rows", async () => {
    const where = place();
    await output("run g.js --agent a:mean=0.8|0.9 --episodes 20 --out run", where);
    expect((await json("run run --episodes 130", where)).warnings).toEqual([
      expect.stringMatching(/undecided after 20.*--until known/),
    ]);
    const resumed = await json("run run --until known", where);
    expect(resumed).toEqual(await json("run g.js --agent a:mean=0.8|0.9 --until known", where));
  });

  test.each([
    ["--until sure", /until must be known/],
    ["--until known --within lots", /within must be an amount/],
    ["--within 5", /goes with --until known/],
    ["--require best", /better or no-worse/],
  ])("%s is refused", (flags, message) => expectRefusal(`run 2048 ${flags}`, message));
});

test.each([
  ["1|0 --require better", 0],
  ["0|1 --require better", 3],
  ["0|0,id=0 --require better", 3],
  ["0|1 --require no-worse", 3],
  ["0|0.1 --require no-worse --within 0.1 --episodes 20", 3],
  ["0|0.1 --require no-worse --within 0.3 --until known", 0],
  ["1|0|2 --require better --until known", 3],
])("a gate on a:mean=%s has exit status %i", async (flags, status) => {
  expect((await playout(`run g.js --agent a:mean=${flags}`, place())).status).toBe(status);
});

test("a stored gate is never turned on another first agent", async () => {
  const where = place();
  await output("run g.js --agent a --episodes 5 --out run", where);
  await output("run run --agent a:mean=1|0 --until known --require better", where);
  expect(await playout("run run", where)).toMatchObject({
    status: 0,
    err: expect.not.stringMatching(/Failed/),
  });
});

test("a sweep of options is a study for each value, which resume and report together", async () => {
  const where = place();
  const words = "run g.js --agent a:mean=0|1 --episodes 30 --option";
  const { studies } = await json(`${words} noise=1|2|4 --out all`, where);
  const alone = await json(`${words} noise=1`, where);
  expect(studies[0].agents).toEqual(alone.agents);
  // The studies share the error rate.
  expect(studies[0].comparisons[0].pValue).toBe(Math.min(1, 3 * alone.comparisons[0].pValue));
  rmSync(join(where.cwd, "all/noise=2/shards"), { recursive: true });
  expect(await json("run all", where)).toEqual({ studies });
  await output("report all", where);
  expect(readFileSync(join(where.cwd, "all/report.html"), "utf8")).toMatch(
    /noise=1[^]*noise=2[^]*noise=4/,
  );
  await expectRefusal(`${words} noise=1 --out all`, /holds a sweep/, where);
  await expectRefusal("run all --option noise=2", /give its first command again/, where);
  await output(`${words} noise=4|8 --out all`, where);
  expect((await json("run all", where)).studies).toHaveLength(4);
});

test("a reader that leaves early leaves no lock behind", () => {
  const cwd = scratch();
  spawnSync(
    "sh",
    [
      "-c",
      '"$@" 2>&1 | head -1',
      "sh",
      process.execPath,
      CLI,
      ..."run 2048 --episodes 1000000 --out run".split(" "),
    ],
    { cwd },
  );
  expect(readdirSync(join(cwd, "run")).toSorted()).toEqual(["run.json", "shards"]);
});
