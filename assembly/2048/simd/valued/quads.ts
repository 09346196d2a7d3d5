// Turns a vector for each cell into a word for each lane: a quad is four cells of one board.

export class Quads {
  /** Two cells of each of the first eight lanes. */
  @inline static lowPairs(a: v128, b: v128): v128 {
    return i8x16.shuffle(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  }

  @inline static highPairs(a: v128, b: v128): v128 {
    return i8x16.shuffle(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
  }

  /** The quads of the first four of eight lanes. */
  @inline static low(ab: v128, cd: v128): v128 {
    return i16x8.shuffle(ab, cd, 0, 8, 1, 9, 2, 10, 3, 11);
  }

  @inline static high(ab: v128, cd: v128): v128 {
    return i16x8.shuffle(ab, cd, 4, 12, 5, 13, 6, 14, 7, 15);
  }

  /** Writes the sixteen lanes' quads, 64 bytes in all. */
  @inline static gather(to: usize, a: v128, b: v128, c: v128, d: v128): void {
    v128.store(to, Quads.low(Quads.lowPairs(a, b), Quads.lowPairs(c, d)));
    v128.store(to, Quads.high(Quads.lowPairs(a, b), Quads.lowPairs(c, d)), 16);
    v128.store(to, Quads.low(Quads.highPairs(a, b), Quads.highPairs(c, d)), 32);
    v128.store(to, Quads.high(Quads.highPairs(a, b), Quads.highPairs(c, d)), 48);
  }

  /** The quads of the four cells from `at` on, `step` bytes apart. */
  @inline static gatherLine(to: usize, at: usize, step: usize): void {
    const a = v128.load(at);
    Quads.gather(to, a, v128.load(at + step), v128.load(at + 2 * step), v128.load(at + 3 * step));
  }
}
