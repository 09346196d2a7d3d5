// The open list where all cells cost the same: a ring of stacks, one for each narrow range of f.
// Two levels of bits tell which are in use, so neither a push nor a pop has a loop.

import { Node, NONE } from "../nodes";

const RING: i32 = 64 * 64;
/** A node may be pushed up to so many buckets past the last one popped. */
export const MOST_AHEAD: i32 = RING - 64;

const heads: usize = memory.data(4 * RING, 64);
const words: usize = memory.data(RING / 8, 64);
let summary: u64 = 0;

/** The bucket of the last node popped. */
export let current: i32 = 0;

export class Buckets {
  @inline static begin(bucket: i32): void {
    current = bucket & (RING - 1);
  }

  @inline static push(node: Node, bucket: i32): void {
    const slot = bucket & (RING - 1);
    node.link = load<Node>(heads + 4 * slot);
    store<Node>(heads + 4 * slot, node);
    const word = words + 8 * (slot >> 6);
    store<u64>(word, load<u64>(word) | (u64(1) << slot));
    summary |= u64(1) << (slot >> 6);
  }

  @inline static get isEmpty(): bool {
    return summary == 0;
  }

  @inline static pop(): Node {
    const index = ((current >> 6) + i32(ctz(rotr(summary, current >> 6)))) & 63;
    const word = load<u64>(words + 8 * index);
    const slot = (index << 6) + i32(ctz(word));
    const node = load<Node>(heads + 4 * slot);
    const next = node.link;
    store<Node>(heads + 4 * slot, next);
    const rest = word & (word - u64(next == NONE));
    store<u64>(words + 8 * index, rest);
    summary ^= u64(rest == 0) << index;
    current = slot;
    return node;
  }

  static clear(): void {
    for (; summary; summary &= summary - 1) {
      const index = i32(ctz(summary));
      for (let word = load<u64>(words + 8 * index); word; word &= word - 1) {
        store<Node>(heads + 4 * ((index << 6) + i32(ctz(word))), NONE);
      }
      store<u64>(words + 8 * index, 0);
    }
  }
}
