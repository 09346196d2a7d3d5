// The open list for keys of any size: a radix heap. A node waits in the stack of the highest bit
// in which its key differs from the last one popped.

import { Node, NONE } from "../nodes";

const heads: usize = memory.data(4 * 64, 64);
let used: u64 = 0;
let floor: u64 = 0;

export class Heap {
  @inline static clear(): void {
    used = floor = 0;
  }

  @inline static get isEmpty(): bool {
    return used == 0;
  }

  /** Keys never fall: one below the last popped counts as that. */
  @inline static add(node: Node, key: u64): void {
    node.value = max(floor, key);
    Heap.push(node);
  }

  @inline static push(node: Node): void {
    const stack = 64 - i32(clz(node.value ^ floor));
    node.link = (used >> stack) & 1 ? load<Node>(heads + 4 * stack) : NONE;
    store<Node>(heads + 4 * stack, node);
    used |= u64(1) << stack;
  }

  static pop(): Node {
    if (!(used & 1)) Heap.spreadLowest();
    const node = load<Node>(heads);
    store<Node>(heads, node.link);
    used ^= u64(node.link == NONE);
    return node;
  }

  static spreadLowest(): void {
    const first = load<Node>(heads + 4 * i32(ctz(used)));
    used &= used - 1;
    floor = first.value;
    for (let node = first.link; node != NONE; node = node.link) floor = min(floor, node.value);
    for (let node = first; node != NONE;) {
      const next = node.link;
      Heap.push(node);
      node = next;
    }
  }
}
