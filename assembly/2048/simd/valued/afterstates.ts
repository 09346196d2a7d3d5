// The boards after each of the four moves, in all sixteen lanes.
// A choice is one move in one lane, numbered 16 × move + lane.

import { columns, DOWN, isFourByFour, LEFT, RIGHT, rows, UP } from "../../board";
import { AnyBoards } from "../any/boards";
import { cells, LANES } from "../cells";
import { Boards, gapCounts, ROW } from "../four/boards";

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

  /** Makes each lane's own move, by taking its afterstate. */
  @inline static adopt(vertical: v128, reversed: v128): void {
    const up = v128.andnot(vertical, reversed);
    const down = v128.and(vertical, reversed);
    const right = v128.andnot(reversed, vertical);
    const left = v128.not(v128.or(vertical, reversed));
    let gaps = i8x16.splat(0);
    for (let at: usize = 0, end: usize = 16 * rows * columns; at < end; at += 16) {
      const tiles = v128.or(
        v128.or(Afterstates.cell(UP, at, up), Afterstates.cell(DOWN, at, down)),
        v128.or(Afterstates.cell(RIGHT, at, right), Afterstates.cell(LEFT, at, left)),
      );
      v128.store(at, tiles, cells);
      gaps = i8x16.sub(gaps, Boards.isEmpty(tiles));
    }
    v128.store(gapCounts, gaps);
  }

  @inline private static cell(move: i32, at: usize, lanes: v128): v128 {
    return v128.and(v128.load(Afterstates.of(move) + at), lanes);
  }

  /** Copies one lane of these cells to a board with a byte for each cell. */
  static copyLane(board: usize, from: usize, lane: u32): void {
    for (let i = 0; i < rows * columns; i++)
      store<u8>(board + i, load<u8>(from + lane + i * LANES));
  }
}
