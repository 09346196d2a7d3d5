// Depth-first search that enters a cell only by a shorter way than before, and only if that could
// still beat the best path. It needs no stack: each cell has one node, which its mark points to,
// and going back is following the parent.

import { leastCost, Measure } from "../measure";
import { ANY_DIRECTION, Moves } from "../moves";
import { Terrain, Direction } from "../terrain";
import { expanded, LONG, Node, NONE, Nodes } from "../nodes";

/** The same steps in another order can add up to a hair less, which is no gain. */
const GAIN: f64 = 1.0 - 1e-13;

function nodeAt(cell: i32): Node {
  return changetype<Node>(usize(Nodes.mark(cell)));
}

function lengthTo(node: Node): f64 {
  return node == NONE ? Infinity : reinterpret<f64>(node.value);
}

function enter(place: i32, parent: Node, length: f64): Node {
  const cell = Terrain.cell(place);
  let node = nodeAt(cell);
  if (node == NONE) {
    node = Nodes.add(place, parent, LONG);
    Nodes.setMark(cell, changetype<usize>(node));
    Nodes.record(node);
  }
  node.parent = parent;
  node.value = reinterpret<u64>(length);
  return node;
}

/** Enters the most promising neighbour that is worth it, or else goes back. */
function advance(node: Node, goal: i32, budget: u32): Node {
  const cell = Terrain.cell(node.state);
  let bound = GAIN * lengthTo(nodeAt(Terrain.cell(goal)));
  let chosen = -1;
  let length = 0.0;
  for (let moves = Moves.lookUp(node.state, ANY_DIRECTION); moves; moves &= moves - 1) {
    const direction = Moves.first(moves);
    const step = Direction.of(direction);
    const there = lengthTo(node) + Measure.step(direction, cell + step.cell);
    if (there >= GAIN * lengthTo(nodeAt(cell + step.cell))) continue;
    const f = there + leastCost * Measure.distance(node.state + step.place, goal);
    if (f >= bound) continue;
    bound = f;
    chosen = node.state + step.place;
    length = there;
  }
  if (chosen < 0) return node.parent;
  Nodes.count();
  return expanded > budget ? NONE : enter(chosen, node, length);
}

/** If the budget runs out, the path that it returns is the best so far. */
export function backtracking(start: i32, goal: i32, budget: u32): Node {
  Nodes.begin(LONG);
  Nodes.count();
  let node = enter(start, NONE, 0);
  while (node != NONE) node = advance(node, goal, budget);
  return nodeAt(Terrain.cell(goal));
}
