// The boards after each of the four moves, in all sixteen lanes.
// A choice is one move in one lane, numbered 16 × move + lane.

import { columns, DOWN, isFourByFour, LEFT, RIGHT, rows, UP } from "../../board";
import { AnyBoards } from "../any/boards";
import { cells, LANES } from "../cells";
import { Boards, ROW } from "../four/boards";

/** For each move, a vector for each of up to 64 cells. Those past the board's end stay 0. */
const afterstates: usize = memory.data(4 * 64 * 16, 16);

export class Afterstates {
  static reset(): void {
    memory.fill(afterstates, 0, 4 * 64 * 16);
  }

  @inline static of(move: i32): usize {
    return afterstates + 64 * 16 * move;
  }

  static find(): void {
    if (isFourByFour()) {
      for (let line: usize = 0; line < 4; line++) {
        Boards.slideInto(Afterstates.of(UP), 16 * line, ROW);
        Boards.slideInto(Afterstates.of(DOWN), 16 * line + 3 * ROW, -ROW);
        Boards.slideInto(Afterstates.of(RIGHT), ROW * line + 48, -16);
        Boards.slideInto(Afterstates.of(LEFT), ROW * line, 16);
      }
      return;
    }
    for (let move = 0; move < 4; move++) {
      const after = Afterstates.of(move);
      memory.copy(after, cells, 16 * rows * columns);
      const reversed = i8x16.splat(-i8(move == DOWN || move == RIGHT));
      AnyBoards.slideLines(after, move <= DOWN, reversed, i8x16.splat(0));
    }
  }

  /** Copies one lane of these cells to a board with a byte for each cell. */
  static copyLane(board: usize, from: usize, lane: u32): void {
    for (let i = 0; i < rows * columns; i++)
      store<u8>(board + i, load<u8>(from + lane + i * LANES));
  }
}
