// One line of sixteen boards. `length` is always a constant, so each length gets code of its own,
// with no loop: the cases for cells past the end are dropped when it is compiled.

const line: usize = memory.data(8 * 16, 16);

export class Line {
  @inline static isEmpty(tiles: v128): v128 {
    return i8x16.eq(tiles, i8x16.splat(0));
  }

  /** The tile that the next may merge with: the last one, unless it has just merged. */
  @inline static held(before: v128, tiles: v128, empty: v128, merged: v128): v128 {
    return v128.andnot(v128.or(tiles, v128.and(before, empty)), merged);
  }

  /** Slides the line towards its first cell, or its last where `reversed`. `idle` lanes keep theirs. */
  @inline static slide(length: i32, at: usize, step: i32, reversed: v128, idle: v128): void {
    let held = Line.read(length, 0, at, step, reversed);
    held = Line.merge(length, 1, held, at, step, reversed, idle);
    held = Line.merge(length, 2, held, at, step, reversed, idle);
    held = Line.merge(length, 3, held, at, step, reversed, idle);
    held = Line.merge(length, 4, held, at, step, reversed, idle);
    held = Line.merge(length, 5, held, at, step, reversed, idle);
    held = Line.merge(length, 6, held, at, step, reversed, idle);
    held = Line.merge(length, 7, held, at, step, reversed, idle);
    v128.store(line + 16 * (length - 1), held);

    Line.closeGap(length, 6, idle);
    Line.closeGap(length, 5, idle);
    Line.closeGap(length, 4, idle);
    Line.closeGap(length, 3, idle);
    Line.closeGap(length, 2, idle);
    Line.closeGap(length, 1, idle);
    Line.closeGap(length, 0, idle);

    Line.writePair(length, 0, at, step, reversed);
    Line.writePair(length, 1, at, step, reversed);
    Line.writePair(length, 2, at, step, reversed);
    Line.writePair(length, 3, at, step, reversed);
  }

  @inline private static read(length: i32, i: i32, at: usize, step: i32, back: v128): v128 {
    const forward = v128.load(at + i * step);
    if (2 * i + 1 == length) return forward;
    return v128.bitselect(v128.load(at + (length - 1 - i) * step), forward, back);
  }

  /** A tile at `i` settles the held one, alone or merged, in the place before. */
  @inline private static merge(
    length: i32,
    i: i32,
    held: v128,
    at: usize,
    step: i32,
    reversed: v128,
    idle: v128,
  ): v128 {
    if (i >= length) return held;
    const tiles = Line.read(length, i, at, step, reversed);
    // No cell equals the mask of an idle lane, so none there is empty.
    const empty = i8x16.eq(tiles, idle);
    const merged = v128.andnot(i8x16.eq(tiles, held), idle);
    // A mask is −1, so subtracting it doubles the tile.
    v128.store(line + 16 * (i - 1), v128.andnot(i8x16.sub(held, merged), empty));
    return Line.held(held, tiles, empty, merged);
  }

  /** Where cell `i` is empty, moves all that follow it one closer. */
  @inline private static closeGap(length: i32, i: i32, idle: v128): void {
    if (i + 1 >= length) return;
    let tiles = v128.load(line + 16 * i);
    const gap = i8x16.eq(tiles, idle);
    const next = v128.load(line + 16 * (i + 1));
    v128.store(line + 16 * i, v128.or(tiles, v128.and(next, gap)));
    tiles = Line.pull(length, i + 1, next, gap);
    tiles = Line.pull(length, i + 2, tiles, gap);
    tiles = Line.pull(length, i + 3, tiles, gap);
    tiles = Line.pull(length, i + 4, tiles, gap);
    tiles = Line.pull(length, i + 5, tiles, gap);
    tiles = Line.pull(length, i + 6, tiles, gap);
    v128.store(line + 16 * (length - 1), v128.andnot(tiles, gap));
  }

  /** Gives cell `i`, which has `tiles`, those of the next where there is a gap. Returns the next's. */
  @inline private static pull(length: i32, i: i32, tiles: v128, gap: v128): v128 {
    if (i + 1 >= length) return tiles;
    const next = v128.load(line + 16 * (i + 1));
    v128.store(line + 16 * i, v128.bitselect(next, tiles, gap));
    return next;
  }

  @inline private static writePair(length: i32, i: i32, at: usize, step: i32, back: v128): void {
    if (2 * i + 1 > length) return;
    const near = v128.load(line + 16 * i);
    if (2 * i + 1 == length) {
      v128.store(at + i * step, near);
      return;
    }
    const far = v128.load(line + 16 * (length - 1 - i));
    const change = v128.and(v128.xor(near, far), back);
    v128.store(at + i * step, v128.xor(near, change));
    v128.store(at + (length - 1 - i) * step, v128.xor(far, change));
  }
}
