// `playout/assembly`: what rules written in AssemblyScript import. The file's name is that of the
// module which `random` is imported from.

/** A number from 0 up to, and not including, 1. All of a game's chance must come from here. */
export declare function random(): f64;

/** A whole number from 0 to `count` − 1. */
export function randomInt(count: i32): i32 {
  return i32(random() * count);
}

/** The length of the list. A processor updates a global faster than a field. */
let listed = 0;

/** For each set of four bits, the places of those that are 1. */
const PLACES = memory.data(16 * 16, 16);
for (let bits = 0; bits < 16; bits++) {
  for (let rest = bits, at = PLACES + 16 * bits; rest; rest &= rest - 1, at += 4)
    store<i32>(at, ctz(rest));
}

/** The list that `moves` fills. It holds up to 4,096. */
@unmanaged
@final
export class Moves {
  @inline get length(): i32 {
    return listed;
  }

  @inline push(move: i32): void {
    const length = listed;
    listed = length + 1;
    // A longer list is refused by its length, and must not run over other memory until then.
    store<i32>(changetype<usize>(this) + 4 * (length & 4095), move);
  }

  /** Pushes the place of each bit that is 1, from the lowest. It is faster than a loop of `push`. */
  @inline pushBits(bits: u64): void {
    const length = listed;
    listed = length + i32(popcnt(bits));
    let at = changetype<usize>(this) + 4 * (length & 4095);
    if (bits < 256) {
      const low = i32(bits) & 15;
      const high = v128.load(PLACES + (i32(bits) & 240));
      v128.store(at, v128.load(PLACES + 16 * low));
      v128.store(at + 4 * popcnt(low), i32x4.add(high, i32x4.splat(4)));
    } else {
      for (; bits; bits &= bits - 1, at += 4) store<i32>(at, i32(ctz(bits)));
    }
  }

  @inline clear(): void {
    listed = 0;
  }
}
