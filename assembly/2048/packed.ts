// The rules on one 4×4 board in a vector, a byte for each cell. Unlike the usual four bits a cell,
// that holds every tile that a game can make.

import { Random } from "../random";
import { CHANCE_OF_FOUR, DOWN, LEFT, RIGHT, UP } from "./board";

/** Eight bytes of a swizzle that give zeros. */
const NOWHERE: u64 = 0x8080808080808080;

/** For each move, the swizzle that turns it into "left", then the one that turns it back. */
const turns: usize = memory.data(4 * 32, 16);
for (let move = 0; move < 4; move++) {
  for (let cell = 0; cell < 16; cell++) {
    const line = cell >> 2;
    const along = move == DOWN || move == RIGHT ? 3 - (cell & 3) : cell & 3;
    const source = move <= DOWN ? 4 * along + line : 4 * line + along;
    store<u8>(turns + 32 * move + cell, source);
    store<u8>(turns + 32 * move + source, cell, 16);
  }
}

/** For each pattern of gaps in two rows: the swizzle that closes them, and where the gaps are. */
const upperClosed: usize = memory.data(256 * 8, 16);
const lowerClosed: usize = memory.data(256 * 8, 16);
const gapPlaces: usize = memory.data(256 * 8, 16);
for (let gaps = 0; gaps < 256; gaps++) {
  // Built apart and stored whole, since other threads may be reading them.
  let closed: u64 = NOWHERE;
  for (let cell = 0; cell < 8; cell++) {
    const before = gaps & ((1 << cell) - 1);
    if ((gaps >> cell) & 1) store<u8>(gapPlaces + 8 * gaps + popcnt(before), cell);
    else closed ^= u64(0x80 | cell) << (8 * (cell - popcnt(before >> (cell & 4))));
  }
  store<u64>(upperClosed + 8 * gaps, closed);
  store<u64>(lowerClosed + 8 * gaps, closed | 0x0808080808080808);
}

/** Sixteen bytes read from here, less a cell's number, are a board with one tile in that cell. */
const loneTiles: usize = memory.data(3 * 32, 16) + 16;
store<u8>(loneTiles + 32, 1);
store<u8>(loneTiles + 64, 2);

export class Packed {
  /** A bit for each empty cell. */
  @inline static gaps(board: v128): u32 {
    return i8x16.bitmask(i8x16.eq(board, i8x16.splat(0)));
  }

  @inline static equal(a: v128, b: v128): bool {
    return !v128.any_true(v128.xor(a, b));
  }

  @inline static turn(board: v128, move: i32): v128 {
    return i8x16.swizzle(board, v128.load(turns + 32 * move));
  }

  @inline private static closeGaps(rows: v128): v128 {
    const gaps = Packed.gaps(rows);
    const upper = v128.load64_zero(upperClosed + 8 * (gaps & 255));
    return i8x16.swizzle(rows, v128.load64_lane(lowerClosed + 8 * (gaps >> 8), upper, 1));
  }

  /** In rows without gaps, the tiles that take in their right-hand neighbour. */
  @inline private static merging(rows: v128): v128 {
    const twins = v128.andnot(i8x16.eq(rows, i32x4.shr_u(rows, 8)), i8x16.eq(rows, i8x16.splat(0)));
    const firsts = v128.andnot(twins, i32x4.shl(twins, 8));
    return v128.andnot(twins, i32x4.shl(firsts, 8));
  }

  @inline static slide(board: v128, move: i32): v128 {
    const rows = Packed.closeGaps(Packed.turn(board, move));
    const merging = Packed.merging(rows);
    // A mask is −1, so subtracting it doubles the tile.
    const merged = v128.andnot(i8x16.sub(rows, merging), i32x4.shl(merging, 8));
    return i8x16.swizzle(Packed.closeGaps(merged), v128.load(turns + 32 * move, 16));
  }

  /** Each half of a row has at most one merge, whose tile is written as a float's exponent. */
  @inline static reward(board: v128, move: i32): f32 {
    const rows = Packed.closeGaps(Packed.turn(board, move));
    const biased = v128.and(i8x16.add(rows, i8x16.splat(-128)), Packed.merging(rows));
    const halves = i16x8.extadd_pairwise_i8x16_u(biased);
    return Packed.total(f32x4.add(i32x4.shl(halves, 23), i32x4.shl(i32x4.shr_u(halves, 16), 23)));
  }

  @inline static total(floats: v128): f32 {
    const pairs = f32x4.add(floats, f32x4.shuffle(floats, floats, 2, 3, 0, 1));
    return f32x4.extract_lane(pairs, 0) + f32x4.extract_lane(pairs, 1);
  }

  /** A bit for each move. */
  @inline static legalMoves(board: v128): i32 {
    const gaps = Packed.gaps(board);
    const columns = Packed.turn(board, UP);
    const vertical = Packed.legalAlong(columns, Packed.gaps(columns), UP, DOWN);
    return vertical | Packed.legalAlong(board, gaps, LEFT, RIGHT);
  }

  @inline private static legalAlong(rows: v128, gaps: u32, back: i32, forth: i32): i32 {
    const twins = i8x16.bitmask(i8x16.eq(rows, i32x4.shr_u(rows, 8))) & ~gaps;
    const tileAfterGap = gaps & ~(gaps >> 1) & 0x7777;
    const gapAfterTile = ~gaps & (gaps >> 1) & 0x7777;
    return (i32((twins | tileAfterGap) != 0) << back) | (i32((twins | gapAfterTile) != 0) << forth);
  }

  @inline static withTile(board: v128, cell: u32, exponent: u32): v128 {
    return v128.or(board, v128.load(loneTiles + 32 * exponent - cell));
  }

  @inline static spawn(board: v128, stream: usize): v128 {
    const gaps = Packed.gaps(board);
    const draw = Random.scaled(stream, popcnt(gaps));
    const rank = u32(draw >> 32);
    const upperGaps = popcnt(gaps & 255);
    // All ones if the cell is in the lower half. A branch could not be predicted.
    const lower = -i32(rank >= upperGaps);
    const half = (gaps >> (lower & 8)) & 255;
    const cell = u32(load<u8>(gapPlaces + 8 * half + rank - (upperGaps & lower))) + (lower & 8);
    return Packed.withTile(board, cell, 1 + u32(u32(draw) < CHANCE_OF_FOUR));
  }

  @inline static start(stream: usize): v128 {
    return Packed.spawn(Packed.spawn(i8x16.splat(0), stream), stream);
  }
}
