// The readers of boards, pirate inputs, agents and weights. Those of maps and levels are with their games.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { compactSpecs, identities } from "../bindings/experiment/labels.ts";
import { expandAgents } from "../bindings/experiment/agents.ts";
import { hashOf } from "../bindings/core/inputs.ts";
import { policyOf } from "../bindings/games/2048/agents/built-in.ts";
import { formatBoard, parseBoard } from "../bindings/games/2048/rules/board.ts";
import { game } from "../bindings/games/2048/game.ts";
import { hintFrom } from "../bindings/games/2048/agents/hint.ts";
import { readWeights } from "../bindings/games/2048/formats/weights.ts";
import { Network } from "../bindings/games/2048/kernel/network.ts";
import { hint } from "../dist/2048.js";
import { solve } from "../dist/pirates.js";
import { FIXTURES } from "./support/cli.js";
import { damaged, expectReadOrRefused } from "./support/fuzz.js";

test.each(["2 4 0 0/0 8 8 0/. . . 16", "[[2, 4],\n [0, 65536]]"])(
  "damage to the board %j",
  (text) => {
    expectReadOrRefused(damaged(text, [..."[]/|", "null", "140737488355328"]), (written) => {
      const board = parseBoard(written);
      expect(parseBoard(formatBoard(board))).toEqual(board);
      expect(Object.values(hint(board, { depth: 1 }).values)).not.toContain(NaN);
    });
  },
);

test("damage to a pirate input", () => {
  const inputs = damaged("[0,0] [4,7] [3,2] [6,4] [8,7] [0,6]\n1\n", [..."[]()+2", "[1,1]"]);
  expectReadOrRefused(inputs, (text) => expect(solve(text).path.length).toBeLessThanOrEqual(25));
});

test.each(["greedy:alpha=0..1/0.25,ties=udrl|random", "expectimax:depth=2,cutoff=0.01"])(
  "damage to the agent %s",
  (text) => {
    const words = [...":=|/#", "..", "__proto__", "constructor", "1e-9", "Infinity"];
    expectReadOrRefused(damaged(text, words), (spec) => {
      const agents = expandAgents(game, [spec]);
      expect(identities(expandAgents(game, compactSpecs(agents)))).toEqual(identities(agents));
    });
  },
);

test("damage to weights, even under a checksum that matches", () => {
  const text = readFileSync(join(FIXTURES, "weights-format-1.weights"), "latin1");
  const [, title, rest] = /^(.*)\n.*\n([^]*)$/.exec(text);
  const overwrite = (bytes, [at, byte]) => bytes.fill(byte, at, at + 1);
  const edits = fc.array(fc.tuple(fc.noBias(fc.nat(600)), fc.constantFrom(0, 48, 57, 127, 255)), {
    maxLength: 3,
  });
  const board = parseBoard("2 4 0 0/0 8 8 0/0 0 0 16/0 0 0 0");
  const use = (changes) => {
    const bytes = changes.reduce(overwrite, Buffer.from(rest, "latin1"));
    const { header, fill } = readWeights(
      Buffer.concat([Buffer.from(`${title}\n${hashOf(bytes)}\n`), bytes]),
    );
    const network = new Network({ shape: header, coherence: false });
    fill(network.numbers);
    const policy = policyOf(
      { name: "ntuple", parameters: { depth: 2 } },
      { network: network.value },
    );
    expect(hintFrom(policy, board).move).not.toBe(null);
  };
  expectReadOrRefused(edits, use, 300);
});

test.each([..."[ (,1/-|", "[0,", ".."])("ten thousand of %j are refused", (piece) => {
  const text = `${piece.repeat(9990 / piece.length)}x`;
  for (const read of [parseBoard, solve, (spec) => expandAgents(game, [`greedy:alpha=${spec}`])]) {
    expect(() => read(text)).toThrow(expect.objectContaining({ name: "InputError" }));
  }
});
