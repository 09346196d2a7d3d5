import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseBoard } from "../../bindings/games/2048/rules/board.ts";
import { lineHeuristic, WEIGHTS } from "../../bindings/games/2048/agents/heuristic.ts";
import { expectimaxPolicy, hintFrom } from "../../bindings/games/2048/agents/hint.ts";
import { Engine } from "../../bindings/games/2048/kernel/engine.ts";
import { hint } from "../../dist/2048.js";
import { run } from "../../dist/index.js";
import { expectRefusal, output, scratch } from "../support/cli.js";
import * as plain from "./plain.js";

const value = plain.sumOverLines(lineHeuristic(WEIGHTS));

const boardsOf = (rows, columns, tile) =>
  fc.array(fc.array(tile, { minLength: columns, maxLength: columns }), {
    minLength: rows,
    maxLength: rows,
  });
const tile = fc.constantFrom(0, 2, 2, 4, 8, 16, 64, 256, 1024, 16384, 32768);
const boards = fc
  .constantFrom([4, 4], [4, 4], [4, 4], [3, 3], [2, 5], [8, 2], [3, 5], [5, 3], [3, 6])
  .chain((size) => boardsOf(...size, tile));

test("each move's value is that of a plain expectimax", () => {
  const property = fc.property(boards, fc.constantFrom(1, 2, 2, 3), (board, depth) => {
    const lost = value(board) - 2 * (1 + Math.abs(value(board)));
    const expected = plain.expectimax(board, depth, { value, lost });
    const { move, values } = hint(board, { depth, cutoff: 0 });
    const close = expected.map((each) => (each === null ? null : expect.closeTo(each, 6)));
    expect(plain.MOVES.map((name) => values[name])).toEqual(close);
    const legal = expected.filter((each) => each !== null);
    if (legal.length === 0) expect(move).toBe(null);
    else expect(values[move]).toBeCloseTo(Math.max(...legal), 6);
  });
  fc.assert(property, { numRuns: 80 });
});

test("off 4×4, the table changes neither a value nor the count of positions", () => {
  const small = fc
    .constantFrom([2, 2], [2, 3], [4, 2], [3, 3])
    .chain((size) => boardsOf(...size, fc.constantFrom(0, 2, 4, 8, 16)));
  const property = fc.property(
    small,
    fc.constantFrom(0.003, 0.01, 0.045, 0.09),
    (board, cutoff) => {
      let positions = 0;
      const lost = value(board) - 2 * (1 + Math.abs(value(board)));
      const expected = plain.expectimax(board, 5, {
        value,
        lost,
        cutoff,
        count: () => positions++,
      });
      const policy = expectimaxPolicy({ depth: 5, positions: 0, cutoff });
      const before = Engine.for(policy).positions;
      const close = expected.map((each) => (each === null ? null : expect.closeTo(each, 8)));
      expect(Object.values(hintFrom(policy, board).values)).toEqual(close);
      expect(Engine.for(policy).positions - before).toBe(positions);
    },
  );
  fc.assert(property, { numRuns: 20 });
});

test.each([16384, 32768, 65536])(
  "two tiles of %i are valued as a merge, and as no others",
  (big) => {
    const board = parseBoard(`${big} ${big} 4 2/8 16 32 64/2 4 8 16/4 8 16 32`);
    const { move, values } = hint(board, { depth: 1 });
    expect(move).toBe("left");
    expect(values.left).toBeCloseTo(value(plain.slide(board, "left").board), 6);
    expect([values.up, values.down]).toEqual([null, null]);
  },
);

test("a hint depends on nothing that was searched before", () => {
  const board = "2 4 8 16/0 2 64 128/0 0 4 256/0 0 2 512";
  const first = hint(board);
  hint("2 4 8 16/0 2 64 128/0 0 4 256/0 2 2 512", { depth: 4 });
  expect(hint(board)).toEqual(first);
});

test("looking further ahead scores more", async () => {
  const agents = ["greedy", "expectimax:depth=1|2"];
  const result = await run({ game: "2048", agents, episodes: 30 });
  const [greedy, one, two] = result.agents.map(({ measures }) => measures.score.mean);
  expect([greedy < one, 2 * one < two]).toEqual([true, true]);
});

describe("playout 2048 hint", () => {
  const clean = "2 4 0 0/0 0 0 0/0 8 8 0/0 0 0 16";
  const expected = hint(clean);

  test.each([
    [[clean]],
    [["2,4,.,.\r\n.,.,.,.\r\n.,8,8,.\r\n.,.,.,16\r\n"]],
    [[JSON.stringify(parseBoard(clean), null, 2)]],
    [clean.split(/[ /]/)],
    [["-"], `\uFEFF${clean.replaceAll("/", "\n\n")}`],
  ])("reads %j", async (words, input) => {
    const printed = await output(["2048", "hint", ...words, "--json"], { input });
    expect(JSON.parse(printed)).toEqual(expected);
  });

  test("gives a hint for each board of a file", async () => {
    const [path, other] = [join(scratch(), "boards.txt"), "2 2 0/4 0 0/0 0 0"];
    writeFileSync(path, `${clean}\n\n${other}\n`.replaceAll("/", "\n"));
    expect(JSON.parse(await output(["2048", "hint", path, "--json"]))).toEqual([
      expected,
      hint(other),
    ]);
    await expectRefusal(["2048", "hint", `${path}.csv`], /cannot read/);
  });

  test("says when no move is left", async () => {
    expect(await output(["2048", "hint", "2 4/4 2"])).toMatch(/No move is left/);
  });

  test("refuses an agent that values no moves", () =>
    expectRefusal(["2048", "hint", clean, "--agent", "random"], /values moves/));
});
