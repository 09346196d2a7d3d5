// Sixteen boards at once: a vector for each cell, row by row, with a byte lane for each game.

import { DOWN, LEFT, RIGHT, UP } from "../board";

export const LANES: u32 = 16;

/** With two to spare, for loops that take three at a time. */
export const cells: usize = memory.data((64 + 2) * 16, 16);

/** A set of moves is a bit for each in a lane's byte. */
export class MoveSets {
  @inline static ofAxes(vertical: v128, horizontal: v128): v128 {
    return v128.or(
      v128.and(vertical, i8x16.splat((1 << UP) | (1 << DOWN))),
      v128.and(horizontal, i8x16.splat((1 << RIGHT) | (1 << LEFT))),
    );
  }
}
