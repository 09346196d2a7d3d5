// Users' own agents, in every form, as they are written and as they go wrong.

import { execFile } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { run } from "../../dist/node.js";
import { expectRefusal, filesIn, output, playout, snapshot } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { runWithRows } from "../support/rows.js";

describe("a copy of a built-in agent gives its rows", () => {
  const COST = "const cost = (tile) => (tile ? -Math.round(Math.log2(tile)) : 1);";
  test.each([
    [
      "random",
      "export const move = ({ legal, random }) => legal[Math.floor(random() * legal.length)]",
    ],
    [
      "random",
      "export const move = ({ legal }) => legal[Math.floor(Math.random() * legal.length)]",
    ],
    ["greedy", `${COST} export const heuristic = (b) => b.flat().reduce((s, t) => s + cost(t), 0)`],
    ["greedy", `${COST} export const line = (tiles) => tiles.reduce((s, t) => s + cost(t), 0)`],
  ])("%s, as %s", async (agent, code) => {
    for (const options of [{}, { rows: 3, columns: 4 }]) {
      const experiment = { game: "2048", options, agents: [agent, "copy.js"], episodes: 40 };
      const { rows } = await runWithRows(experiment, { files: { "copy.js": code } });
      expect(rows["copy.js"]).toEqual(rows[agent]);
    }
  });

  test("expectimax, with its heuristic in TypeScript that imports another file", async () => {
    const place = folderWith({
      "own.ts": readFileSync("bindings/games/2048/agents/heuristic.ts"),
      "copy.ts": `\uFEFFimport { lineHeuristic, WEIGHTS } from "./own";\r\nexport const line: unknown = lineHeuristic(WEIGHTS);`,
    });
    const agents = "--agent expectimax:depth=2 --agent expectimax:depth=2,heuristic=./copy.ts";
    const result = JSON.parse(await output(`run 2048 ${agents} --episodes 4 --json`, place));
    expect(result.agents[1].measures).toEqual(result.agents[0].measures);
  });
});

describe("a faulty module stops the run with its name, the episode and the position", () => {
  const PLACE = /^error: agent .\/mine.js, episode \d+, move \d+, on [\d /]+: it /;
  test.each([
    ["export const move = () => { throw new RangeError('oops') }", /threw RangeError: oops/],
    ["export const move = () => 'left'", /returned "left", not a legal move/],
    ["export const move = async () => { throw new Error('later') }", /threw Error: later/],
    ["export const heuristic = () => NaN", /returned NaN, not a finite number/],
    ["export const line = () => {}", /returned undefined/],
    ["export const move = () => { for (;;); }", /gave no answer in 1 s/],
  ])("%s", async (code, problem) => {
    const words = "run 2048 --agent ./mine.js --episodes 5 --timeout 1";
    const { err, status } = await playout(words, folderWith({ "mine.js": code }));
    const last = err.trim().split("\n").at(-1);
    expect(last).toMatch(PLACE);
    expect(last).toMatch(problem);
    expect(status).toBe(2);
  });

  test.each([
    ["export const mvoe = () => 0", /must export a function named one of move.*exports mvoe/],
    ["\nexport const move = (", /mine.js, line 2, column \d+/],
    ["throw 1; export const move = () => 0", /while loading: it threw 1/],
  ])("%j cannot be loaded", async (code, problem) => {
    const { err, status } = await playout(
      "run 2048 --agent mine.js",
      folderWith({ "mine.js": code }),
    );
    expect({ err, status }).toEqual({ err: expect.stringMatching(problem), status: 2 });
  });

  test("and its finished shards are kept", async () => {
    const code = `let calls = 0;
      export const move = ({ legal }) => (++calls > 50000 ? null : legal[0]);`;
    const place = folderWith({ "mine.js": code });
    const { status } = await playout("run 2048 --agent ./mine.js --workers 1 --out run", place);
    expect(status).toBe(2);
    expect(filesIn(place.cwd, ".arrow").length).toBeGreaterThan(0);
    expect(await output("export run", place)).toMatch(/\n.\/mine.js,0,\d+/);
  });
});

describe("a module that is edited", () => {
  const choosing = (index) => `export const move = ({ legal }) => legal.at(${index});`;
  const WORDS = "run 2048 --agent ./mine.js --agent random --episodes 20 --json";

  test("is never taken for the old one, which resumes from the run's copy", async () => {
    const place = folderWith({ "mine.js": choosing(0) });
    const first = await output(`${WORDS} --out run`, place);
    const before = snapshot(join(place.cwd, "run"));
    writeFileSync(join(place.cwd, "mine.js"), choosing(-1));
    for (const words of [`${WORDS} --out run`, "run run --agent ./mine.js"]) {
      await expectRefusal(words, /mine.js has changed since the rows in run were played/, place);
    }
    expect(snapshot(join(place.cwd, "run"))).toEqual(before);
    expect(await playout("run run --json", place)).toMatchObject({
      out: first,
      err: expect.stringMatching(/mine.js has changed.*goes on with its own copy/),
    });

    rmSync(join(place.cwd, "mine.js"));
    expect(await output("run run --json", place)).toBe(first);
  });

  test("takes the place of one that failed before it had played", async () => {
    const place = folderWith({ "mine.js": choosing("typo") });
    expect((await playout(`${WORDS} --out run`, place)).status).toBe(2);
    writeFileSync(join(place.cwd, "mine.js"), choosing(0));
    const mended = await output(`${WORDS} --out run`, place);
    expect(await output("run run --json", place)).toBe(mended);
    expect(await playout("report run", place)).toMatchObject({ status: 0, err: "" });
  });
});

test("a replay keeps a module's prints from its output, and stops one that hangs", async () => {
  const place = folderWith({
    "loud.js": "export const move = ({ legal }) => (console.table(legal), legal[0]);",
    "hang.js": "export const move = () => { for (;;); };",
  });
  await output("run 2048 --option rows=2 --agent loud.js --episodes 1 --out a", place);
  // With no stored moves, the replay has to ask the module.
  rmSync(join(place.cwd, "a/shards"), { recursive: true });
  const { out, err } = await playout("replay a --agent loud.js --episode 0 --json", place);
  expect([JSON.parse(out).agent, err]).toEqual(["loud.js", expect.stringMatching(/index/)]);

  await playout("run 2048 --agent hang.js --episodes 1 --timeout 1 --out b", place);
  await expectRefusal(
    "replay b --agent hang.js --episode 0 --timeout 1",
    /no answer in 1 s/,
    place,
  );
});

test("a module beside an experiment file is named as seen from the command", async () => {
  const { cwd } = folderWith({
    "study.json": '{ "game": "2048", "agents": ["./mine.js:ties=ldru", "greedy"], "episodes": 5 }',
    "mine.js": "export const line = (tiles) => tiles[0];",
  });
  const result = JSON.parse(await output(`run ${join(cwd, "study.json")} --json`));
  expect(result.experiment.agents).toEqual([`${join(cwd, "mine.js")}:ties=ldru`, "greedy"]);
});

describe("a pirate solver", () => {
  const mistakesOf = async (code) => {
    const experiment = { game: "pirates", agents: ["mine.js"], episodes: 30 };
    const { rows } = await runWithRows(experiment, { files: { "mine.js": code } });
    return rows["mine.js"].map(({ mistake }) => mistake).join("\n");
  };

  test.each([
    ["null", /gives up, but \d+ moves win/],
    ["[jack, chest]", /goes from \[0,0\] to \[\d,\d\] in one move/],
    ["[chest]", /starts on/],
    ["[jack, [-1, 0]]", /leaves the map/],
    ["[0, 1, 2, 3, 4, 5, 6, 7, 8].map((i) => [i, i])", /dies on/],
  ])("that answers %s is marked wrong", async (answer, mistake) => {
    expect(await mistakesOf(`export const solve = ({ jack, chest }) => ${answer}`)).toMatch(
      mistake,
    );
  });

  test("that copies A* is right, and with a step back is too long", async () => {
    const solver = (change) => `import { solve as astar } from "playout/pirates";
      export function solve({ text }) { const { won, path } = astar(text); return won ? ${change} : null; }`;
    const place = folderWith({
      "right.js": solver("path"),
      "long.js": solver("[path[0], path[1], ...path]"),
    });
    await output("run pirates --agent right.js --agent long.js --episodes 30 --out run", place);
    const csv = await output("export run", place);
    expect(csv.match(/^right.js.*enough/gm)).toBe(null);
    expect(csv).toMatch(/^long.js.*takes \d+ moves, but \d+ are enough/m);
    await output("report run", place);
    expect(readFileSync(join(place.cwd, "run/report.html"), "utf8")).toMatch(/are enough/);
  });
});

describe("the examples", () => {
  const agents = readdirSync("examples/agents");
  test.each(agents)("%s plays", async (name) => {
    const [game] = name.split("-");
    const result = await run({ game, agents: [`examples/agents/${name}`], episodes: 3 });
    expect(result.agents[0].episodes).toBe(3);
  });

  test.each(readdirSync("examples").filter((name) => /^2048-.*\.js$/.test(name)))(
    "%s runs",
    async (name) => {
      const { stdout } = await promisify(execFile)(process.execPath, [`examples/${name}`, 100]);
      expect(stdout).toMatch(/\d{3}/);
    },
  );
});
