// The rules on sixteen 4×4 boards at once.
// Rows and columns are taken in loops: unrolled, they need more registers than there are.

import { cells } from "../cells";
import { foursDrawn, Streams } from "../streams";

export const ROW: usize = 4 * 16;

/** Each lane's number of empty cells, which follows from its merges. */
export const gapCounts: usize = memory.data(16, 16);

export class Boards {
  @inline static get(cell: usize): v128 {
    return v128.load(cells + cell * 16);
  }

  @inline static isEmpty(tiles: v128): v128 {
    return i8x16.eq(tiles, i8x16.splat(0));
  }

  /** Makes each lane's own move: turned so that it is "left", slid, and turned back. */
  @inline static slide(vertical: v128, reversed: v128): void {
    Boards.transpose(vertical);
    let gaps = v128.load(gapCounts);
    let row = cells;
    do gaps = i8x16.sub(gaps, Boards.slideLine(row, row, 16, true, reversed));
    while ((row += ROW) < cells + 4 * ROW);
    v128.store(gapCounts, gaps);
    Boards.transpose(vertical);
  }

  /** Slides one line of every lane towards its cell at `wall`, and writes it to the boards at `to`. */
  @inline static slideInto(to: usize, wall: usize, step: usize): void {
    Boards.slideLine(cells + wall, to + wall, step, false, i8x16.splat(0));
  }

  @inline private static transpose(lanes: v128): void {
    Boards.swap(1, 4, lanes);
    Boards.swap(2, 8, lanes);
    Boards.swap(3, 12, lanes);
    Boards.swap(6, 9, lanes);
    Boards.swap(7, 13, lanes);
    Boards.swap(11, 14, lanes);
  }

  @inline private static swap(first: usize, second: usize, lanes: v128): void {
    const a = Boards.get(first);
    Boards.setPair(cells + 16 * first, cells + 16 * second, a, Boards.get(second), true, lanes);
  }

  @inline private static setPair(
    first: usize,
    second: usize,
    a: v128,
    b: v128,
    maySwap: bool,
    swap: v128,
  ): void {
    const change = v128.and(v128.xor(a, b), swap);
    v128.store(first, maySwap ? v128.xor(a, change) : a);
    v128.store(second, maySwap ? v128.xor(b, change) : b);
  }

  /** Returns minus the number of merges. `mayReverse` is a constant, and false drops that work. */
  @inline private static slideLine(
    from: usize,
    to: usize,
    step: usize,
    mayReverse: bool,
    reversed: v128,
  ): v128 {
    let a = v128.load(from);
    let b = v128.load(from + step);
    let c = v128.load(from + 2 * step);
    let d = v128.load(from + 3 * step);
    if (mayReverse) {
      const outer = v128.and(v128.xor(a, d), reversed);
      const inner = v128.and(v128.xor(b, c), reversed);
      a = v128.xor(a, outer);
      b = v128.xor(b, inner);
      c = v128.xor(c, inner);
      d = v128.xor(d, outer);
    }

    // Close the gaps, the farthest from the wall first.
    let gap = Boards.isEmpty(c);
    c = v128.or(c, v128.and(d, gap));
    d = v128.andnot(d, gap);
    gap = Boards.isEmpty(b);
    b = v128.or(b, v128.and(c, gap));
    c = v128.or(v128.andnot(c, gap), v128.and(d, gap));
    d = v128.andnot(d, gap);
    gap = Boards.isEmpty(a);
    a = v128.or(a, v128.and(b, gap));
    b = v128.or(v128.andnot(b, gap), v128.and(c, gap));
    c = v128.or(v128.andnot(c, gap), v128.and(d, gap));
    d = v128.andnot(d, gap);

    // A mask is −1, so subtracting it doubles the tile.
    const ab = v128.andnot(i8x16.eq(a, b), Boards.isEmpty(a));
    const bc = v128.andnot(v128.andnot(i8x16.eq(b, c), Boards.isEmpty(b)), ab);
    const cd = v128.andnot(v128.andnot(i8x16.eq(c, d), Boards.isEmpty(c)), bc);
    const shifted = v128.or(ab, bc);
    const mergedC = i8x16.sub(c, cd);
    const keptD = v128.andnot(d, cd);
    const first = i8x16.sub(a, ab);
    const second = v128.bitselect(mergedC, i8x16.sub(b, bc), ab);
    const third = v128.bitselect(keptD, mergedC, shifted);
    Boards.setPair(to, to + 3 * step, first, v128.andnot(keptD, shifted), mayReverse, reversed);
    Boards.setPair(to + step, to + 2 * step, second, third, mayReverse, reversed);
    return i8x16.add(shifted, cd);
  }

  /** Adds a tile to every board that has room. */
  @inline static spawn(streams: usize): void {
    const gaps = v128.load(gapCounts);
    v128.store(gapCounts, i8x16.sub_sat_u(gaps, i8x16.splat(1)));
    let skip = Streams.below(streams, gaps);
    const tiles = i8x16.sub(i8x16.splat(1), v128.load(foursDrawn));
    let row = cells;
    do {
      skip = Boards.place(row, skip, tiles);
      skip = Boards.place(row + 16, skip, tiles);
      skip = Boards.place(row + 32, skip, tiles);
      skip = Boards.place(row + 48, skip, tiles);
    } while ((row += ROW) < cells + 4 * ROW);
  }

  /** Fills the cell where it is empty and none is left to skip. Returns how many then are. */
  @inline static place(cell: usize, skip: v128, tiles: v128): v128 {
    const old = v128.load(cell);
    v128.store(cell, v128.or(old, v128.and(tiles, Boards.isEmpty(v128.or(old, skip)))));
    return i8x16.add(skip, Boards.isEmpty(old));
  }
}
