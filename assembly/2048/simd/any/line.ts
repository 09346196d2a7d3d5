// One line of sixteen boards, in registers. `length` is always a constant, so each length gets code
// of its own: what concerns the cells past the end is dropped when it is compiled.

export class Line {
  @inline static isEmpty(tiles: v128): v128 {
    return i8x16.eq(tiles, i8x16.splat(0));
  }

  /** The tile that the next may merge with: the last one, unless it has just merged. */
  @inline static held(before: v128, tiles: v128, empty: v128, merged: v128): v128 {
    return v128.andnot(v128.or(tiles, v128.and(before, empty)), merged);
  }

  /**
   * Slides the line towards its first cell, or its last where `reversed`. `idle` lanes keep theirs:
   * a cell is compared with that mask in place of 0, so none there is empty.
   */
  @inline static slide(length: i32, at: usize, step: i32, reversed: v128, idle: v128): void {
    let a = Line.read(length, 0, at, step, reversed);
    let b = Line.read(length, 1, at, step, reversed);
    let c = Line.read(length, 2, at, step, reversed);
    let d = Line.read(length, 3, at, step, reversed);
    let e = Line.read(length, 4, at, step, reversed);
    let f = Line.read(length, 5, at, step, reversed);
    let g = Line.read(length, 6, at, step, reversed);
    let h = Line.read(length, 7, at, step, reversed);

    // Each tile settles the held one, alone or merged, in the place before its own.
    let held = a;
    a = Line.settled(length, 1, held, b, idle);
    held = Line.heldAfter(held, b, idle);
    b = Line.settled(length, 2, held, c, idle);
    held = Line.heldAfter(held, c, idle);
    c = Line.settled(length, 3, held, d, idle);
    held = Line.heldAfter(held, d, idle);
    d = Line.settled(length, 4, held, e, idle);
    held = Line.heldAfter(held, e, idle);
    e = Line.settled(length, 5, held, f, idle);
    held = Line.heldAfter(held, f, idle);
    f = Line.settled(length, 6, held, g, idle);
    held = Line.heldAfter(held, g, idle);
    g = Line.settled(length, 7, held, h, idle);
    held = Line.heldAfter(held, h, idle);
    h = held;

    // Close the gaps, the farthest from the wall first.
    let gap: v128;
    if (length > 7) {
      gap = i8x16.eq(g, idle);
      g = v128.or(g, v128.and(h, gap));
      h = v128.andnot(h, gap);
    }
    if (length > 6) {
      gap = i8x16.eq(f, idle);
      f = v128.or(f, v128.and(g, gap));
      g = Line.pulled(length, 6, g, h, gap);
      h = v128.andnot(h, gap);
    }
    if (length > 5) {
      gap = i8x16.eq(e, idle);
      e = v128.or(e, v128.and(f, gap));
      f = Line.pulled(length, 5, f, g, gap);
      g = Line.pulled(length, 6, g, h, gap);
      h = v128.andnot(h, gap);
    }
    if (length > 4) {
      gap = i8x16.eq(d, idle);
      d = v128.or(d, v128.and(e, gap));
      e = Line.pulled(length, 4, e, f, gap);
      f = Line.pulled(length, 5, f, g, gap);
      g = Line.pulled(length, 6, g, h, gap);
      h = v128.andnot(h, gap);
    }
    if (length > 3) {
      gap = i8x16.eq(c, idle);
      c = v128.or(c, v128.and(d, gap));
      d = Line.pulled(length, 3, d, e, gap);
      e = Line.pulled(length, 4, e, f, gap);
      f = Line.pulled(length, 5, f, g, gap);
      g = Line.pulled(length, 6, g, h, gap);
      h = v128.andnot(h, gap);
    }
    if (length > 2) {
      gap = i8x16.eq(b, idle);
      b = v128.or(b, v128.and(c, gap));
      c = Line.pulled(length, 2, c, d, gap);
      d = Line.pulled(length, 3, d, e, gap);
      e = Line.pulled(length, 4, e, f, gap);
      f = Line.pulled(length, 5, f, g, gap);
      g = Line.pulled(length, 6, g, h, gap);
      h = v128.andnot(h, gap);
    }
    gap = i8x16.eq(a, idle);
    a = v128.or(a, v128.and(b, gap));
    b = Line.pulled(length, 1, b, c, gap);
    c = Line.pulled(length, 2, c, d, gap);
    d = Line.pulled(length, 3, d, e, gap);
    e = Line.pulled(length, 4, e, f, gap);
    f = Line.pulled(length, 5, f, g, gap);
    g = Line.pulled(length, 6, g, h, gap);
    h = v128.andnot(h, gap);

    Line.writePair(length, 0, a, Line.nth(length - 1, a, b, c, d, e, f, g, h), at, step, reversed);
    Line.writePair(length, 1, b, Line.nth(length - 2, a, b, c, d, e, f, g, h), at, step, reversed);
    Line.writePair(length, 2, c, Line.nth(length - 3, a, b, c, d, e, f, g, h), at, step, reversed);
    Line.writePair(length, 3, d, Line.nth(length - 4, a, b, c, d, e, f, g, h), at, step, reversed);
  }

  @inline private static read(length: i32, i: i32, at: usize, step: i32, back: v128): v128 {
    if (i >= length) return back;
    const forward = v128.load(at + i * step);
    if (2 * i + 1 == length) return forward;
    return v128.bitselect(v128.load(at + (length - 1 - i) * step), forward, back);
  }

  @inline private static merges(held: v128, tiles: v128, idle: v128): v128 {
    return v128.andnot(i8x16.eq(tiles, held), idle);
  }

  @inline private static heldAfter(held: v128, tiles: v128, idle: v128): v128 {
    return Line.held(held, tiles, i8x16.eq(tiles, idle), Line.merges(held, tiles, idle));
  }

  @inline private static settled(length: i32, i: i32, held: v128, tiles: v128, idle: v128): v128 {
    if (i >= length) return held;
    // A mask is −1, so subtracting it doubles the tile.
    return v128.andnot(i8x16.sub(held, Line.merges(held, tiles, idle)), i8x16.eq(tiles, idle));
  }

  /** Cell `i`, after all that follow a gap have moved one closer. */
  @inline private static pulled(length: i32, i: i32, tiles: v128, next: v128, gap: v128): v128 {
    const left = v128.andnot(tiles, gap);
    return i + 1 >= length ? left : v128.or(left, v128.and(next, gap));
  }

  // prettier-ignore
  @inline private static nth(n: i32, a: v128, b: v128, c: v128, d: v128, e: v128, f: v128, g: v128, h: v128): v128 {
    return n == 0 ? a : n == 1 ? b : n == 2 ? c : n == 3 ? d : n == 4 ? e : n == 5 ? f : n == 6 ? g : h;
  }

  @inline private static writePair(
    length: i32,
    i: i32,
    near: v128,
    far: v128,
    at: usize,
    step: i32,
    back: v128,
  ): void {
    if (2 * i + 1 == length) v128.store(at + i * step, near);
    if (2 * i + 1 >= length) return;
    const change = v128.and(v128.xor(near, far), back);
    v128.store(at + i * step, v128.xor(near, change));
    v128.store(at + (length - 1 - i) * step, v128.xor(far, change));
  }
}
