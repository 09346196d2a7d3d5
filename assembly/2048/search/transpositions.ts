// The transposition table. It forgets everything between moves, so that a move depends on its
// board alone. An entry is a board, its value, and a stamp of the search and the depth.

import { Packed } from "../packed";

const BITS: i32 = 16;
const ENTRY_SIZE: i32 = 32;

let table: usize = 0;
let search: u64 = 0;

export class Transpositions {
  static forget(): void {
    if (!table) table = heap.alloc(2 * (ENTRY_SIZE << BITS));
    search += 16;
  }

  @inline static entryFor(board: v128): usize {
    const upper = u64(i64x2.extract_lane(board, 0)) * 0x9e3779b97f4a7c15;
    const hash = (rotl(upper, 29) + u64(i64x2.extract_lane(board, 1))) * 0xbf58476d1ce4e5b9;
    return table + ENTRY_SIZE * i32(hash >> (64 - BITS));
  }

  @inline static holds(entry: usize, board: v128, depth: i32): bool {
    return load<u64>(entry, 24) == search + depth && Packed.equal(v128.load(entry), board);
  }

  @inline static value(entry: usize): f64 {
    return load<f64>(entry, 16);
  }

  @inline static keep(entry: usize, board: v128, depth: i32, value: f64): void {
    v128.store(entry, board);
    store<f64>(entry, value, 16);
    store<u64>(entry, search + depth, 24);
  }
}

/** Far more than the rounding in a product of chances. */
const MARGIN: f64 = 1e-9;
const DETAILS: usize = ENTRY_SIZE << BITS;

/**
 * Off 4×4, the rules of the search are those of one without a table: a subtree depends on the chance
 * of reaching it, through the cutoff, and all its positions count against the budget. So an entry
 * also has their number, and the range of chances for which the subtree is the same.
 */
export class Subtree {
  @inline static fits(entry: usize, chance: f64): bool {
    return (
      chance > Subtree.leastChance(entry) * (1 + MARGIN) &&
      chance < Subtree.mostChance(entry) * (1 - MARGIN)
    );
  }

  @inline static leastChance(entry: usize): f64 {
    return load<f64>(entry, DETAILS);
  }

  @inline static mostChance(entry: usize): f64 {
    return load<f64>(entry, DETAILS + 8);
  }

  @inline static positions(entry: usize): u64 {
    return load<u64>(entry, DETAILS + 16);
  }

  @inline static keep(entry: usize, leastChance: f64, mostChance: f64, positions: u64): void {
    store<f64>(entry, leastChance, DETAILS);
    store<f64>(entry, mostChance, DETAILS + 8);
    store<u64>(entry, positions, DETAILS + 16);
  }
}
