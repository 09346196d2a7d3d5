// A*. An entry of the open list is one number, whose order is the rules' order:
// f, then h, then diagonal before straight, then the first queued. Its lowest bits are the node.

import { Expansions } from "./expansions";
import { Leg, NOWHERE } from "./leg";
import { CELL, Grid } from "./map";

const NEIGHBOUR_LANES: i32 = 0b0111_0101_0111;
const STRAIGHT_LANES: i32 = 0b0010_0101_0010;

const SLOT_SHIFT: i32 = 9;
const STRAIGHT_SHIFT: i32 = 19;
const H_SHIFT: i32 = 20;
const F_SHIFT: i32 = 24;
const TAKEN: u32 = u32.MAX_VALUE;

/** Entries stay where they were queued: on so small a map, a scan in SIMD beats a heap. */
const open: usize = memory.data(4 << (STRAIGHT_SHIFT - SLOT_SHIFT), 16);

function least(count: i32): u32 {
  let four = v128.load(open);
  for (let i = 4; i < count; i += 4) four = i32x4.min_u(four, v128.load(open + 4 * i));
  const two = i32x4.min_u(four, i32x4.shuffle(four, four, 2, 3, 0, 1));
  return min(u32(i32x4.extract_lane(two, 0)), u32(i32x4.extract_lane(two, 1)));
}

/** Returns the goal's node, or NOWHERE. */
export function astar(start: i32, goal: i32): i32 {
  let count = 0;
  let node = start;
  for (Expansions.add(node); (node & CELL) != goal; Expansions.add(node)) {
    const moves = Leg.moves(node) + 1;
    let lanes = NEIGHBOUR_LANES & ~Leg.settled(Leg.neighbourhood(node), moves);
    let entry = TAKEN;
    for (; lanes; lanes &= lanes - 1, count++) {
      const lane = ctz(lanes);
      const next = Leg.reach(node + Leg.step(lane), moves, node);
      const h = Grid.distance(next, goal);
      const rank = ((moves + h) << F_SHIFT) | (h << H_SHIFT);
      const straight = ((STRAIGHT_LANES >> lane) & 1) << STRAIGHT_SHIFT;
      const queued = u32(rank | straight | (count << SLOT_SHIFT) | next);
      store<u32>(open + 4 * count, queued);
      entry = min(entry, queued);
    }

    // A step that keeps f lowers h, and so beats all that was queued before: no scan is needed.
    let found = i32(entry >> F_SHIFT) == moves - 1 + Grid.distance(node, goal);
    if (!found) v128.store(open + 4 * count, i32x4.splat(TAKEN));
    do {
      if (!found) entry = least(count);
      if (entry == TAKEN) return NOWHERE;
      store<u32>(open + 4 * ((entry & ((1 << STRAIGHT_SHIFT) - 1)) >> SLOT_SHIFT), TAKEN);
      node = entry & ((1 << SLOT_SHIFT) - 1);
      // An entry is out of date if a shorter path to its node was queued since.
      found = i32(entry >> F_SHIFT) == Leg.moves(node) + Grid.distance(node, goal);
    } while (!found);
  }
  return node;
}
