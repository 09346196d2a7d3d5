import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { expectRefusal, output, playout, scratch } from "../support/cli.js";
import { shared } from "../support/needs.js";
import { runWithRows } from "../support/rows.js";

const MAP = "type octile\nheight 3\nwidth 5\nmap\n..@..\n.@@.@\n....@\n";
const QUERIES = [
  "0 maps/mine/yard.map 5 3 0 0 1 0 1",
  "1 maps/mine/yard.map 5 3 0 0 4 0 8.00",
  "0 maps/mine/yard.map 5 3 3 0 3 0 0",
];
const SCENARIO = `version 1\n${QUERIES.join("\n")}\n`;

function yard(scenario = SCENARIO, map = MAP) {
  const cwd = scratch();
  writeFileSync(join(cwd, "yard.map"), map);
  writeFileSync(join(cwd, "yard.map.scen"), scenario);
  return { cwd };
}

const json = async (words, options) => JSON.parse(await output(`${words} --json`, options));

describe("playout grid path", () => {
  test("prints a path, and draws it", async () => {
    const here = yard();
    const text = await output("grid path yard.map --from 0,0 --to 4,0 --turns --svg a.svg", here);
    expect(text).toMatch(/^Length 8 \(\d+ expansions\)\n0,0 0,2 3,2 3,0 4,0\n$/);
    const svg = readFileSync(join(here.cwd, "a.svg"), "utf8");
    expect(svg).toContain('xmlns="http://www.w3.org/2000/svg"');
    expect(svg).toContain('points="0.5,0.5 0.5,2.5 3.5,2.5 3.5,0.5 4.5,0.5"');
    expect(svg).toContain('d="M0 0.5m2 0h1M0 1.5m1 0h2m1 0h1M0 2.5m4 0h1"');
  });

  test("takes the library's options, and says why there is no path", async () => {
    const ask = (flags) => [`grid path - --from (0;0) --to ${flags}`, { input: MAP }];
    expect((await json(...ask("4,0 --corners cut"))).length).toBe(2 + 3 * Math.SQRT2);
    expect(await json(...ask("4,2"))).toBeNull();
    expect(await output(...ask("4,2"))).toBe("No path: 4,2 is a wall.\n");
    expect(await output(...ask("4,2 --nearest"))).toMatch("to 3,2: the goal is out of reach");
    const { status, err } = await playout(...ask("4,0 --algorithm backtracking --budget 3"));
    expect([status, err]).toEqual([1, expect.stringMatching(/^error: .*budget of 3 /)]);
  });

  test.each([
    ["--from 0,0 --to 5,0", "--to [5, 0] is off the grid"],
    ["--from 0.5,0 --to 1,0", '--from must be X,Y in whole numbers, not "0.5,0"'],
    ["--from 0,0 --to 1,0 --svg ./yard.map", "would overwrite ./yard.map"],
  ])("refuses %s", (flags, message) =>
    expectRefusal(`grid path yard.map ${flags}`, message, yard()),
  );
});

describe("playout grid scen", () => {
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, "utf16le");

  test.each([
    ["plain", SCENARIO, MAP],
    [
      "UTF-16 with CRLF and tabs",
      utf16(SCENARIO.replace(/\n/g, "\r\n").replace(/ /g, "\t")),
      utf16(MAP),
    ],
    [
      "a title and decimal commas",
      `Mine\n${SCENARIO.replace(/ /g, ";").replace(".00", ",00")}\n\n`,
      MAP,
    ],
    [
      "no version, and spaces in a path",
      QUERIES.join("\n").replace(/maps\//g, "C:\\my maps\\"),
      MAP,
    ],
  ])("reads a scenario: %s", async (_, scenario, map) => {
    const result = await json("grid scen yard.map.scen", yard(scenario, map));
    expect(result).toMatchObject({ queries: 3, optimal: 3, seconds: expect.any(Number) });
  });

  test("counts a length that it cannot match, and names its line", async () => {
    const here = yard(SCENARIO.replace("8.00", "7.98"));
    const { out, err } = await playout("grid scen yard.map.scen --json", here);
    expect(JSON.parse(out)).toMatchObject({ queries: 3, optimal: 2 });
    expect(err).toMatch("line 3: the stated length is 7.98, but the shortest is 8");
  });

  test.each([
    [["5 3 0 0 4", "3 5 0 0 4"], "line 3: the query is for a map of 3×5, but yard.map is 5×3"],
    [["4 0 8", "4 0.5 8"], "line 3: the goal y must be a whole number"],
    [[" 8.00", ""], "line 3: a query has 9 fields"],
    [["yard.map", "lawn.map"], 'needs the map "lawn.map"'],
    [["version 1", "version 2"], "only scenarios of version 1"],
    [[SCENARIO, "version 1"], "has no queries"],
    [[SCENARIO, MAP], "is a map, not a scenario"],
  ])("refuses %j", (change, message) =>
    expectRefusal("grid scen yard.map.scen", message, yard(SCENARIO.replace(...change))),
  );

  test("finds a map by its path, or by --map", async () => {
    const here = yard(SCENARIO, "not the map");
    mkdirSync(join(here.cwd, "maps/mine"), { recursive: true });
    writeFileSync(join(here.cwd, "maps/mine/yard.map"), MAP);
    expect((await json("grid scen .", here)).optimal).toBe(3);
    await expectRefusal("grid scen . --map yard.map", "yard.map: line 1", here);
  });

  const real = shared("movingai");
  test.skipIf(!real)("answers all the real queries optimally", async () => {
    const result = JSON.parse(await output(["grid", "scen", real, "--json"]));
    expect(result).toMatchObject({ queries: 14_688, optimal: 14_688 });
  });
});

describe("a scenario as a game", () => {
  const play = (changes, scenario = SCENARIO) =>
    runWithRows(
      { game: "grid", options: { scenario: ["a.scen", "yard.map"] }, episodes: 3, ...changes },
      { files: { "a.scen": scenario, "yard.map": MAP } },
    );

  test("meets each query once, and holds every agent to the stated lengths", async () => {
    const { rows } = await play({}, SCENARIO.replace("8.00", "7"));
    for (const own of Object.values(rows)) {
      const verdicts = own.map(({ goal, optimal }) => `${goal} ${optimal}`);
      expect(verdicts.toSorted()).toEqual(["1,0 1", "3,0 1", "4,0 0"]);
    }
  });

  test("playout run takes the file, finds its map, and keeps both in the run", async () => {
    const here = yard();
    const { experiment, agents } = await json("run yard.map.scen --out run", here);
    expect(experiment).toMatchObject({ game: "grid", episodes: 3 });
    expect(agents.map(({ measures }) => measures.length.mean)).toEqual([3, 3, 3]);
    expect(
      (await json("run grid --option scenario=. --episodes 3", here)).agents[0].measures.length
        .mean,
    ).toBe(3);
    rmSync(join(here.cwd, "yard.map"));
    expect(await output("replay run --agent jps --episode 0", here)).toMatch("on yard.map");
    await expectRefusal("run yard.map.scen", 'its map "yard.map"', here);
  });

  test("under other rules of movement, the stated lengths do not count", async () => {
    const { rows } = await play({ options: { scenario: "a.scen|yard.map", corners: "cut" } });
    expect(rows.jps.map(({ optimal }) => optimal)).toEqual([1, 1, 1]);
    expect(rows.jps.map(({ length }) => length)).toContain(2 + 3 * Math.SQRT2);
  });

  test("counts a repeated problem once, and names a missing map", async () => {
    expect((await play({ episodes: 4 })).verdict).toMatch("The episodes repeat 3 problems");
    await expect(play({ options: { scenario: "a.scen" } })).rejects.toThrow(
      'a.scen, line 2: its map "yard.map" was not given',
    );
  });
});
