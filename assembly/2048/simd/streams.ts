// Sixteen random streams side by side: `Random`, four lanes to a vector.
// Memory holds every lane's word a, then every lane's b, c and counter.

import { CHANCE_OF_FOUR } from "../board";

const WORD: usize = 16 * 4;
export const STREAMS_SIZE: i32 = 4 * 16 * 4;

/** Where each range of `Streams.range` begins, in twelfths. */
export const RANGE_STARTS: usize = memory.data<u8>([0, 3, 4, 6, 8, 9]);
export const RANGES: i32 = 6;

/** The lanes whose last draw had a fraction below `CHANCE_OF_FOUR`. */
export const foursDrawn: usize = memory.data(16, 16);

export class Streams {
  /** Hands a scalar stream over to one lane. */
  @inline static adopt(streams: usize, lane: u32, stream: usize): void {
    const at = streams + lane * 4;
    store<u32>(at, load<u32>(stream));
    store<u32>(at, load<u32>(stream, 4), WORD);
    store<u32>(at, load<u32>(stream, 8), 2 * WORD);
    store<u32>(at, load<u32>(stream, 12), 3 * WORD);
  }

  @inline private static next(at: usize): v128 {
    const b = v128.load(at + WORD);
    const c = v128.load(at + 2 * WORD);
    const counter = v128.load(at + 3 * WORD);
    const output = i32x4.add(i32x4.add(v128.load(at), b), counter);
    v128.store(at, v128.xor(b, i32x4.shr_u(b, 9)));
    v128.store(at + WORD, i32x4.add(c, i32x4.shl(c, 3)));
    v128.store(at + 2 * WORD, i32x4.add(v128.or(i32x4.shl(c, 21), i32x4.shr_u(c, 11)), output));
    v128.store(at + 3 * WORD, i32x4.sub(counter, i32x4.splat(-1)));
    return output;
  }

  /** The upper 32 bits of draw × limit, in halves, since a limit is small. */
  @inline private static whole(draw: v128, limit: v128): v128 {
    const low = i32x4.mul(i32x4.shr_u(i32x4.shl(draw, 16), 16), limit);
    const high = i32x4.mul(i32x4.shr_u(draw, 16), limit);
    return i32x4.shr_u(i32x4.add(high, i32x4.shr_u(low, 16)), 16);
  }

  @inline private static isFour(draw: v128, limit: v128): v128 {
    return i32x4.le_u(i32x4.mul(draw, limit), i32x4.splat(CHANCE_OF_FOUR - 1));
  }

  @inline private static toBytes(a: v128, b: v128, c: v128, d: v128): v128 {
    return i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d));
  }

  /** Signed, a draw's quarter and two comparisons give −2 to 3, one number for each range. */
  @inline private static rangeOf(draw: v128): v128 {
    const pastThird = i32x4.gt_s(draw, i32x4.splat(0x55555555));
    const pastTwoThirds = i32x4.gt_s(draw, i32x4.splat(0xaaaaaaaa));
    return i32x4.sub(i32x4.shr_s(draw, 30), i32x4.add(pastThird, pastTwoThirds));
  }

  /**
   * A choice among up to four things depends only on where a draw lies among ¼, ⅓, ½, ⅔ and ¾, so
   * it need not wait for their number. This gives a bit for each lane's range, the lowest first.
   */
  @inline static range(streams: usize): v128 {
    const ranges = Streams.toBytes(
      Streams.rangeOf(Streams.next(streams)),
      Streams.rangeOf(Streams.next(streams + 16)),
      Streams.rangeOf(Streams.next(streams + 32)),
      Streams.rangeOf(Streams.next(streams + 48)),
    );
    const bits = i8x16(8, 16, 32, 1, 2, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    return i8x16.swizzle(bits, i8x16.add(ranges, i8x16.splat(2)));
  }

  /** Each lane's choice below its own limit. It also fills `foursDrawn`. */
  @inline static below(streams: usize, limits: v128): v128 {
    const low = i16x8.extend_low_i8x16_u(limits);
    const high = i16x8.extend_high_i8x16_u(limits);
    const limit0 = i32x4.extend_low_i16x8_u(low);
    const limit1 = i32x4.extend_high_i16x8_u(low);
    const limit2 = i32x4.extend_low_i16x8_u(high);
    const limit3 = i32x4.extend_high_i16x8_u(high);
    const draw0 = Streams.next(streams);
    const draw1 = Streams.next(streams + 16);
    const draw2 = Streams.next(streams + 32);
    const draw3 = Streams.next(streams + 48);
    const fours = Streams.toBytes(
      Streams.isFour(draw0, limit0),
      Streams.isFour(draw1, limit1),
      Streams.isFour(draw2, limit2),
      Streams.isFour(draw3, limit3),
    );
    v128.store(foursDrawn, fours);
    return Streams.toBytes(
      Streams.whole(draw0, limit0),
      Streams.whole(draw1, limit1),
      Streams.whole(draw2, limit2),
      Streams.whole(draw3, limit3),
    );
  }
}
