import { appendFileSync, cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  expectRefusal,
  FIXTURES,
  output,
  playout,
  scratch,
  snapshot,
  start,
} from "../support/cli.js";
import { episodeGame, LINE } from "./games.js";

const TUNE = "tune 2048 --agent ./line.js --episodes 2000";
const JOURNAL = "out/generations.jsonl";

function place(files = { "line.js": LINE }) {
  const cwd = scratch();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const read = (name) => (existsSync(join(cwd, name)) ? readFileSync(join(cwd, name), "utf8") : "");
  return { cwd, read };
}

const json = async (words, cwd) => JSON.parse(await output(`${words} --json`, { cwd }));

describe("playout tune", () => {
  test("prints an agent to paste, and writes a report whose command repeats it", async () => {
    const { cwd, read } = place();
    const printed = await output(`${TUNE} --out out`, { cwd });
    const [, agent] = /The gain is confirmed\.\n\n {2}--agent (\S+)\n$/.exec(printed);
    expect(await output(`run 2048 --agent ${agent} --episodes 2`, { cwd })).toContain(agent);

    const page = read("out/report.html");
    for (const title of ["Learning curve", "The path of empty", "The path of step", agent]) {
      expect(page).toContain(title);
    }
    const [, command] = /<pre[^>]*>playout (tune [^<]*)/.exec(page);
    expect(await output(command, { cwd })).toBe(printed);

    await output("report out --out again.html", { cwd });
    expect(read("again.html")).toBe(page);
  });

  test("says so when nothing was gained", async () => {
    const { cwd } = place({ "game.js": episodeGame("{ score: random() }") });
    const printed = await output("tune ./game.js --agent own --episodes 500", { cwd });
    expect(printed).toMatch(/had the same score in every episode\.\n\nNo gain was shown/);
    expect(printed).not.toContain("--agent");
  });

  test("tunes a program by the values that are named", async () => {
    const bot = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
      const { state, legal, parameters } = JSON.parse(line);
      console.log(parameters.guess ?? 0);
    });`;
    const game = `export default {
      start: ({ random }) => ({ target: 6 + Math.floor(3 * random()) }),
      moves: ({ guess }) => (guess === undefined ? [0, 1, 2, 3, 4, 5, 6, 7, 8, 9] : []),
      play: (state, guess) => ({ ...state, guess }),
      scores: ({ target, guess }) => [-((target - guess) ** 2)],
    };`;
    const { cwd } = place({ "bot.cjs": bot, "game.js": game });
    const words = "tune ./game.js --parameter guess=0..9/1 --episodes 600 --json --agent".split(
      " ",
    );
    const result = JSON.parse(await output([...words, "exec:node bot.cjs"], { cwd }));
    expect(result).toMatchObject({ agent: "exec:node bot.cjs:guess=7", improved: true });
  });

  test("goes on after a kill, past a torn line and a changed one, to the same result", async () => {
    const { cwd, read } = place();
    const longer = "tune 2048 --agent ./line.js --episodes 12000";
    const { child, ended } = start(`${longer} --out out`, { cwd });
    await expect.poll(() => read(JOURNAL).split("\n").length, { interval: 5 }).toBeGreaterThan(3);
    child.kill("SIGKILL");
    await ended;
    expect(read("out/report.html")).toBe("");
    const before = read(JOURNAL).replace('"halves":[[', '"halves":[[9');
    writeFileSync(join(cwd, JOURNAL), before);
    appendFileSync(join(cwd, JOURNAL), '["0123');

    const { out, err } = await playout("tune out --json", { cwd });
    expect(err).toMatch(/2 damaged lines/);
    const result = JSON.parse(out);
    expect(result).toEqual(await json(longer, cwd));
    // Only the damaged generation was played twice.
    expect(read(JOURNAL).trim().split("\n")).toHaveLength(result.generations.length + 2);
  });

  test("a folder refuses anything else, and stays as it is", async () => {
    const { cwd } = place();
    const small = "tune 2048 --agent ./line.js --episodes 100 --out out";
    await output(small, { cwd });
    const held = snapshot(join(cwd, "out"));
    await expectRefusal(`${small} --seed 2`, /its seed is 1, not 2/, { cwd });
    await expectRefusal("tune out --episodes 200", /episodes: 100, not 200/, { cwd });
    await expectRefusal("tune out --parameter step", /another tuning \(parameters/, { cwd });
    appendFileSync(join(cwd, "line.js"), "\nexport const more = 1;");
    await expectRefusal(small, /line\.js has changed since the tuning in out began/, { cwd });
    expect(snapshot(join(cwd, "out"))).toEqual(held);

    await output("run 2048 --episodes 2 --out run", { cwd });
    await expectRefusal("tune 2048 --agent greedy --out run", /run holds a run/, { cwd });
  });

  test("a stored tuning of format 1 is finished without playing its generations again", async () => {
    const { cwd, read } = place({});
    cpSync(join(FIXTURES, "tuning-format-1"), cwd, { recursive: true });
    const before = read(JOURNAL);
    const { parameters, generations } = await json("tune out", cwd);
    expect(parameters).toEqual(JSON.parse(read("parameters.json")));
    expect(read(JOURNAL).startsWith(before)).toBe(true);
    expect(read(JOURNAL).trim().split("\n")).toHaveLength(generations.length);

    writeFileSync(join(cwd, "out/tuning.json"), '{ "format": 2 }');
    await expectRefusal("tune out", /format 2, which needs a newer playout/, { cwd });
  });
});
