// Users' code as it is really written, for agents and games alike.

import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { CLI, output, playout } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { program } from "../support/needs.js";
import { nim } from "../arena/support.js";

const BUN = program("BUN", "bun");

/** A module that begins with `top`, and runs `each` in every move. */
const KINDS = {
  agent: [
    "2048 --agent bots/mine.ts",
    "bots/mine.ts",
    (top, each) => `${top}\nexport const move = ({ legal }) => { ${each}; return legal[0]; }`,
  ],
  game: [
    "bots/mine.ts --agent random",
    "random",
    (top, each) => `${top}\n${nim(`turn(state) { ${each}; return state.seat; }`)}`,
  ],
};

describe.each(Object.entries(KINDS))("%s", (kind, [experiment, agent, module]) => {
  const WORDS = `run ${experiment} --episodes 2 --json`;
  const withModule = (top, each, files) =>
    folderWith({ "bots/mine.ts": module(top, each), ...files });

  test("whose dependency uses require and __dirname runs and replays", async () => {
    const place = withModule('import n from "./data.cjs";', "if (n !== 7) throw 1", {
      "bots/data.cjs":
        'module.exports = +require("fs").readFileSync(require("path").join(__dirname, "n.txt"));',
      "bots/n.txt": "7",
    });
    await output(`${WORDS} --out run`, place);
    expect(await output(`replay run --agent ${agent} --episode 1`, place)).toMatch(/Move 2/);
  });

  test("is compiled by its tsconfig.json", async () => {
    const top = 'import { mark } from "@lib/mark"; class A { @mark m() {} }';
    const place = withModule(top, 'if (A.prototype.marked !== "m") throw 1', {
      "tsconfig.json":
        '{ "compilerOptions": { "experimentalDecorators": true, "paths": { "@lib/*": ["./lib/*"] } } }',
      "lib/mark.ts":
        "export const mark = (target: any, name: string) => { target.marked = name; };",
    });
    expect(JSON.parse(await output(WORDS, place)).agents[0].episodes).toBe(2);
  });

  test("that writes to standard output leaves the JSON whole", async () => {
    const place = withModule(
      'import { stdout } from "node:process"; process.stdout.write("top");',
      'stdout.write("x"); globalThis.console.log(1)',
    );
    const { out, err } = await playout(WORDS, place);
    expect([typeof JSON.parse(out), err]).toEqual(["object", expect.stringMatching(/top[^]*x1/)]);
  });

  test("that calls process.exit is named", async () => {
    const { err, status } = await playout(WORDS, withModule("", "process.exit(0)"));
    expect(err).toMatch(
      new RegExp(`error: ${kind} bots/mine.ts, episode \\d.* called process.exit\\(0\\)`),
    );
    expect(status).toBe(2);
  });

  test.skipIf(!BUN)("gives the same rows on Bun", async () => {
    const place = withModule(
      `console.log("loaded"); const pad = "${"x".repeat(100_000)}";`,
      "pad.length",
    );
    const { stderr } = spawnSync(BUN, [CLI, ...`${WORDS} --out bun`.split(" ")], place);
    expect(`${stderr}`).toMatch(/^(loaded\n)+(?![^]*error)/);
    await output(`${WORDS} --out node`, place);
    expect(await output("export bun", place)).toBe(await output("export node", place));
  });
});

describe("a module that does not repeat", () => {
  test.each([
    "export const heuristic = () => Math.random();",
    "let calls = 0; export const move = ({ legal }) => legal[calls++ % 7 % legal.length];",
  ])("is named in the run: %s", async (code) => {
    const place = folderWith({ "mine.js": code });
    const { warnings } = JSON.parse(
      await output(
        "run 2048 --agent mine.js --agent random --episodes 200 --out run --json",
        place,
      ),
    );
    expect(warnings).toEqual([
      expect.stringMatching(/^mine.js does not repeat: in episode \d+, score was \d+ and then \d+/),
    ]);
  });
});

test("with --on-error lose, a throw, a hang and an illegal move each lose one episode", async () => {
  const game = `export default { range: [0, 1], start: ({ random }) => ({ luck: random() }), moves: ({ over }) => (over ? [] : [0]), play: () => ({ over: true }), scores: () => [1] }`;
  const agent = `export function move({ state: { luck } }) { if (luck < 0.1) throw new Error("oops"); while (luck > 0.98); return luck < 0.2 ? 5 : 0; }`;
  const place = folderWith({ "g.js": game, "mine.js": agent });
  const words =
    "run g.js --agent mine.js --agent random --episodes 100 --timeout 1 --on-error lose --json";
  const result = JSON.parse(await output(`${words} --out run`, place));
  const [{ lost, reasons, measures }] = result.agents;
  expect(reasons.map(({ reason }) => reason).toSorted()).toEqual([
    "gave no answer in 1 s",
    "returned 5, not a legal move (0)",
    "threw Error: oops",
  ]);
  expect([result.best, measures.score.mean]).toEqual(["random", expect.closeTo(1 - lost / 100)]);
  expect((await output("export run", place)).match(/^mine.js,\d+,0,./gm)).toHaveLength(lost);
});
