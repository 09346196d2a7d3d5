// Runs a search, and writes its answer where the trail ends.

import { astar } from "./astar";
import { backtracking } from "./backtracking";
import { Buckets } from "./buckets";
import { jps } from "./jps";
import { costly, Measure } from "./measure";
import { Movement, movement, setMovement } from "./moves";
import { growTo, PLACE, Terrain, trailStart, Y_SHIFT } from "./terrain";
import { expanded, lastExpanded, Node, NONE, top, Trail } from "./trail";
import { weighted } from "./weighted";

const enum Algorithm {
  Jps,
  AStar,
  Dijkstra,
  Backtracking,
}

/** Its places follow it. */
@unmanaged
class Answer {
  length: f64;
  expanded: u32;
  /** On the path; 0 if there is none. */
  cells: i32;
  places: i32;

  /** Every node but the first adds at most two places, and takes more room than they do. */
  @inline static begin(): Answer {
    const answer = changetype<Answer>((top + 7) & ~7);
    growTo(top + (top - trailStart) + 64);
    answer.length = 0;
    answer.cells = answer.places = 0;
    answer.expanded = expanded;
    return answer;
  }

  @inline add(place: i32): void {
    store<i32>(changetype<usize>(this) + 4 * this.places++, place, offsetof<Answer>());
  }
}

/** The path's turning points, from its end to its start. A node is a sweep, then a ray, from its parent. */
function describe(end: Node, answer: Answer): void {
  let heading = 0;
  let steps = 0;
  let diagonals = 0;
  let node = end;
  for (; node.parent != NONE; node = node.parent) {
    const place = node.place;
    const dx = Terrain.x(place) - Terrain.x(node.parent.state);
    const dy = Terrain.y(place) - Terrain.y(node.parent.state);
    const four = movement == Movement.Four;
    const swept = four ? abs(dy) : min(abs(dx), abs(dy));
    const cast = four ? abs(dx) : abs(abs(dx) - abs(dy));
    const sweep = (four ? 0 : Terrain.sign(dx)) + (Terrain.sign(dy) << Y_SHIFT);
    const ray = four || abs(dx) > abs(dy) ? Terrain.sign(dx) : Terrain.sign(dy) << Y_SHIFT;
    if (cast > 0 && ray != heading) answer.add(place);
    if (cast > 0) heading = ray;
    if (swept > 0 && sweep != heading) answer.add(place - cast * ray);
    if (swept > 0) heading = sweep;
    steps += swept + cast;
    diagonals += four ? 0 : swept;
  }
  answer.add(node.place);
  answer.cells = steps + 1;
  answer.length = costly ? costOf(end) : f64(steps - diagonals) + Math.SQRT2 * diagonals;
}

function costOf(end: Node): f64 {
  let sum = 0.0;
  for (let node = end; node.parent != NONE; node = node.parent) {
    const moved = node.state ^ node.parent.state;
    const diagonal = Terrain.x(moved) != 0 && Terrain.y(moved) != 0;
    sum += Measure.step(i32(diagonal), Terrain.cell(node.state));
  }
  return sum;
}

function run(algorithm: Algorithm, start: i32, goal: i32, leastCost: f64, budget: u32): Node {
  if (algorithm == Algorithm.Jps) return jps(start, goal, budget);
  if (algorithm == Algorithm.Backtracking) return backtracking(start, goal, leastCost, budget);
  const informed = algorithm == Algorithm.AStar;
  if (!costly) return astar(start, goal, informed, budget);
  return weighted(start, goal, informed ? leastCost : 0, budget);
}

/** The start must be free. If the budget ran out, `expanded` is one more than it. */
export function search(
  algorithm: Algorithm,
  moving: Movement,
  start: i32,
  goal: i32,
  hasCosts: bool,
  leastCost: f64,
  budget: u32,
): Answer {
  setMovement(moving);
  Measure.heedCosts(hasCosts);
  const end = run(algorithm, start, goal, leastCost, budget);
  Buckets.clear();
  Trail.wipeMarks();
  const answer = Answer.begin();
  if (end != NONE) describe(end, answer);
  return answer;
}

/** The places that the last search expanded, the latest first. */
export function trace(): Answer {
  const answer = Answer.begin();
  for (let node = lastExpanded; node != NONE; node = node.link) answer.add(node.state & PLACE);
  return answer;
}

/** Of the places that the last search expanded, the earliest that is nearest to this one. */
export function nearestReached(goal: i32): i32 {
  let nearest = 0;
  let least = i32.MAX_VALUE;
  for (let node = lastExpanded; node != NONE; node = node.link) {
    const dx = Terrain.x(node.state) - Terrain.x(goal);
    const dy = Terrain.y(node.state) - Terrain.y(goal);
    if (dx * dx + dy * dy > least) continue;
    least = dx * dx + dy * dy;
    nearest = node.place;
  }
  return nearest;
}
