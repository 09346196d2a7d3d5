// A* and Dijkstra, cell by cell.

import { Moves } from "../moves";
import { Terrain, Direction } from "../terrain";
import { ARRIVAL_SHIFT, Node, NONE } from "../nodes";
import { found, Frontier, length } from "./frontier";
import { WeightedFrontier } from "./weighted";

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
      const step = Direction.of(direction);
      Frontier.offer(x + step.dx, y + step.dy, direction, here + Frontier.step(direction), node);
    }
  }
}

export function weightedAstar(goal: i32, informed: bool, budget: u32): Node {
  WeightedFrontier.begin(goal, informed, false);
  while (true) {
    const node = WeightedFrontier.next(budget);
    if (node == NONE || node.place == goal) return node;
    WeightedFrontier.offerNeighbours(node);
  }
}
