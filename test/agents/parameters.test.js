// The parameters that a module declares are like a built-in agent's.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { expectRefusal, output } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { runWithRows } from "../support/rows.js";
import { nim } from "../arena/support.js";

const LINE = `export const parameters = {
    empty: { default: 8, min: 0, max: 40 }, depthless: { default: 2, min: 1, max: 9, integer: true },
    corner: true, mode: { default: "safe", choices: ["safe", "bold", "wild"] }, tag: "x", table: [1, 2],
  };
  export const line = (tiles, { empty, corner }) => empty * tiles.filter((tile) => !tile).length + corner * tiles[0];`;

test("they are set and swept, and give the rows of a module with those values written in", async () => {
  const files = {
    "mine.js": LINE,
    "fixed.js": "export const line = (tiles, n = 20) => n * tiles.filter((tile) => !tile).length",
  };
  const agents = [
    "mine.js:EMPTY=0..20/10,corner=false",
    "fixed.js",
    "expectimax:depth=1,heuristic=mine.js,empty=20,corner=false",
  ];
  const { rows } = await runWithRows({ game: "2048", agents, episodes: 20 }, { files });
  expect(rows["mine.js:empty=20,corner=false"]).toEqual(rows["fixed.js"]);
  expect(rows["mine.js:empty=0,corner=false"]).not.toEqual(rows["fixed.js"]);
  expect(rows[agents[2]]).toEqual(rows["fixed.js"]);
});

test("a move gets them in a user's game, as an opponent too", async () => {
  const files = {
    "g.js": nim(),
    "take.js":
      "export const parameters = { n: 1 }; export const move = ({ legal, parameters }) => Math.min(parameters.n, legal.length)",
  };
  const experiment = {
    game: "g.js",
    options: { stones: 4 },
    agents: ["take.js:n=1|2"],
    opponents: ["take.js:n=3"],
    episodes: 1,
  };
  const { rows } = await runWithRows(experiment, { files });
  expect(Object.values(rows).map(([{ seat0, seat1 }]) => [seat0, seat1])).toEqual([
    [0, 1],
    [0, 1],
  ]);
});

test("they are stored, plotted, and name an agent however they are written", async () => {
  const place = folderWith({ "mine.js": LINE });
  await output("run 2048 --agent mine.js:empty=0..8/4 --episodes 5 --out run", place);
  await output("report run", place);
  const page = readFileSync(join(place.cwd, "run/report.html"), "utf8");
  expect(page).toContain("The effect of empty");
  expect(page).not.toContain("file=content-");
  expect(await output("replay run --agent mine.js:mode=safe --episode 0", place)).toContain(
    "agent: mine.js:empty=8",
  );
  await output("run run --agent mine.js", place);
  expect(JSON.parse(readFileSync(join(place.cwd, "run/run.json"))).agents).toHaveLength(3);
});

test.each([
  ["emty=1", /unknown parameter "emty": did you mean "empty"/],
  ["empty=41", /empty must be a number from 0 to 40, not 41/],
  ["depthless=1.5", /a whole number from 1 to 9/],
  ["corner=2", /true or false/],
  ["mode=blod", /one of safe, bold, wild, not "blod": did you mean "bold"/],
])("%s is refused", (given, message) =>
  expectRefusal(`run 2048 --agent mine.js:${given}`, message, folderWith({ "mine.js": LINE })),
);

test.each([
  ["{ default: 5, min: 6 }", /parameter a: its default must be a number of at least 6, not 5/],
  ["{ default: 5, mn: 1 }", /did you mean "min"/],
  ['{ default: "a", choices: ["a", "b,c"] }', /the choice "b,c" could not be typed/],
  ["{ min: 1 }", /default must be/],
  ["{ default: 1, min: 0, max: 2, log: true }", /a log scale needs a min above 0/],
])("the declaration %s is refused", (declaration, message) => {
  const place = folderWith({
    "mine.js": `export const parameters = { a: ${declaration} }; export const line = () => 0;`,
  });
  return expectRefusal("run 2048 --agent mine.js", message, place);
});
