// A move on a board of any shape with up to 16 cells, in a vector. Its lines are turned so that the
// move is "left" and laid in groups of eight bytes, which two tables then close up and merge.

import { columns, DOWN, RIGHT, rows } from "./board";
import { Packed } from "./packed";

const NOWHERE: u8 = 0x80;

/** For each move, and each of up to two vectors: the swizzle that lays lines out, and its inverse. */
const layouts: usize = memory.data(4 * 2 * 32, 16);
/**
 * For each axis, and each pattern of eight bits: the swizzle that closes those gaps, the one that
 * merges those equal neighbours, and the ones to add to the merged tiles.
 */
const AXIS_SIZE: i32 = 3 * 256 * 8;
const tables: usize = memory.data(2 * AXIS_SIZE, 16);
const CLOSE: usize = 0;
const MERGE: usize = 256 * 8;
const RAISE: usize = 2 * 256 * 8;

let preparedSize: i32 = 0;
/** Only the lines of 3×5 and 5×3 do not fit in one. */
let twoVectors: bool = false;

function layOut(move: i32): void {
  const vertical = move <= DOWN;
  const length = vertical ? rows : columns;
  const linesInGroup = 8 / length;
  for (let line = 0, lines = vertical ? columns : rows; line < lines; line++) {
    for (let i = 0; i < length; i++) {
      const along = move == DOWN || move == RIGHT ? length - 1 - i : i;
      const cell = vertical ? along * columns + line : line * columns + along;
      const place = 8 * (line / linesInGroup) + length * (line % linesInGroup) + i;
      const layout = layouts + 64 * move + 32 * (place >> 4);
      store<u8>(layout + (place & 15), cell);
      store<u8>(layout + cell, place & 15, 16);
      if (place > 15) twoVectors = true;
    }
  }
}

function tabulate(table: usize, length: i32): void {
  memory.fill(table, NOWHERE, RAISE);
  memory.fill(table + RAISE, 0, 256 * 8);
  for (let bits = 0; bits < 256; bits++, table += 8) {
    for (let first = 0; first + length <= 8; first += length) {
      const end = first + length;
      for (let from = first, to = first; from < end; from++) {
        if (!((bits >> from) & 1)) store<u8>(table + CLOSE + to++, from);
      }
      for (let from = first, to = first; from < end; from++, to++) {
        store<u8>(table + MERGE + to, from);
        if (from + 1 == end || !((bits >> from) & 1)) continue;
        store<u8>(table + RAISE + to, 1);
        from++;
      }
    }
  }
}

export class SmallBoard {
  static prepare(): void {
    if (preparedSize == 16 * rows + columns) return;
    preparedSize = 16 * rows + columns;
    twoVectors = false;
    memory.fill(layouts, NOWHERE, 4 * 2 * 32);
    for (let move = 0; move < 4; move++) layOut(move);
    tabulate(tables, rows);
    tabulate(tables + AXIS_SIZE, columns);
  }

  @inline static slide(board: v128, move: i32): v128 {
    const table = tables + AXIS_SIZE * (move >> 1);
    const first = SmallBoard.slideLines(board, layouts + 64 * move, table);
    if (!twoVectors) return first;
    return v128.or(first, SmallBoard.slideLines(board, layouts + 64 * move + 32, table));
  }

  @inline private static slideLines(board: v128, layout: usize, table: usize): v128 {
    const lines = i8x16.swizzle(board, v128.load(layout));
    const closed = SmallBoard.inGroups(lines, table + CLOSE, Packed.gaps(lines));
    const empty = i8x16.eq(closed, i8x16.splat(0));
    const twins = i8x16.bitmask(v128.andnot(i8x16.eq(closed, i64x2.shr_u(closed, 8)), empty));
    const merged = SmallBoard.inGroups(closed, table + MERGE, twins);
    const raised = i8x16.add(merged, SmallBoard.lookUp(table + RAISE, twins));
    return i8x16.swizzle(raised, v128.load(layout, 16));
  }

  @inline private static lookUp(table: usize, bits: u32): v128 {
    return v128.load64_lane(table + 8 * (bits >> 8), v128.load64_zero(table + 8 * (bits & 255)), 1);
  }

  @inline private static inGroups(lines: v128, table: usize, bits: u32): v128 {
    const second = i64x2(0, 0x0808080808080808);
    return i8x16.swizzle(lines, v128.or(SmallBoard.lookUp(table, bits), second));
  }
}
