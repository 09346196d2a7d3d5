// The value of each choice, and the best moves by those values.

import { ROUNDING } from "../../search/expectimax";

/** An f64 for each choice. */
export const choiceValues: usize = memory.data(64 * 8, 16);
/** An i32: the choice that a user's code is valuing, so that a fault can name its game. */
export const askedChoice: usize = memory.data(4, 4);

const best: usize = memory.data(16, 16);

export class Values {
  /** Gives every choice the value of an illegal one. */
  @inline static clear(): void {
    const none = f64x2.splat(-Infinity);
    for (let at = choiceValues; at < choiceValues + 64 * 8; at += 64) {
      v128.store(at, none);
      v128.store(at, none, 16);
      v128.store(at, none, 32);
      v128.store(at, none, 48);
    }
  }

  /** For each lane, a bit for each move whose value is the best, but for rounding. */
  static bestMoves(): v128 {
    const one = f64x2.splat(1);
    const rounding = f64x2.splat(ROUNDING);
    for (let lane: usize = 0; lane < 16; lane += 2) {
      const at = choiceValues + 8 * lane;
      const up = v128.load(at);
      const down = v128.load(at, 128);
      const right = v128.load(at, 256);
      const left = v128.load(at, 384);
      const most = f64x2.pmax(f64x2.pmax(up, down), f64x2.pmax(right, left));
      const least = f64x2.sub(most, f64x2.mul(rounding, f64x2.add(one, f64x2.abs(most))));
      // A mask is −1, so this adds up minus the bits of the worse moves.
      let worse = f64x2.lt(left, least);
      worse = i8x16.add(i8x16.add(worse, worse), f64x2.lt(right, least));
      worse = i8x16.add(i8x16.add(worse, worse), f64x2.lt(down, least));
      worse = i8x16.add(i8x16.add(worse, worse), f64x2.lt(up, least));
      // Bytes 7 and 8 are one of each lane's.
      store<u16>(best + lane, i16x8.extract_lane_u(Values.fromByteSeven(worse), 0));
    }
    return i8x16.add(v128.load(best), i8x16.splat(15));
  }

  @inline private static fromByteSeven(bytes: v128): v128 {
    return i8x16.shuffle(bytes, bytes, 7, 8, 9, 10, 11, 12, 13, 14, 15, 0, 1, 2, 3, 4, 5, 6);
  }
}
