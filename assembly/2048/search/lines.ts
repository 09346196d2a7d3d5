// A heuristic over one line, summed over a board's rows and columns. JavaScript is asked about a
// line once, when it is first met, so even a slow function costs almost nothing.

import { UP } from "../board";
import { judgeLine } from "../host";
import { Packed } from "../packed";

/** An empty cell, and the tiles up to 131072, the highest that 4×4 can make. */
const KINDS: i32 = 18;
const TABLE_BYTES: i32 = 8 * KINDS * KINDS * KINDS * KINDS;

let table: usize = 0;
const lines: usize = memory.data(2 * 16, 16);
const places: usize = memory.data(2 * 16, 16);

export class Lines {
  static prepare(): void {
    if (table) return;
    table = heap.alloc(TABLE_BYTES);
    // All ones is a NaN, which stands for "not yet asked" and shows in any sum.
    memory.fill(table, 0xff, TABLE_BYTES);
  }

  @inline static sum(board: v128): f64 {
    const sum = Lines.knownSum(board);
    return isNaN(sum) ? Lines.fillAndSum(Lines.capped(board)) : sum;
  }

  /** NaN if the board has a line that has not been met. */
  @inline static knownSum(board: v128): f64 {
    const rows = Lines.capped(board);
    return Lines.sumOfRows(rows) + Lines.sumOfRows(Packed.turn(rows, UP));
  }

  @inline private static capped(board: v128): v128 {
    return i8x16.min_u(board, i8x16.splat(i8(KINDS - 1)));
  }

  @inline private static placesOf(rows: v128): v128 {
    const pairs = i16x8.sub(rows, i16x8.mul(i16x8.shr_u(rows, 8), i16x8.splat(i16(256 - KINDS))));
    return i32x4.dot_i16x8_s(pairs, i32x4.splat(((8 * KINDS * KINDS) << 16) | 8));
  }

  @inline private static sumOfRows(rows: v128): f64 {
    const at = Lines.placesOf(rows);
    const outer =
      load<f64>(table + i32x4.extract_lane(at, 0)) + load<f64>(table + i32x4.extract_lane(at, 3));
    const inner =
      load<f64>(table + i32x4.extract_lane(at, 1)) + load<f64>(table + i32x4.extract_lane(at, 2));
    return outer + inner;
  }

  private static fillAndSum(rows: v128): f64 {
    const columns = Packed.turn(rows, UP);
    v128.store(lines, rows);
    v128.store(lines, columns, 16);
    v128.store(places, Lines.placesOf(rows));
    v128.store(places, Lines.placesOf(columns), 16);
    for (let i = 0; i < 8 * 4; i += 4) {
      const at = table + load<u32>(places + i);
      if (isNaN(load<f64>(at))) store<f64>(at, judgeLine(load<u32>(lines + i)));
    }
    return Lines.sumOfRows(rows) + Lines.sumOfRows(columns);
  }
}
