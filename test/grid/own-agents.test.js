import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { output, scratch } from "../support/cli.js";
import { runWithRows } from "../support/rows.js";

const EXAMPLE = resolve(import.meta.dirname, "../../examples/agents/grid-solver.ts");
const files = {
  "yard.map": "..#..\n.##.#\n....#",
  "yard.scen": "version 1\n0 yard.map 5 3 0 0 4 0 8",
};

async function rowOf(body, options = {}) {
  const { rows } = await runWithRows(
    {
      game: "grid",
      options: { scenario: "yard.scen|yard.map", ...options },
      agents: ["mine.js"],
      episodes: 1,
    },
    { files: { ...files, "mine.js": `export function findPath(problem) { ${body} }` } },
  );
  return rows["mine.js"][0];
}

const giving = (path) =>
  `return ${JSON.stringify(path.split(" ").map((at) => at.split(",").map(Number)))}`;

describe("a user's path", () => {
  test.each(["0,0 0,2 3,2 3,0 4,0", "0,0 0,0 0,1 0,2 1,2 2,2 3,2 3,1 3,0 4,0"])(
    "%s is right",
    async (path) => {
      expect(await rowOf(giving(path))).toMatchObject({
        optimal: 1,
        length: 8,
        mistake: "",
        expanded: NaN,
      });
    },
  );

  test.each([
    ["1,0 0,0", "starts on 1,0, not on 0,0", "1,0"],
    ["0,0 0,2", "ends on 0,2, not on 4,0", "0,0 0,2"],
    ["0,0 4,0", "enters a wall, from 1,0 to 2,0", "0,0 2,0"],
    ["0,0 0,9999999999", "leaves the map, from 0,2 to 0,3", "0,0 0,3"],
    ["0,0 0,1 1,2", "cuts a corner, from 0,1 to 1,2", "0,0 0,1 1,2"],
    ["0,0 1,2", "goes from 0,0 to 1,2, which is not along a row, a column or a diagonal", "0,0"],
    ["0,0 1,0 0,0 0,2 3,2 3,0 4,0", "finds a path of length 10, but the stated length is 8"],
  ])("%s %s", async (path, mistake, wrongPath = path) => {
    expect(await rowOf(giving(path))).toMatchObject({ optimal: 0, mistake, wrongPath });
  });

  test("is held to the run's rules of movement", async () => {
    const cutting = giving("0,0 0,1 1,2 2,2 4,0");
    expect((await rowOf(cutting, { corners: "cut" })).optimal).toBe(1);
    expect((await rowOf(cutting, { neighbours: 4 })).mistake).toMatch("steps diagonally");
    expect((await rowOf("return null", { neighbours: 4 })).mistake).toBe(
      "finds no path, but the shortest is 8",
    );
  });
});

test.each([
  ["return [[0, 0.5]]", "returned [[0,0.5]], not a list of cells"],
  ["", "returned undefined"],
  ["problem.rows[0][2] = 0", "threw TypeError"],
])("a module that says %j stops the run, with its place", (body, message) =>
  expect(rowOf(body)).rejects.toThrow(
    `agent mine.js, episode 0, from 0,0 to 4,0 on yard.map: it ${message}`,
  ),
);

const DIJKSTRA = `export function findPath({ start, goal, steps }) {
  const [open, done] = [[{ path: [start], length: 0 }], new Set()];
  while (open.length > 0) {
    const { path, length } = open.sort((a, b) => b.length - a.length).pop();
    const at = path.at(-1);
    if (done.has(String(at))) continue;
    if (done.add(String(at)).has(String(goal))) return path;
    for (const { cell, cost } of steps(at)) open.push({ path: [...path, cell], length: length + cost });
  }
  return null;
}`;

test.each(["corners=avoid", "corners=cut", "corners=squeeze", "neighbours=4"])(
  "with %s, a search over steps() finds the lengths that the kernel does",
  async (rule) => {
    const [name, value] = rule.split("=");
    const options = { size: 12, landscape: "scatter", [name]: value };
    const { rows } = await runWithRows(
      { game: "grid", options, agents: ["mine.js", "jps"], episodes: 40 },
      { files: { "mine.js": DIJKSTRA } },
    );
    expect(rows["mine.js"]).toMatchObject(
      rows.jps.map(({ length }) => ({ optimal: 1, length: expect.closeTo(length, 9) })),
    );
  },
);

test("the example's mistakes are printed and drawn, and with four neighbours it makes none", async () => {
  const folder = join(scratch(), "run");
  const words = ["run", "grid", "--agent", EXAMPLE, "--option", "size=32", "--episodes", "30"];
  expect(await output([...words, "--out", folder])).toMatch(/Wrong from .* but the shortest is/);
  const report = readFileSync((await output(["report", folder])).trim(), "utf8");
  expect(report).toMatch(/The mistakes of [^]*<polyline[^]*it finds a path of length/);
  const { agents } = JSON.parse(await output([...words, "--option", "neighbours=4", "--json"]));
  expect(agents[0].measures.optimal.mean).toBe(1);
});

test("the prepared agent finds shortest paths, and says that preparing is not timed", async () => {
  const experiment = {
    game: "grid",
    agents: ["prepared", "jps"],
    options: { size: 32 },
    episodes: 30,
  };
  const { agents, warnings } = await runWithRows(experiment);
  expect(agents.map(({ rates }) => rates.optimal.share)).toEqual([1, 1]);
  expect(warnings).toEqual([expect.stringMatching("leave out preparing each map")]);
});
