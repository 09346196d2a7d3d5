// The rules on sixteen 4×4 boards at once: a vector for each cell, a byte lane for each game.
// Cells are named by constants throughout, so that every address is fixed at compile time.

import { foursDrawn, Streams } from "./streams";

export const LANES: u32 = 16;

export const cells: usize = memory.data(16 * 16, 16);

export class Boards {
  @inline static get(cell: usize): v128 {
    return v128.load(cells + cell * 16);
  }

  @inline private static set(cell: usize, tiles: v128): void {
    v128.store(cells + cell * 16, tiles);
  }

  @inline static isEmpty(tiles: v128): v128 {
    return i8x16.eq(tiles, i8x16.splat(0));
  }

  /** Makes each lane's own move: turned so that it is "left", slid, and turned back. */
  @inline static slide(vertical: v128, reversed: v128): void {
    Boards.transpose(vertical);
    Boards.slideRow(0, reversed);
    Boards.slideRow(4, reversed);
    Boards.slideRow(8, reversed);
    Boards.slideRow(12, reversed);
    Boards.transpose(vertical);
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
    Boards.setPair(first, second, Boards.get(first), Boards.get(second), lanes);
  }

  @inline private static setPair(first: usize, second: usize, a: v128, b: v128, swap: v128): void {
    const change = v128.and(v128.xor(a, b), swap);
    Boards.set(first, v128.xor(a, change));
    Boards.set(second, v128.xor(b, change));
  }

  @inline private static slideRow(first: usize, reversed: v128): void {
    let a = Boards.get(first);
    let b = Boards.get(first + 1);
    let c = Boards.get(first + 2);
    let d = Boards.get(first + 3);
    const outer = v128.and(v128.xor(a, d), reversed);
    const inner = v128.and(v128.xor(b, c), reversed);
    a = v128.xor(a, outer);
    b = v128.xor(b, inner);
    c = v128.xor(c, inner);
    d = v128.xor(d, outer);

    // Close the gaps, the farthest from the wall first.
    let gap = Boards.isEmpty(c);
    c = v128.or(c, v128.and(d, gap));
    d = v128.andnot(d, gap);
    gap = Boards.isEmpty(b);
    b = v128.or(b, v128.and(c, gap));
    c = v128.bitselect(d, c, gap);
    d = v128.andnot(d, gap);
    gap = Boards.isEmpty(a);
    a = v128.or(a, v128.and(b, gap));
    b = v128.bitselect(c, b, gap);
    c = v128.bitselect(d, c, gap);
    d = v128.andnot(d, gap);

    // A mask is −1, so subtracting it doubles the tile.
    const ab = v128.andnot(i8x16.eq(a, b), Boards.isEmpty(a));
    const bc = v128.andnot(i8x16.eq(b, c), v128.or(Boards.isEmpty(b), ab));
    const cd = v128.andnot(i8x16.eq(c, d), v128.or(Boards.isEmpty(c), bc));
    const mergedB = i8x16.sub(b, bc);
    const mergedC = i8x16.sub(c, cd);
    const keptD = v128.andnot(d, cd);
    const shifted = v128.or(ab, bc);
    Boards.setPair(first, first + 3, i8x16.sub(a, ab), v128.andnot(keptD, shifted), reversed);
    Boards.setPair(
      first + 1,
      first + 2,
      v128.bitselect(mergedC, mergedB, ab),
      v128.bitselect(keptD, mergedC, shifted),
      reversed,
    );
  }

  /** Adds a tile to every board that has room. */
  @inline static spawn(streams: usize): void {
    const upper = i8x16.add(Boards.emptyInRow(0), Boards.emptyInRow(4));
    const lower = i8x16.add(Boards.emptyInRow(8), Boards.emptyInRow(12));
    const skip = Streams.below(streams, i8x16.neg(i8x16.add(upper, lower)), true);
    const tiles = i8x16.sub(i8x16.splat(1), v128.load(foursDrawn));
    Boards.placeInRow(12, Boards.placeInRow(8, i8x16.add(skip, upper), tiles), tiles);
    Boards.placeInRow(4, Boards.placeInRow(0, skip, tiles), tiles);
  }

  /** Minus the number of empty cells. */
  @inline private static emptyInRow(first: usize): v128 {
    return i8x16.add(
      i8x16.add(Boards.isEmpty(Boards.get(first)), Boards.isEmpty(Boards.get(first + 1))),
      i8x16.add(Boards.isEmpty(Boards.get(first + 2)), Boards.isEmpty(Boards.get(first + 3))),
    );
  }

  @inline private static placeInRow(first: usize, skip: v128, tiles: v128): v128 {
    skip = Boards.place(first, skip, tiles);
    skip = Boards.place(first + 1, skip, tiles);
    skip = Boards.place(first + 2, skip, tiles);
    return Boards.place(first + 3, skip, tiles);
  }

  /** Fills the cell where it is empty and none is left to skip. Returns how many then are. */
  @inline private static place(cell: usize, skip: v128, tiles: v128): v128 {
    const old = Boards.get(cell);
    Boards.set(cell, v128.or(old, v128.and(tiles, Boards.isEmpty(v128.or(old, skip)))));
    return i8x16.add(skip, Boards.isEmpty(old));
  }
}
