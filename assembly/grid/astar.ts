// A* and Dijkstra, cell by cell, where all cells cost the same.

import { found, Frontier, length } from "./frontier";
import { Moves } from "./moves";
import { Terrain, Way } from "./terrain";
import { ARRIVAL_SHIFT, Node, NONE } from "./trail";

/** A step adds at most 2√2 to f, which then just fits the ring of buckets. */
const FINENESS: i32 = 10;

export function astar(start: i32, goal: i32, informed: bool, budget: u32): Node {
  Frontier.begin(start, goal, informed, FINENESS);
  while (true) {
    const node = Frontier.next(budget);
    if (node == NONE) return found;
    const state = node.state;
    const x = Terrain.x(state);
    const y = Terrain.y(state);
    const here = length;
    let moves = Moves.from(Terrain.cell(state), state >>> ARRIVAL_SHIFT);
    for (; moves; moves &= moves - 1) {
      const direction = Moves.first(moves);
      const way = Way.of(direction);
      Frontier.offer(x + way.dx, y + way.dy, direction, here + Frontier.step(direction), node);
    }
  }
}
