// A referee's command as a game.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { pointsOf, readResult } from "../../bindings/arena/referee/result.ts";
import { expectRefusal, output, playout } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { isRunning } from "../support/processes.js";

describe("its output", () => {
  const JAVA =
    "WARNING: An illegal reflective access operation has occurred\n[0.002s][warning][os] x\n";
  test.each([
    ["12 7", [1, 0]],
    [`${JAVA}7\r\n12\r\nseed=-42\r\n`, [0, 1]],
    ["-1\n-1\n", [0.5, 0.5]],
    ["[3, 1, 3]", [0.75, 0, 0.75]],
    [
      `${JAVA}{"ranks": [1, 0], "errors": [1, 0], "test_data": {"seed": 5}, "player_data": [{}, {}]}`,
      [0, 1],
    ],
    ['{\n "scores": {"0": 5, "1": 9},\n "errors": [false, false]\n}', [0, 1]],
    ['{"scores": [5, 9], "ranks": [0, 1]}', [1, 0]],
    ["3\n1 2 3\nScore = 40", [40]],
    ["thinking\nScore = 1.5e3", [1500]],
  ])("%j gives the points %j", (text, points) => {
    expect(pointsOf(readResult(text, points.length))).toEqual(points);
  });

  test.each([
    ["", /printed no result/],
    ["Player 1 wins", /printed no scores; its output ends "Player 1 wins"/],
    ["1\n2\n3", /the scores \[1,2,3\], not 2 numbers/],
    ["0,5\n0,5", /printed no scores/],
    ["[1, 0]\n[0, 1]", /more than one result/],
    ['{"scores": [1, null]}', /not 2 numbers/],
  ])("%j is refused", (text, message) => {
    expect(() => readResult(text, 2)).toThrow(message);
  });
});

/** An agent's text ends in its strength. Seat 0 wins a tie, and each call is logged. */
const REFEREE = `echo "$@" >> calls.log; echo "\${2##*[a-z=]}.5 \${3##*[a-z=]}"`;
const GAME = "exec:sh referee.sh {seed} {agent0} {agent1}";
const callsIn = ({ cwd }) => readFileSync(join(cwd, "calls.log"), "utf8").trim().split("\n");

test("each pair plays each seed from both seats, and a new agent plays only its own pairings", async () => {
  const place = folderWith({ "referee.sh": `${REFEREE.replace(".5 ", ".$1 ")}` });
  const agents = ["--agent", "my bot v1", "--agent", "c:/bot v{n}:n=2|3"];
  await output(["tournament", GAME, ...agents, "--episodes", "3", "--out", "league"], place);
  const calls = callsIn(place);
  const swapped = (call) => call.replace(/^(\d+) (.*? v\d) (.*)$/, "$1 $3 $2");
  expect([calls.length, calls.map(swapped).toSorted()]).toEqual([18, calls.toSorted()]);

  const words = ["tournament", "league", "--agent", "bot:level=4", "--json"];
  const { ratings } = JSON.parse(await output(words, place));
  expect(ratings.map(({ agent }) => agent)).toEqual([
    "bot:level=4",
    "c:/bot v{n}:n=3",
    "c:/bot v{n}:n=2",
    "my bot v1",
  ]);
  expect(
    callsIn(place)
      .slice(18)
      .filter((call) => call.includes("bot level=4")),
  ).toHaveLength(18);

  const replay = await output(
    ["replay", "league", "--agent", "my bot v1", "--episode", "0"],
    place,
  );
  expect(replay).toMatch(/^\$ sh referee.sh \d+ .*'my bot v1'/m);
  expect(callsIn(place)).toHaveLength(36);
});

test("one game that is played over and over names no winner", async () => {
  const place = folderWith({ "referee.sh": REFEREE });
  const words = ["run", GAME, "--agent", "v37", "--agent", "v21", "--episodes", "60", "--json"];
  const { verdict, best } = JSON.parse(await output(words, place));
  expect(verdict).toMatch(/same scores in every episode/);
  expect(best ?? null).toBe(null);
});

test("with one seat, the score decides, and a parameter can be tuned", async () => {
  const place = folderWith({ "referee.sh": "x=${2#*=}; echo $(($1 % 7 - (x - 6) * (x - 6)))" });
  const words = ["tune", "exec:sh referee.sh {seed} {agent0}", "--agent", "./referee.sh:x=1"];
  const tuning = [...words, "--parameter", "x=1|6|9", "--episodes", "60", "--json"];
  expect(JSON.parse(await output(tuning, place)).parameters).toEqual({ x: 6 });
});

test.each([
  ["echo broken >&2; echo 1 0; exit 3", /exited with status 3; its stderr ends: broken/],
  [
    "sleep 60 & echo $! >> pids; echo stuck >&2; wait",
    /did not end within 0.5 s; its stderr ends: stuck/,
  ],
])(
  "a referee that runs `%s` is named, loses for nobody, and leaves no child",
  async (script, message) => {
    const place = folderWith({ "referee.sh": `echo $$ >> pids; ${script}` });
    const flags = "--agent a --agent b --on-error lose --timeout 0.5 --workers 1".split(" ");
    await expectRefusal(
      ["run", GAME, ...flags],
      new RegExp(`the referee, episode 0, seed \\d+, .*${message.source}`),
      place,
    );
    const pids = readFileSync(join(place.cwd, "pids"), "utf8").match(/\d+/g);
    await expect.poll(() => pids.filter(isRunning)).toEqual([]);
  },
);

test.each([
  [`${GAME} {sead}`, /{sead} is not one of/],
  [`${GAME} < in/{episode}.txt`, /"<" needs a shell/],
])("%s is refused", (game, message) => expectRefusal(["run", game, "--agent", "a"], message));

test("a shell can run the referee, and an agent's command can take the seed", async () => {
  const game = "exec:sh -c 'echo {agent0} | awk \"{print}\" >> calls.log; echo {seed}'";
  const place = folderWith({});
  const words = ["run", game, "--agent", "bot {seed}", "--episodes", "1", "--json"];
  const { agents } = JSON.parse(await output(words, place));
  expect(callsIn(place)).toEqual([`bot ${agents[0].measures.score.mean}`]);
});

test("a bot that is missing or has changed is refused, and does not just lose", async () => {
  const place = folderWith({ "referee.sh": REFEREE, v1: "old" });
  const run = ["run", GAME, "--episodes", "1", "--agent", "./v1", "--agent"];
  await expectRefusal([...run, "./v2"], /there is no .\/v2 here/, place);
  await expectRefusal([...run, "python3 v2.py"], /there is no v2.py here/, place);
  await expectRefusal([...run, `${place.cwd}/v2`], /there is no .*v2 here/, place);
  await expectRefusal([...run, "./v{n}:n=2"], /there is no .\/v2 here/, place);
  await expectRefusal([...run, "java -jar v2.jar"], /there is no v2.jar here/, place);
  await expectRefusal([...run, "./v1 -d {depth}"], /{depth} has no value/, place);
  await output([...run, "v3", "--out", "run"], place);
  writeFileSync(join(place.cwd, "v1"), "new");
  const { err } = await playout("run run --episodes 2", place);
  expect(err).toMatch(/error: .*v1 has changed since the run began/);
});
