// A user's game has all that a built-in one has.

import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { expectRefusal, filesIn, output, playout, snapshot, start } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { runWithRows } from "../support/rows.js";
import { nim } from "./support.js";

const WORDS = "run ./nim.js --agent mcts:iterations=10|30 --agent random --option stones=9";

test("its rows are the same on any number of threads, and after a kill", async () => {
  const place = folderWith({ "nim.js": nim() });
  await output(`${WORDS} --episodes 8000 --workers 1 --out whole`, place);
  const { child, ended } = start(`${WORDS} --episodes 8000 --workers 3 --out cut`, place);
  await expect.poll(() => existsSync(join(place.cwd, "cut/shards")), { interval: 5 }).toBe(true);
  child.kill("SIGKILL");
  await ended;
  rmSync(join(place.cwd, "nim.js"));
  await output("run cut", place);
  expect(await output("export cut", place)).toBe(await output("export whole", place));
});

test("it is never resumed as another game, or with another opponent", async () => {
  const place = folderWith({ "nim.js": nim() });
  await output(`${WORDS} --episodes 5 --out run`, place);
  const before = snapshot(join(place.cwd, "run"));
  await expectRefusal(`${WORDS} --opponent greedy --out run`, /its agents met each other/, place);
  writeFileSync(join(place.cwd, "nim.js"), nim("scores: () => [0, 0]"));
  await expectRefusal(`${WORDS} --out run`, /nim.js has changed since/, place);
  expect(snapshot(join(place.cwd, "run"))).toEqual(before);
});

test("a replay goes through show, from each seat, and ends on the row's scores", async () => {
  const place = folderWith({ "nim.js": nim() });
  await output(`${WORDS} --episodes 5 --out run`, place);
  const words = "replay run --agent mcts:iterations=10 --episode 3";
  expect(await output(words, place)).toMatch(
    /^Game 1 of 2, with the agent in seat 0\n\|{9}\n\nMove 1: the agent/,
  );
  const { seat0, seat1, steps } = JSON.parse(await output(`${words} --json`, place));
  expect(steps.flatMap(({ game, scores }) => scores?.[game] ?? [])).toEqual([seat0, seat1]);
});

test("report and export start none of its code, even for a damaged shard", async () => {
  const code = `import { writeFileSync } from "node:fs"; writeFileSync("ran", ""); ${nim('name: "<b>Nim</b>"')}`;
  const place = folderWith({ "nim.js": code });
  await output(`${WORDS} --episodes 5 --out run`, place);
  rmSync(join(place.cwd, "ran"));
  await output("report run", place);
  const page = readFileSync(join(place.cwd, "run/report.html"), "utf8");
  expect(page).toMatch(/Wins, draws and losses[^]*Seat by seat/);
  expect(page).not.toContain("<b>Nim");
  writeFileSync(filesIn(place.cwd, ".arrow")[0], "damaged");
  for (const command of ["report", "export"]) {
    expect((await playout(`${command} run`, place)).err).toMatch(/to do so: playout run run/);
  }
  expect(existsSync(join(place.cwd, "ran"))).toBe(false);
});

test("opponents take their turns", async () => {
  const taking = (n) => `export const move = ({ legal }) => legal.at(${n});`;
  const files = {
    "g.js": nim("measures: (state, seat) => ({ seat })"),
    "one.js": taking(0),
    "most.js": taking(-1),
  };
  const play = async (...opponents) =>
    (await runWithRows({ game: "g.js", agents: ["random"], opponents, episodes: 40 }, { files }))
      .rows.random;
  const [one, most] = [await play("one.js"), await play("most.js")];
  expect(one).not.toEqual(most);
  expect(await play("one.js", "most.js")).toEqual(one.map((row, i) => (i % 2 ? row : most[i])));
  expect(one[0].seat).toBe(0.5);
});

describe("a simulator", () => {
  const GAME = `import { defineGame } from "playout";
    export default defineGame({
      options: { noise: 1 },
      lowerIsBetter: ["error"],
      agents: { fixed: { parameters: { guess: 0.5 } } },
      async episode({ agent, parameters, options, random }) {
        const truth = options.noise * random();
        const guess = agent.guess ? await agent.guess({ truth }) : parameters.guess;
        return { error: Math.abs(truth - guess), close: Math.abs(truth - guess) < 0.1, note: "=" + guess, steps: 1 };
      },
    });`;

  test("has a column for each key, the first of which decides", async () => {
    const files = { "g.js": GAME, "seer.js": "export const guess = ({ truth }) => truth;" };
    const { best, rows } = await runWithRows(
      { game: "g.js", agents: ["fixed:guess=0|0.5", "seer.js"], episodes: 200 },
      { files },
    );
    expect(best).toBe("seer.js");
    expect(rows["seer.js"][0]).toEqual({
      episode: 0,
      error: 0,
      close: 1,
      note: expect.any(String),
      steps: 1,
    });
    expect(rows["fixed:guess=0"].map(({ error }) => `=${error}`)).toEqual(
      rows["seer.js"].map(({ note }) => note),
    );
  });

  test("blames the agent for what that throws", async () => {
    const place = folderWith({
      "g.ts": GAME,
      "bad.js": "export const guess = ({ truth }) => (truth < 0.5 ? null.x : truth);",
    });
    expect((await playout("run g.ts --agent bad.js", place)).err).toMatch(
      /agent bad.js, episode \d+: it threw TypeError/,
    );
    const result = JSON.parse(
      await output(
        "run g.ts --agent bad.js --agent fixed --episodes 100 --on-error lose --json",
        place,
      ),
    );
    expect(result.best).toBe("fixed");
    expect(Math.abs(result.agents[0].lost - 50)).toBeLessThan(20);
  });
});
