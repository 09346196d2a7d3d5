import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { csvParse } from "d3-dsv";
import { expect, test } from "vitest";
import { solve } from "../../dist/pirates.js";
import { expectRefusal, output, scratch } from "../support/cli.js";

const MAP = "[0,0] [5,5] [2,6] [0,6] [1,7] [4,0]";

test("solve reads input.txt and writes the assignment's files", async () => {
  const cwd = scratch();
  writeFileSync(join(cwd, "input.txt"), Buffer.from(`\uFEFF${MAP}\r\n2`, "utf16le"));
  const screen = await output("pirates solve", { cwd });
  expect(screen).toContain("spyglass 2");
  expect(screen).toContain("3 - o - - - - ! - -");
  const file = (name) => readFileSync(join(cwd, name), "utf8").replace(/\d+\.\d{3,} ms/, "TIME");
  expect(file("outputAStar.txt")).toBe(`Win
11
[0,0] [1,1] [2,0] [3,1] [4,0] [3,1] [2,2] [1,3] [0,4] [1,5] [2,6] [1,7]
-------------------
  0 1 2 3 4 5 6 7 8
0 * - - - * - - - -
1 - * - * - * - * -
2 * - * - - - * - -
3 - * - - - - - - -
4 * - - - - - - - -
5 - - - - - - - - -
6 - - - - - - - - -
7 - - - - - - - - -
8 - - - - - - - - -
-------------------
TIME
`);
  expect(file("outputBacktracking.txt")).toMatch(/^Win\n11\n\[0,0\] \[1,0\] /);
});

test.each([
  ["[0,0] [5,6] [7,7] [5,8] [8,8] [6,8]", "every way is blocked"],
  ["[0,0] [1,1] [6,4] [8,3] [7,5] [3,1]", "starts in the danger zone of Davy Jones"],
])("%s from standard input is lost: %s", async (map, reason) => {
  const cwd = scratch();
  expect(await output("pirates solve --emoji", { cwd, input: `${map}\n1\n` })).toContain(reason);
  expect(readFileSync(join(cwd, "outputBacktracking.txt"), "utf8")).toBe("Lose\n");
});

test("a seed gives the same random map", async () => {
  const map = async (seed) =>
    JSON.parse(await output(`pirates solve --random --seed ${seed} --json`, { cwd: scratch() }))
      .map;
  expect(await map(5)).toBe(await map(5));
  expect(await map(5)).not.toBe(await map(6));
});

test.each([
  "\uFEFF[0, 0]  [5, 5] [2 ,6]\t[0,6] [1,7] [ 4,0 ] \r\n\r\n2\r\n",
  "My map (the hard one)\n\n(0,0), (5,5), (2,6), (0,6), (1,7), (4,0)\nSpyglass: 2",
  "[0;0]\n[5;5]\n[2;6]\n[0;6]\n[1;7]\n[4;0]\n2",
  "[[0,0],[5,5],[2,6],[0,6],[1,7],[4,0]] 2",
])("%j reads like a clean input", (text) => {
  expect(solve(text)).toEqual(solve(MAP, { spyglass: 2 }));
});

test.each([
  ["[0,0] [5,5] [2,6] [0,6] [1,7]", /6 cells.*not 5/],
  ["[0,1] [5,5] [2,6] [0,6] [1,7] [4,0]", /Jack must start on \[0,0\]/],
  ["[0,0] [5,9] [2,6] [0,6] [1,7] [4,0]", /Davy Jones is off the map/],
  ["[0,0] [5,5] [2,x] [0,6] [1,7] [4,0]", /the Kraken must be \[row,column\]/],
  ["[0,0] [5,5] [5,5] [0,6] [1,7] [4,0]", /the Kraken may not share a cell with Davy Jones/],
  ["[0,0] [5,5] [2,6] [0,6] [2,7] [4,0]", /the Chest may not .* zone of the Kraken at \[2,6\]/],
  [`${MAP}\n3`, /spyglass, 1 or 2, not "3"/],
])("%j is refused, and nothing is written", async (map, message) => {
  const cwd = scratch();
  await expectRefusal(["pirates", "solve", "--map", map], message, { cwd });
  expect(readdirSync(cwd)).toEqual([]);
});

test("a run is stored with empty cells for lost maps, and its report has the study's parts", async () => {
  const folder = scratch();
  await output(`run examples/pirates-study.json --episodes 100 --out ${folder}`);
  const lost = csvParse(await output(`export ${folder}`)).find(({ won }) => won === "false");
  expect(lost).toMatchObject({ moves: "", nanoseconds: "" });
  const html = readFileSync((await output(`report ${folder}`)).trim(), "utf8");
  for (const part of ["Map by map", "Time against path length", "Extra moves", process.version]) {
    expect(html).toContain(part);
  }
  expect(html).not.toMatch(/NaN|undefined|Infinity/);
});
