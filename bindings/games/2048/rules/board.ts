// A board as users give it and see it.

import { findName, InputError, quote } from "../../../game/errors.js";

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

/**
 * Reads rows parted by slashes, semicolons, lines or JSON's brackets, or a square board's cells in
 * one list. A dot is an empty cell, and a table's rules are ignored.
 */
export function parseBoard(text: string): ReadonlyBoard {
  if (text.length > MAX_CHARACTERS)
    throw new InputError(`a board has at most ${MAX_CHARACTERS} characters`);
  const readCell = (word: string): unknown =>
    /^([._·-]|null)$/i.test(word) ? 0 : /^\d+$/.test(word) ? Number(word) : word;
  const rows = text
    // Indented JSON has a line for each cell.
    .replace(/\[[^[\]]*\]/g, (row) => (/^\s*\[\s*\[/.test(text) ? row.replace(/\s/g, " ") : row))
    .split(/\\n|[/;\]\n\r]/)
    .filter((row) => !/^[\s|+:]*-[-+|:]{2}[\s|+:-]*$/.test(row))
    .map((row) => row.match(/[^\s,|["']+/g)?.map(readCell) ?? [])
    .filter((row) => row.length > 0);
  const cells = rows.flat();
  const side = Math.sqrt(cells.length);
  const isList = Number.isInteger(side) && (rows.length === 1 || rows.length === cells.length);
  if (!isList || side < 3) return checkBoard(rows);
  return checkBoard(Array.from({ length: side }, (_, r) => cells.slice(r * side, (r + 1) * side)));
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
