// A board as users give it and see it.

import { findName, InputError, quote, within } from "../../../core/errors.js";
import { readRows, splitBoards } from "../formats/boards.js";

/** Rows of tiles, with 0 for an empty cell. */
export type Board = number[][];
export type ReadonlyBoard = readonly (readonly number[])[];

export type Move = "up" | "down" | "right" | "left";

/** In the order of the kernel's move numbers. */
export const MOVES: readonly Move[] = ["up", "down", "right", "left"];

/** The moves in a set that has a bit for each. */
export function movesIn(bits: number): Move[] {
  return MOVES.filter((_, move) => (bits >> move) & 1);
}

/** For a move that a user gives by its name or its number. */
export function moveNumber(move: unknown): number {
  const exact = typeof move === "number" && move in MOVES ? move : MOVES.indexOf(move as Move);
  return exact >= 0 ? exact : MOVES.indexOf(findName("move", move, MOVES));
}

export const MIN_SIDE = 2;
export const MAX_SIDE = 8;

/** Up to here, the reward of any move is exact in a JavaScript number. */
const MAX_TILE_POWER = 47;

const CELLS = new Set<unknown>(Array.from({ length: MAX_TILE_POWER + 1 }, (_, n) => n && 2 ** n));

export function checkBoard(board: unknown): ReadonlyBoard {
  if (!Array.isArray(board)) throw new InputError(`a board is a list of rows, not ${quote(board)}`);
  const checkSide = (length: number, what: string): void => {
    if (length >= MIN_SIDE && length <= MAX_SIDE) return;
    throw new InputError(`a board has ${MIN_SIDE} to ${MAX_SIDE} ${what}, not ${length}`);
  };
  checkSide(board.length, "rows");
  for (const [r, row] of board.entries()) {
    if (!Array.isArray(row)) throw new InputError(`row ${r + 1} is not a list: ${quote(row)}`);
    if (row.length !== board[0].length) {
      throw new InputError(
        `row ${r + 1} has ${row.length} cells, but row 1 has ${board[0].length}`,
      );
    }
    checkSide(row.length, "columns");
    const c = row.findIndex((cell) => !CELLS.has(cell));
    if (c >= 0) {
      throw new InputError(
        `row ${r + 1}, column ${c + 1}: a cell is 0 or a power of two ` +
          `from 2 to 2^${MAX_TILE_POWER}, not ${quote(row[c])}`,
      );
    }
  }
  return board;
}

const MAX_CHARACTERS = 10_000;

/** The boards in a text, as formats/boards.ts reads them. */
export function parseBoards(text: string): ReadonlyBoard[] {
  const texts = splitBoards(text);
  const parse = (one: string): ReadonlyBoard => {
    if (one.length <= MAX_CHARACTERS) return checkBoard(readRows(one));
    throw new InputError(`a board has at most ${MAX_CHARACTERS} characters`);
  };
  if (texts.length < 2) return [parse(texts[0] ?? "")];
  return texts.map((one, i) => within(`board ${i + 1}`, () => parse(one)));
}

export function parseBoard(text: string): ReadonlyBoard {
  if (text.length > MAX_CHARACTERS) {
    throw new InputError(`a board has at most ${MAX_CHARACTERS} characters`);
  }
  const boards = parseBoards(text);
  if (boards.length > 1) throw new InputError(`one board is wanted, and this is ${boards.length}`);
  return boards[0];
}

/** On one line, as `parseBoard` reads it. */
export function formatBoard(board: ReadonlyBoard): string {
  return board.map((row) => row.join(" ")).join("/");
}

export function drawBoard(board: ReadonlyBoard): string {
  const width = Math.max(4, String(Math.max(...board.flat())).length) + 1;
  return board
    .map((row) => row.map((tile) => String(tile || ".").padStart(width)).join(""))
    .join("\n");
}
