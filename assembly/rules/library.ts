// `playout/assembly`: what rules written in AssemblyScript import.

import * as playout from "./playout";

/** A number from 0 up to, and not including, 1. All of a game's chance must come from here. */
export function random(): f64 {
  return playout.random();
}

/** A whole number from 0 to `count` − 1. */
export function randomInt(count: i32): i32 {
  return i32(random() * count);
}

/** The length of the list. A processor updates a global faster than a field. */
let listed = 0;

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

  @inline clear(): void {
    listed = 0;
  }
}
