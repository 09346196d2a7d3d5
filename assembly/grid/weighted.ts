// A* and Dijkstra where cells have costs. These can be of any size, so the open list is a radix
// heap on the bits of f: a node waits in the stack of the highest bit in which it differs from the
// last f popped.

import { Measure } from "./measure";
import { ANY_WAY, Moves } from "./moves";
import { Terrain, Way } from "./terrain";
import { expanded, LONG, Node, NONE, Trail } from "./trail";

/** The last bits of f are rounding noise, which would break ties at random. */
const NOISE: u64 = 8;
/** Marks are the inverted bits of a length, so no way to a cell beats this one. */
const CLOSED: u64 = u64.MAX_VALUE;

/** The length at the start, since a true zero would be marked as CLOSED. */
const NEARLY_ZERO: f64 = 1e-300;

const heads: usize = memory.data(4 * 64, 64);
let used: u64 = 0;
let floor: u64 = 0;

class Heap {
  @inline static push(node: Node): void {
    const stack = 64 - i32(clz(node.value ^ floor));
    node.link = (used >> stack) & 1 ? load<Node>(heads + 4 * stack) : NONE;
    store<Node>(heads + 4 * stack, node);
    used |= u64(1) << stack;
  }

  @inline static pop(): Node {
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

/** `leastCost` scales the heuristic; 0 makes it Dijkstra. */
export function weighted(start: i32, goal: i32, leastCost: f64, budget: u32): Node {
  Trail.begin(LONG);
  used = floor = 0;
  const first = Trail.add(start, NONE, LONG);
  first.value = 0;
  Heap.push(first);
  Trail.setMark(Terrain.cell(start), ~reinterpret<u64>(NEARLY_ZERO));

  while (used) {
    const node = Heap.pop();
    const place = node.state;
    const cell = Terrain.cell(place);
    const mark = Trail.mark(cell);
    if (mark == CLOSED) continue;
    Trail.setMark(cell, CLOSED);
    Trail.count();
    if (expanded > budget) break;
    Trail.record(node);
    if (place == goal) return node;

    const here = reinterpret<f64>(~mark);
    for (let moves = Moves.from(cell, ANY_WAY); moves; moves &= moves - 1) {
      const direction = Moves.first(moves);
      const way = Way.of(direction);
      const there = here + Measure.step(direction, cell + way.cell);
      if (~reinterpret<u64>(there) <= Trail.mark(cell + way.cell)) continue;
      Trail.setMark(cell + way.cell, ~reinterpret<u64>(there));
      const next = Trail.add(place + way.place, node, LONG);
      const f = there + leastCost * Measure.distance(next.state, goal);
      next.value = max(floor, reinterpret<u64>(f) >> NOISE);
      Heap.push(next);
    }
  }
  return NONE;
}
