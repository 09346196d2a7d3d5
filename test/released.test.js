// What each release stored still opens whole. The fixtures were written by the release itself, from
// the sources beside them, and are never written again.

import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { csvParse } from "d3-dsv";
import { describe, expect, test } from "vitest";
import { expectFullDisk, filesIn, FIXTURES, output, playout, scratch } from "./support/cli.js";
import { expectRefusal, snapshot } from "./support/cli.js";

const RELEASED = join(FIXTURES, "released");

function withoutTimes(csv) {
  return csvParse(csv).map((row) => ({ ...row, nanoseconds: "" }));
}

/** A copy of a stored folder, and a reader of the files that say what it holds. */
function stored(path) {
  const folder = join(scratch(), "run");
  cpSync(join(RELEASED, path, "run"), folder, { recursive: true });
  return { folder, expected: (file) => readFileSync(join(RELEASED, path, file), "utf8") };
}

function removeLastShards(folder) {
  for (const path of filesIn(folder, ".arrow")) if (/000000003\./.test(path)) rmSync(path);
}

async function expectExport(folder, out) {
  expect(await playout(["export", folder])).toEqual({ out, err: "", status: 0 });
}

async function expectReport(folder, labels) {
  const page = readFileSync((await output(["report", folder])).trim(), "utf8");
  for (const label of labels) expect(page).toContain(label);
}

const RUNS = readdirSync(RELEASED).flatMap((release) =>
  readdirSync(join(RELEASED, release, "runs")).map((name) => `${release}/runs/${name}`),
);

/** Games written as rules now give other rows, so their old runs are not mixed with new ones. */
const hasOldRules = (path) => path.endsWith("/seats");

async function expectNotPlayedOn(command, folder) {
  const before = snapshot(folder, ".arrow");
  await expectRefusal([command, folder], /version 1\b/);
  expect(snapshot(folder, ".arrow")).toEqual(before);
}

describe.each(RUNS)("the run folder %s", (path) => {
  test("exports the same bytes, and gives a report", async () => {
    const { folder, expected } = stored(path);
    await expectExport(folder, expected("rows.csv"));
    await expectReport(folder, Object.keys(JSON.parse(expected("replays.json"))));
  });
});

test.each(RUNS.filter(hasOldRules))("the run folder %s is not played on", async (path) => {
  const { folder } = stored(path);
  expect(JSON.parse(await output(["run", folder, "--json"])).agents.length).toBeGreaterThan(0);
  removeLastShards(folder);
  await expectNotPlayedOn("run", folder);
});

describe.each(RUNS.filter((path) => !hasOldRules(path)))("the run folder %s", (path) => {
  test("resumes to the same rows", async () => {
    const { folder, expected } = stored(path);
    removeLastShards(folder);
    expect((await playout(["export", folder])).err).toMatch(/unfinished/);
    await output(["run", folder]);
    const rows = withoutTimes(await output(["export", folder]));
    expect(rows).toEqual(withoutTimes(expected("rows.csv")));
  });

  test("replays to the same ends", async () => {
    const { folder, expected } = stored(path);
    for (const [agent, end] of Object.entries(JSON.parse(expected("replays.json")))) {
      const words = ["replay", folder, "--agent", agent, "--episode", "1", "--json"];
      const { steps } = JSON.parse(await output(words));
      expect({ steps: steps.length, last: steps.at(-1) }).toMatchObject(end);
    }
  });
});

test.each([
  ["sweep", "run", ["goal=10", "goal=30"]],
  ["tournament", "tournament", ["0-vs-1", "0-vs-2", "1-vs-2"]],
])("a stored %s exports and reports, and is not played on", async (kind, command, runs) => {
  const { folder, expected } = stored(`8d4996e/${kind}`);
  for (const name of runs) await expectExport(join(folder, name), expected(`${name}.csv`));
  await expectReport(folder, ["./bold.js"]);
  removeLastShards(folder);
  await expectNotPlayedOn(command, folder);
});

test("a stored tuning exports, and its report has the values found", async () => {
  const { folder, expected } = stored("8d4996e/tuning");
  await expectExport(folder, expected("rows.csv"));
  await expectReport(folder, ["./bold.js", "careful"]);
  expect(await output(["tune", folder])).toMatch(/careful[^]*Confirmation/);
  await expectRefusal(["tune", folder, "--timeout", "5"], /version 1\b/);
});

test("the exit status is 0 for any answer, 1 for a failure and 2 for bad input", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "a.map"), ".#.\n");
  writeFileSync(join(cwd, "a.scen"), "version 1\n0 a.map 3 1 0 0 2 0 2\n");
  const statuses = {
    "--version": 0,
    "run 2048 --episodes 1": 0,
    "grid path a.map --from 0,0 --to 2,0": 0,
    "grid scen a.scen": 0,
    "run 2048 --episodes 0": 2,
    "run 2048 --no-such-flag": 2,
    "report nowhere": 2,
  };
  for (const [words, status] of Object.entries(statuses)) {
    expect([words, (await playout(words, { cwd })).status]).toEqual([words, status]);
  }
  expectFullDisk(`run 2048 --episodes 1000 --out ${join(cwd, "run")}`, 2);
});
