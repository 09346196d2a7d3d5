// Scenarios as the published sets have them.

import { cpSync, mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { output, playout, scratch } from "../support/cli.js";
import { shared } from "../support/needs.js";

const FIXTURES = resolve(import.meta.dirname, "../fixtures/grid");

function folder(files = {}) {
  const cwd = scratch();
  cpSync(FIXTURES, cwd, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  return { cwd };
}

const json = async (words, options) => JSON.parse(await output(`${words} --json`, options));

describe("a scenario", () => {
  test("may cross water from water", async () => {
    const here = folder();
    expect(await json("grid scen pond.map.scen", here)).toMatchObject({ queries: 3, optimal: 3 });
    expect((await json("grid path pond.map --from 1,1 --to 2,1", here)).length).toBe(1);
    for (const ends of ["1,1 --to 0,0", "0,0 --to 1,1"]) {
      expect(await output(`grid path pond.map --from ${ends}`, here)).toMatch(/only one .* water/);
    }
  });

  test("that lacks its map costs no other its result", async () => {
    const here = folder({ "a.scen": "0 gone.map 4 3 0 0 3 0 3" });
    const { status, out, err } = await playout("grid scen a.scen pond.map.scen --json", here);
    expect([status, JSON.parse(out).optimal, err]).toEqual([2, 3, expect.stringMatching("gone")]);
  });

  test.each([
    ["scenarios", "maps", ""],
    ["scenarios/set", "maps/set", ""],
    ["scenarios", "elsewhere/deep", " --map elsewhere"],
  ])("in %s finds its map in %s", async (scenarios, maps, flags) => {
    const here = folder();
    for (const path of [`${scenarios}/pond.map.scen`, `${maps}/pond.map`]) {
      mkdirSync(join(here.cwd, dirname(path)), { recursive: true });
      renameSync(join(here.cwd, path.split("/").at(-1)), join(here.cwd, path));
    }
    expect((await json(`grid scen scenarios${flags}`, here)).optimal).toBe(3);
  });

  test("counts the queries that cannot be run, and runs the rest", async () => {
    const queries = ["0 0 0 1 1", "1 0 0 0 1", "0 0 3 0 3", "0 0 1 1 2"];
    const here = folder({
      "wood.map": ".T.\nSW.",
      "wood.scen": queries.map((query) => `0 wood.map 3 2 ${query}`).join("\n"),
    });
    const { out, err } = await playout("grid scen wood.scen --json", here);
    expect(JSON.parse(out)).toMatchObject({ queries: 1, optimal: 1, skipped: 3 });
    expect(err).toMatch("3 queries that cannot be run, first at line 2: the start 1,0 is a wall");
    expect((await json("run wood.scen", here)).experiment.episodes).toBe(1);
  });

  test("has its map scaled to the size that it gives", async () => {
    const here = folder({ "a.map": ".@\n..", "a.scen": "0 a.map 4 6 1 0 3 3 5" });
    const { out, err } = await playout("grid scen a.scen --json", here);
    expect([JSON.parse(out).optimal, err]).toEqual([1, expect.stringMatching("from 2×2 to 4×6")]);
  });

  const real = shared("movingai");
  test.skipIf(!real)("is answered optimally once prepared, on every real map", async () => {
    const result = JSON.parse(await output(["grid", "scen", real, "--prepare", "--json"]));
    expect(result).toMatchObject({ queries: 14_688, optimal: 14_688 });
    expect(result.secondsPreparing).toBeGreaterThan(0);
    // Jump points take over 1,900 on the densest map, and so would a hierarchy that was given up.
    expect(Math.max(...result.files.map((file) => file.expanded / file.queries))).toBeLessThan(600);
  });
});
