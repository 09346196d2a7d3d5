// Agents in other languages.

import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { splitCommand } from "../../bindings/agents/transports/command-line.ts";
import { shellWord } from "../../bindings/agents/transports/command-line.ts";
import { run } from "../../dist/node.js";
import { expectRefusal, output, playout, scratch, start } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { program } from "../support/needs.js";
import { isRunning } from "../support/processes.js";
import { example } from "../arena/support.js";

const [PYTHON, CC] = [program("PYTHON", "python3"), program("CC", "cc")];
const EXAMPLES = resolve("examples/programs");

/** A program in Node, which notes its process, and runs `code` for each `turn`. */
const bot = (
  code,
) => `const fs = require("fs"), say = (answer) => console.log(JSON.stringify(answer));
  fs.appendFileSync("pids", process.pid + "\\n");
  require("readline").createInterface({ input: process.stdin }).on("line", (line) => { const turn = JSON.parse(line); ${code} });`;
const BOT = `exec:${shellWord(process.execPath)} bot.cjs`;

const pidsIn = ({ cwd }) =>
  (existsSync(join(cwd, "pids")) ? readFileSync(join(cwd, "pids"), "utf8").match(/\d+/g) : []) ??
  [];

test("a command is split as a shell would, and nothing in it is expanded", () => {
  fc.assert(
    fc.property(fc.array(fc.string({ minLength: 1 }), { minLength: 1 }), (words) => {
      expect(splitCommand(words.map(shellWord).join("  "))).toEqual(words);
    }),
  );
  expect(splitCommand(String.raw`C:\bots\a.exe "b \"c\"" $HOME;x d\ e`)).toEqual([
    String.raw`C:\bots\a.exe`,
    'b "c"',
    "$HOME;x",
    "d e",
  ]);
  expect(() => splitCommand("a 'b")).toThrow(/not closed/);
});

test.skipIf(!CC)("the example in C gives the rows of greedy", async () => {
  const path = join(scratch(), "greedy");
  execFileSync(CC, ["-O1", "-Wall", "-Werror", join(EXAMPLES, "greedy.c"), "-o", path]);
  const { agents } = await run({ game: "2048", agents: ["greedy", `exec:${path}`], episodes: 30 });
  expect(agents[1].measures).toEqual(agents[0].measures);
});

test.skipIf(!PYTHON).each(["2048", example("connect4")])(
  "the example in Python plays %s, the same on any threads",
  async (game) => {
    const agents = [`exec:${PYTHON} ${join(EXAMPLES, "first-legal.py")}:noise=0|0.5`, "random"];
    const [one, two] = [
      await run({ game, agents, episodes: 12 }, { workers: 1 }),
      await run({ game, agents, episodes: 12 }, { workers: 2 }),
    ];
    expect(two).toEqual(one);
    expect(one.warnings).toEqual([]);
    expect(one.agents[0].measures).not.toEqual(one.agents[1].measures);
  },
);

test("it plays the other games, and a simulator that awaits it", async () => {
  const place = folderWith({
    "bot.cjs": bot(
      `say({ solve: null, findPath: null, shoot: { angle: 30, pull: 1 }, order: 75 }[turn.call])`,
    ),
  });
  const meanOf = async (game, column) =>
    JSON.parse(await output(["run", game, "--agent", BOT, "--episodes", "2", "--json"], place))
      .agents[0].measures[column].mean;
  expect(await meanOf("grid", "optimal")).toBe(0);
  expect(await meanOf("pirates", "correct")).toBeLessThan(1);
  expect(await meanOf("slingshot", "birdsUsed")).toBeGreaterThan(0);
  expect(await meanOf(example("newsvendor"), "profit")).toBeGreaterThan(50);
});

test("each game of an episode begins anew, and each seat of each game has a process of its own", async () => {
  const place = folderWith({
    "bot.cjs": bot(
      'if (turn.first) fs.appendFileSync("firsts", `${turn.seat}`); say(turn.legal[0])',
    ),
  });
  await output(
    ["run", example("tic-tac-toe"), "--agent", BOT, "--episodes", "1", "--workers", "1"],
    place,
  );
  expect(pidsIn(place)).toHaveLength(4);
  expect(readFileSync(join(place.cwd, "firsts"), "utf8")).toMatch(/^(01)+$/);
});

test("one process serves an agent on a thread, and report and export start none", async () => {
  const place = folderWith({ "bot.cjs": bot("say(turn.legal.at(turn.parameters.at))") });
  const words = [
    "run",
    "2048",
    "--agent",
    `${BOT}:at=0|-1`,
    "--episodes",
    "20",
    "--workers",
    "1",
    "--out",
    "run",
  ];
  await output(words, place);
  await output("report run", place);
  await output("export run", place);
  expect(pidsIn(place).map(isRunning)).toEqual([false, false]);
  expect(
    await output(["replay", "run", "--agent", `${BOT}:at=-1`, "--episode", "3"], place),
  ).toMatch(/^Move 5: /m);

  appendFileSync(join(place.cwd, "bot.cjs"), "// edited");
  await expectRefusal(words, /bot.cjs has changed since the rows/, place);
  expect((await playout("run run --episodes 30", place)).err).toMatch(
    /bot.cjs has changed since the run began/,
  );
});

describe("a fault is named with the agent, the episode and the cause", () => {
  const inEpisode2 = (code) => bot(`if (turn.episode < 2) say(turn.legal[0]); else { ${code} }`);
  test.each([
    [
      'console.error("no model"); process.exit(4)',
      /exited with status 4; its stderr ends: no model/,
    ],
    ['process.kill(process.pid, "SIGKILL")', /was killed by SIGKILL/],
    ["for (;;);", /gave no answer in 2 s \(does it flush/],
    ["process.stdout.write('\"up\"')", /has no line end/],
    ['console.log("thinking...")', /printed "thinking...", which is not JSON/],
    ["process.stdout.write('\"up\"\\n'.repeat(1000))", /more than one line/],
    ['for (;;) try { fs.writeSync(1, "x".repeat(65536)) } catch {}', /flooded its output/],
    ['say("sideways")', /returned "sideways", not a legal move/],
  ])("%s", async (code, cause) => {
    const place = folderWith({ "bot.cjs": inEpisode2(code) });
    const timeout = /flush|line end/.test(cause) ? "2" : "60";
    const { err, status } = await playout(
      ["run", "2048", "--agent", BOT, "--workers", "1", "--timeout", timeout],
      place,
    );
    expect(err).toMatch(/error: agent exec:.*bot.cjs, episode 2, move 1/);
    expect(err).toMatch(cause);
    expect([status, pidsIn(place).filter(isRunning)]).toEqual([2, []]);
  });

  test("or that it is missing, even where faults only lose episodes", async () => {
    const { err, status } = await playout("run 2048 --agent exec:./nowhere --on-error lose");
    expect({ err, status }).toEqual({
      err: expect.stringMatching(/agent exec:.\/nowhere.*was not found/),
      status: 2,
    });
  });
});

test.each(["SIGINT", "SIGKILL"])("no child or grandchild outlives a %s", async (signal) => {
  const code = `fs.appendFileSync("pids", require("child_process").spawn("sleep", ["100"]).pid + "\\n"); for (;;);`;
  const place = folderWith({ "bot.cjs": bot(code) });
  const { child, ended } = start(["run", "2048", "--agent", BOT, "--workers", "1"], place);
  await expect.poll(() => pidsIn(place)).toHaveLength(2);
  child.kill(signal);
  await ended;
  await expect.poll(() => pidsIn(place).filter(isRunning)).toEqual([]);
});

test("with --on-error lose, a crash costs one episode, and a new process plays on", async () => {
  const place = folderWith({
    "bot.cjs": bot("turn.episode % 4 === 1 ? process.exit(1) : say(turn.legal[0])"),
  });
  const words = ["run", "2048", "--agent", BOT, "--episodes", "12", "--on-error", "lose", "--json"];
  const { agents, verdict } = JSON.parse(await output(words, place));
  expect(agents[0]).toMatchObject({
    episodes: 12,
    lost: 3,
    reasons: [{ reason: "exited with status 1", count: 3 }],
  });
  expect(verdict).toMatch(/3 .*exited with status 1/);
});
