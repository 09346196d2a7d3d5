// `check` on the examples that are not TypeScript, and rules that come from other libraries.

import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { expect, test } from "vitest";
import { Match } from "../../dist/native.js";
import chess from "../../examples/games/chess.js";
import { output, scratch } from "../support/cli.js";
import { folderWith } from "../support/folders.js";
import { example } from "./support.js";

test("a game in AssemblyScript conforms, and check writes its module", async () => {
  const out = join(scratch(), "box.wasm");
  expect(await output(["check", example("shut-the-box.as.ts"), "--out", out])).toMatch(
    /conforms[^\n]*\n$/,
  );
  expect(new Match(readFileSync(out)).show()).toMatch(
    /^1 2 3 4 5 6 7 8 9, with a roll of \d and \d$/,
  );
});

test("check warns of chances that a search can see", async () => {
  const { cwd } = folderWith({
    "g.js": `export default {
      start: ({ random }) => ({ deck: [random(), random()] }),
      moves: ({ deck }) => (deck.length > 0 ? [0, 1] : []),
      play: ({ deck }) => ({ deck: deck.slice(1) }),
      scores: () => [0],
    }`,
  });
  expect(await output("check ./g.js", { cwd })).toMatch(
    /play never calls random, although start does/,
  );
});

test("on chess.js, the searches mate in one and leave the position as it was", async () => {
  const fen = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
  const match = new Match(chess, { options: { fen } });
  for (const agent of ["minimax:depth=2", "mcts:iterations=30,rollout=2"])
    expect((await match.choose(agent)).move).toBe("Ra8#");
  expect(match.state.fen()).toBe(fen);
  match.play("Ra8#");
  expect(match.scores).toEqual([1, 0]);
});

test("the docs' adapter plays a boardgame.io game, and hides its dice from searches", async () => {
  const root = resolve(import.meta.dirname, "../..");
  const [, contents] = /^```js file=adapter.js\n([^]*?)^```/m.exec(
    readFileSync(join(root, "docs/own-game.md"), "utf8"),
  );
  const outfile = join(scratch(), "adapter.mjs");
  await build({ stdin: { contents, resolveDir: root }, outfile, bundle: true, format: "esm" });
  const { adapt } = await import(outfile);
  // Player 0 may draw at once, or pass. Player 1 must then bet on a die, or give up.
  const rules = adapt({
    setup: () => ({ end: null }),
    moves: {
      settle: ({ G }) => void (G.end = { draw: true }),
      resign: ({ G }) => void (G.end = { winner: "0" }),
      bet: ({ G, random }, face) => void (G.end = { winner: random.D6() === face ? "1" : "0" }),
    },
    endIf: ({ G }) => G.end,
    ai: {
      enumerate: (_, __, player) =>
        player === "0"
          ? [{ move: "settle" }, { event: "endTurn" }]
          : [{ move: "resign" }, { move: "bet", args: [3] }],
    },
  });
  const { values } = await new Match(rules).choose("minimax:samples=2000");
  expect(values[0].value).toBe(0.5);
  expect(values[1].value).toBeCloseTo(5 / 6, 1);
});
