// Chooses and runs a search.

import { Algorithm, Movement } from "../../bindings/games/grid/kernel/shared";
import { addPlace, beginAnswer, describePath } from "./answer";
import { searchHierarchy } from "./hierarchy/query";
import { costly, Measure } from "./measure";
import { setMovement } from "./moves";
import { addStart, clearStarts, lastExpanded, Node, Nodes, NONE, SHORT } from "./nodes";
import { startAt, startCount } from "./nodes";
import { Buckets } from "./queues/buckets";
import { astar, weightedAstar } from "./searches/astar";
import { backtracking } from "./searches/backtracking";
import { isInSight, jps, weightedJps } from "./searches/jps";

function nearestStart(goal: i32): i32 {
  let nearest = startAt(0);
  for (let i = 1; i < startCount; i++) {
    if (Measure.distance(startAt(i), goal) < Measure.distance(nearest, goal)) nearest = startAt(i);
  }
  return nearest;
}

function straightTo(start: i32, goal: i32): Node {
  Nodes.begin(SHORT);
  const first = Nodes.add(start, NONE, SHORT);
  Nodes.count();
  Nodes.record(first);
  return start == goal ? first : Nodes.add(goal, first, SHORT);
}

function run(algorithm: Algorithm, goal: i32, budget: u32): Node {
  const start = nearestStart(goal);
  if (algorithm == Algorithm.Backtracking) return backtracking(start, goal, budget);
  if (algorithm == Algorithm.AStar || algorithm == Algorithm.Dijkstra) {
    const informed = algorithm == Algorithm.AStar;
    return costly ? weightedAstar(goal, informed, budget) : astar(start, goal, informed, budget);
  }
  if (costly) return weightedJps(start, goal, budget);
  if (isInSight(start, goal)) return straightTo(start, goal);
  return algorithm == Algorithm.Jps ? jps(start, goal, budget) : searchHierarchy(start, goal);
}

/**
 * Returns the address of an Answer, whose `expanded` is one more than the budget if that ran out.
 * The start must be free. After `addStart`, the path is the best from the goal to any start.
 */
export function search(
  algorithm: Algorithm,
  movement: Movement,
  start: i32,
  goal: i32,
  budget: u32,
): usize {
  setMovement(movement);
  addStart(start);
  const end = run(algorithm, goal, budget);
  Buckets.clear();
  if (algorithm != Algorithm.Hierarchy) Nodes.wipeMarks();
  const answer = beginAnswer();
  if (end != NONE) describePath(end);
  clearStarts();
  return answer;
}

/** The places that the last search expanded, the latest first. */
export function trace(): usize {
  const answer = beginAnswer();
  for (let node = lastExpanded; node != NONE; node = node.link) addPlace(node.place);
  return answer;
}
