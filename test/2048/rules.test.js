import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formatBoard, parseBoard, parseBoards } from "../../bindings/games/2048/rules/board.ts";
import { GameState } from "../../bindings/games/2048/rules/state.ts";
import { h0, h1, hAlpha, slide, slideCells } from "../../dist/2048.js";
import { expectRefusal, output } from "../support/cli.js";
import * as plain from "./plain.js";

const MOVES = ["up", "down", "right", "left"];
const side = fc.integer({ min: 2, max: 8 });
const tile = fc.constantFrom(0, 0, 2, 2, 4, 8, 32768, 65536, 2 ** 47);
const boards = fc.tuple(side, side).chain(([rows, columns]) => {
  const row = fc.array(tile, { minLength: columns, maxLength: columns });
  return fc.array(row, { minLength: rows, maxLength: rows });
});

test.each([
  ["4 4 8 0", "left", "8 8 0 0", 8],
  ["0 2 2 2", "right", "0 0 2 4", 4],
  ["2 2 2 2 2", "left", "4 4 2 0 0", 8],
  ["32768 32768 0 0", "left", "65536 0 0 0", 65536],
  ["2 4 0 0", "left", "2 4 0 0", 0],
])("%s moved %s is %s", (line, move, result, reward) => {
  const withEmptyRow = (text) => parseBoard(`${text}/${text.replace(/\d+/g, "0")}`);
  const expected = { board: withEmptyRow(result), reward, moved: line !== result };
  expect(slide(withEmptyRow(line), move)).toEqual(expected);
});

test("moves and heuristics agree with the plain rules on any board", () => {
  const property = fc.property(boards, (board) => {
    const slides = MOVES.map((move) => plain.slide(board, move));
    expect(MOVES.map((move) => slide(board, move))).toEqual(slides);
    expect([h0(board), h1(board)]).toEqual([plain.h0(board), plain.h1(board)]);
    expect(new GameState(board, 1, 0).over).toBe(slides.every(({ moved }) => !moved));
  });
  fc.assert(property, { numRuns: 500 });
});

test("slideCells agrees with the plain rules, in place or not", () => {
  const tilesOf = (cells) =>
    [0, 4, 8, 12].map((at) => Array.from(cells.slice(at, at + 4), (e) => e && 2 ** e));
  const lists = fc.array(fc.constantFrom(0, 0, 1, 1, 2, 3, 20), { minLength: 16, maxLength: 16 });
  const property = fc.property(lists, fc.nat(3), (list, move) => {
    const { board, reward, moved } = plain.slide(tilesOf(list), MOVES[move]);
    const [cells, into] = [Uint8Array.from(list), new Uint8Array(16)];
    const rewards = [slideCells(cells, move, into), slideCells(cells, MOVES[move])];
    expect(rewards).toEqual(Array(2).fill(moved ? reward : -1));
    expect([tilesOf(into), tilesOf(cells)]).toEqual([board, board]);
  });
  fc.assert(property, {
    numRuns: 300,
    examples: [
      [Array(16).fill(20), 0],
      [Array(16).fill(0), 0],
    ],
  });
  expect(() => slideCells(new Uint8Array(16).fill(128), 0)).toThrow(/log2 of its tile.*not 128/);
  expect(() => slideCells(new Uint8Array(9), 0)).toThrow(/16 cells/);
  expect(() => slideCells(new Uint8Array(16), 4)).toThrow(/unknown move/);
});

test("the new tile decides whether the game is over", () => {
  const over = (corner) =>
    new GameState(parseBoard(`4 8 16 ${corner}/32 64 128 4/8 16 32 64/32 64 128 256`), 1, 0).over;
  expect([over(2), over(4)]).toEqual([true, false]);
});

test("h0 has the values of the published examples", () => {
  expect(h0(parseBoard("2 4 4/8 0 0/4 0 0"))).toBe(-10);
  expect(h0(parseBoard("32 8 4/4 64 8/4 8 2"))).toBe(-27);
});

test("boards with equal hα in exact arithmetic get the same number", () => {
  // At α = 0.6, three more in Σ log2 are worth two more empty cells.
  expect(hAlpha(parseBoard("2 2/2 0"), 0.6)).toBe(-0.6);
  expect(hAlpha(parseBoard("64 0/0 0"), 0.6)).toBe(-0.6);
});

describe("a board as text", () => {
  test.each([
    "2 0/0 4",
    "2,.\r\n.,4\r\n",
    "[[2, 0], [0, 4]]",
    "\uFEFF 2\t0;0\t4",
    "|2|0|\n\n|0|4|",
  ])("%j reads like a clean one", (text) => expect(parseBoard(text).flat()).toEqual([2, 0, 0, 4]));

  test.each([
    ["2,,4,8/2,,4,8/,2,4,8/4,,8,16", "2 0 4 8/2 0 4 8/0 2 4 8/4 0 8 16"],
    ["2,4,/4,2,/,,", "2 4 0/4 2 0/0 0 0"],
    ["2,4,/4,2,/8,2,", "2 4 0/4 2 0/8 2 0"],
    ["2;;4\n;;\n;8;", "2 0 4/0 0 0/0 8 0"],
    ["\t2\t\n\t\t\n4\t\t8\n", "0 2 0/0 0 0/4 0 8"],
    ["+---+---+\n|   | 2 |\n+---+---+\n| 4 |   |\n+---+---+", "0 2/4 0"],
    ["2,,4,,,,,8,", "2 0 4/0 0 0/0 8 0"],
    ["2,0,\n0,4,\n", "2 0/0 4"],
    ["2\t\t0\n1024\t4", "2 0/1024 4"],
    ["[[2, None],\n [null, 4],]", "2 0/0 4"],
    ["```\n[[2. 0.]\n [0. 4.0e+00]]\n```", "2 0/0 4"],
    ["My best game\n2 0\n0 4", "2 0/0 4"],
  ])("%j is %s", (text, clean) => expect(formatBoard(parseBoard(text))).toBe(clean));

  test.each([
    "2 0\n0 4\n\n8 8\n0 0\n",
    "2 0\r\n0 4\r\n \r\n\r\n8 8\r\n0 0",
    "2 0/0 4\n8 8/0 0",
    "2,0;0,4\n\n8,8;0,0",
    "Board 1:\n2 0\n0 4\n# the next\n8 8\n0 0",
    "2 0\n0 4\n---\n8 8\n0 0",
    "=====\n2 0\n0 4\n=====\n8 8\n0 0\n=====",
    "2 0/0 4\n***\n8 8/0 0",
    "1.\n2 0\n0 4\n2)\n8 8\n0 0",
    ["|2|0|\n+-+-+\n|0|4|", "|8|8|\n+-+-+\n|0|0|"].map((b) => `+-+-+\n${b}\n+-+-+`).join("\n"),
    "[[2,0],[0,4]]\n[[8,8],[0,0]]",
    JSON.stringify([parseBoard("2 0/0 4"), parseBoard("8 8/0 0")], null, 2),
  ])("%j is two boards", (text) => {
    expect(parseBoards(text).map(formatBoard)).toEqual(["2 0/0 4", "8 8/0 0"]);
    expect(() => parseBoard(text)).toThrow(/one board is wanted, and this is 2/);
  });

  test.each([
    ["2,0,/0,4,/8,8,", /could be 3×3 or 3×2/],
    ["2,,4/2,4", /row 2 has 2 cells, but row 1 has 3/],
    ["2 0\n0 4\n\n8 8\n0 3", /board 2: row 2, column 2/],
    ["two 2 4\n0 0 0\n0 0 0", /not "two"/],
    ["#REF!,0\n2,0\n0,4", /not "#REF!"/],
    ["2 3/0 0", /row 1, column 2: .*power of two.*not 3/],
    ["2 0/1 0", /row 2, column 1/],
    ["2 -2/0 0", /not "-2"/],
    ["2 0 0/0 0", /row 2 has 2 cells, but row 1 has 3/],
    ["2 0", /2 to 8 rows, not 1/],
  ])("%j is refused", (text, message) => expectRefusal(["2048", "play", "--board", text], message));
});

test("bad input to the library is refused, and the next call works", () => {
  const board = parseBoard("2 2/0 0");
  expect(() =>
    slide(
      [
        [2, NaN],
        [0, 0],
      ],
      "left",
    ),
  ).toThrow(/not NaN/);
  expect(() => slide(null, "left")).toThrow(/list of rows/);
  expect(() => slide(board, "lef")).toThrow(/did you mean "left"/);
  expect(() => hAlpha(board, 1.5)).toThrow(/from 0 to 1/);
  expect(slide(board, "left").reward).toBe(4);
});

test("the arrow keys play a game in the terminal", async () => {
  const words = ["2048", "play", "--seed", "1", "--board", "8 8 0/0 0 0/0 0 0"];
  const screen = await output(words, { input: "\x1b[A\x1b[Dq\x1b[B" });
  expect(screen.match(/Score.*moves?/g)).toEqual(["Score 0 in 0 moves", "Score 16 in 1 move"]);
});
