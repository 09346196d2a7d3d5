import {
  copyFileSync,
  cpSync,
  existsSync,
  readFileSync,
  truncateSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { tableFromIPC } from "@uwdata/flechette";
import { csvParse } from "d3-dsv";
import { describe, expect, test, vi } from "vitest";
import { csvRows } from "../bindings/report/csv.ts";
import { expectRefusal, filesIn, FIXTURES, output, playout, scratch } from "./support/cli.js";
import { expectFullDisk, snapshot, start } from "./support/cli.js";
import { runWithRows } from "./support/rows.js";

const shardsIn = (folder) => filesIn(folder, ".arrow");
const rowsIn = (paths) => paths.flatMap((path) => tableFromIPC(readFileSync(path)).toArray());
const firstShards = (folder) =>
  vi.waitFor(() => expect(shardsIn(folder).length).toBeGreaterThan(1), {
    timeout: 60_000,
    interval: 5,
  });

async function smallRun() {
  const folder = scratch();
  return [folder, await output(`run 2048 --episodes 300 --json --out ${folder}`)];
}

test("export prints the rows of the run, agent by agent", async () => {
  const [folder] = await smallRun();
  const { rows } = await runWithRows({ game: "2048", episodes: 300 });
  const lines = Object.entries(rows).flatMap(([agent, own]) =>
    own.map((row) => [agent, ...Object.values(row)]),
  );
  expect(await output(`export ${folder}`)).toBe(
    `agent,episode,score,moves,highestTile\n${lines.join("\n")}\n`,
  );
});

test("text in CSV stays text", () => {
  const rows = { agent: "=1+1", firstEpisode: 0, columns: { name: ['a,"b"'], x: [-1] } };
  expect(csvRows(rows, { name: "text", x: "float64" })).toBe(`'=1+1,0,"a,""b""",-1\n`);
});

test("a replay ends on the stored row, whichever way the agent is written", async () => {
  const [folder] = await smallRun();
  const stored = csvParse(await output(`export ${folder}`))[300 + 17];
  const replay = JSON.parse(
    await output(`replay ${folder} --agent greedy:alpha=0.5 --episode 17 --json`),
  );
  expect(replay.steps).toHaveLength(Number(stored.moves) + 1);
  expect([replay.score, replay.steps.at(-1).score]).toEqual([+stored.score, +stored.score]);
  await expectRefusal(`replay ${folder} --agent greedy --episode 300`, /from 0 to 299/);
  await expectRefusal(
    `replay ${folder} --agent greedy:alpha=1 --episode 0`,
    /which has: random greedy/,
  );
});

test.each(["SIGINT", "SIGKILL"])("a run resumes after %s", async (signal) => {
  const folder = scratch();
  const words = "run 2048 --episodes 600000 --json";
  const { child, ended } = start(`${words} --out ${folder}`);
  await firstShards(folder);
  child.kill(signal);
  expect((await ended).status).toBe(signal === "SIGINT" ? 1 : null);
  const kept = snapshot(folder, ".arrow");
  expect(Object.keys(kept).length).toBeLessThan(24);

  expect(await output(`run ${folder} --json`)).toBe(await output(words));
  expect(snapshot(folder, ".arrow")).toMatchObject(kept);
  expect(filesIn(folder)).toHaveLength(24 + 1);
});

test("more episodes and another agent play only what is new", async () => {
  const [folder, first] = await smallRun();
  const before = snapshot(folder, ".arrow");
  const more = "run 2048 --episodes 1000 --agent greedy:alpha=0.5|1 --agent random --json";
  expect(await output(`${more} --out ${folder}`)).toBe(await output(more));
  expect(snapshot(folder, ".arrow")).toMatchObject(before);
  expect(rowsIn(shardsIn(folder).filter((path) => !(path in before)))).toHaveLength(
    700 + 700 + 1000,
  );

  const all = snapshot(folder, ".arrow");
  expect(await output(`run 2048 --episodes 300 --json --out ${folder}`)).toBe(first);
  expect(await output(`run 2048 --episodes 7 --out ${folder}`)).toBe(
    await output("run 2048 --episodes 7"),
  );
  expect(snapshot(folder, ".arrow")).toEqual(all);
});

test("an unfinished run is reported as far as every agent has got", async () => {
  const [folder] = await smallRun();
  await output(`run 2048 --episodes 100 --agent greedy:alpha=1 --out ${folder}`);
  expect((await playout(`report ${folder}`)).err).toMatch(/covers the first 100 episodes/);
  expect(csvParse(await output(`export ${folder}`))).toHaveLength(700);
  await output(`report ${folder} --agent random --agent greedy`);
  expect(readFileSync(join(folder, "report.html"), "utf8")).toMatch(/2 agents, 300 episodes each/);
});

test("a number of episodes that was a mistake can be taken back", async () => {
  const folder = scratch();
  const { child, ended } = start(
    `run 2048 --agent greedy --episodes 500000000 --workers 1 --out ${folder}`,
  );
  await firstShards(folder);
  child.kill("SIGINT");
  await ended;
  await output(`run ${folder} --episodes 50`);
  expect(await playout(`report ${folder}`)).toMatchObject({ status: 0, err: "" });
});

test.each([
  ["--seed 2", /its seed is 1, not 2/],
  ["--option rows=5", /its options are rows=4,columns=4, not rows=5/],
])("a folder is refused and left alone with %s", async (flags, message) => {
  const [folder] = await smallRun();
  const before = snapshot(folder);
  await expectRefusal(`run 2048 ${flags} --out ${folder}`, message);
  expect(snapshot(folder)).toEqual(before);
});

test("a folder is refused while another command writes to it", async () => {
  const folder = scratch();
  const { child, ended } = start(`run 2048 --episodes 1e8 --workers 1 --out ${folder}`);
  await firstShards(folder);
  await expectRefusal(`run 2048 --out ${folder}`, /is in use by process/).finally(() =>
    child.kill(),
  );
  await ended;
});

test.each([
  ["cut short", (path) => truncateSync(path, 1000)],
  [
    "with a flipped bit",
    (path) =>
      writeFileSync(
        path,
        readFileSync(path).map((byte, i) => byte ^ (i === 3000)),
      ),
  ],
  ["of another agent", (path, other) => copyFileSync(other, path)],
])("a shard %s is named and played again", async (_, damage) => {
  const [folder, result] = await smallRun();
  const [path, other] = shardsIn(folder);
  const [sound, csv] = [readFileSync(path), await output(`export ${folder}`)];
  damage(path, other);
  const err = expect.stringContaining(`${path} is damaged`);
  expect(await playout(`export ${folder}`)).toEqual({ status: 0, out: csv, err });
  expect(await playout(`run ${folder} --json`)).toEqual({ status: 0, out: result, err });
  expect(readFileSync(path)).toEqual(sound);
});

describe("a folder of format 1", () => {
  function copy(edit = (text) => text) {
    const folder = scratch();
    cpSync(join(FIXTURES, "run-format-1"), folder, { recursive: true });
    const manifest = join(folder, "run.json");
    writeFileSync(manifest, edit(readFileSync(manifest, "utf8")));
    return folder;
  }

  test("opens whole", async () => {
    const folder = copy();
    const out = readFileSync(join(FIXTURES, "run-format-1.csv"), "utf8");
    expect(await playout(`export ${folder}`)).toEqual({ status: 0, out, err: "" });
    await output(`report ${folder}`);
    expect(existsSync(join(folder, "report.html"))).toBe(true);
  });

  test.each([
    ['"format": 1', '"format": 99', /needs a newer playout/],
    ['"rules": 1', '"rules": 0', /its rules are version 0/],
    ['"seed"', '"sead"', /damaged.*seed/],
  ])("with %s changed to %s is not written to", async (from, to, message) => {
    const folder = copy((text) => text.replace(from, to));
    await expectRefusal(`run 2048 --out ${folder}`, message);
  });
});

test("a full disk gives a clear error, and a folder that resumes", async () => {
  const folder = scratch();
  const words = "run 2048 --episodes 60000 --json";
  await output(`run 2048 --episodes 100 --out ${folder}`);
  expectFullDisk(`${words} --out ${folder}`, 100);
  expect(filesIn(folder)).toHaveLength(3);
  expect(await output(`run ${folder} --json`)).toBe(await output(words));
});

test.each([
  ["2048 train --network small --out", "--games 10", "--games 20"],
  [`slingshot learn ${filesIn("levels").at(-1)} --knowledge`, "--shots 5", "--shots 30"],
])("a full disk leaves the file of %s as it was", async (command, first, second) => {
  const folder = scratch();
  const words = `${command} ${join(folder, "kept")}`;
  await output(`${words} ${first}`);
  const before = snapshot(folder);
  expectFullDisk(`${words} ${second}`, 1);
  expect(snapshot(folder)).toEqual(before);
});
