// Jump point search. A ray is scanned a word at a time, up to the first cell where a wall forces a
// turn. A sweep casts two rays from each of its cells, and queues what they find as children of
// the node that it began at.
//
// Both stop after a while and queue the cell that they got to, the sooner the shorter the path.
// So a search in the open costs what its path is long, and not what the map is wide.

import { found, Frontier, goalX, goalY, length, STRAIGHT } from "./frontier";
import { ANY_WAY, Movement, movement, Moves } from "./moves";
import { stride, Terrain, Way } from "./terrain";
import { ARRIVAL_SHIFT, Node, NONE, SHORT, Trail } from "./trail";

/** The cells that one word is sure to show, wherever in a byte the scan begins. */
const WINDOW: i32 = 55;

// A jump adds at most 2 × LONGEST_RAY + 2√2 × LONGEST_SWEEP to f, which must fit the ring of buckets.
const LONGEST_RAY: i32 = 4 * WINDOW;
const LONGEST_SWEEP: i32 = 16;
const FINENESS: i32 = 3;

/** About the length of the path so far and the least that remains. */
let scale: i32 = 0;

// `usual` is a constant wherever these are inlined: eight neighbours, and no corner cutting.
class Jump {
  /** The steps along a plane to the next cell worth a node or, negated, to a wall that comes first. */
  @inline static ray(from: i32, line: i32, usual: bool): i32 {
    // Where corners may be cut, the turn comes one cell sooner.
    const lead = u64(!usual && movement >= Movement.CutCorners);
    let at = from;
    do {
      const left = Terrain.word(at, -line);
      const right = Terrain.word(at, line);
      const walls = ~Terrain.word(at);
      const openings = (left & ~(left << 1)) | (right & ~(right << 1));
      const stops = ((openings >> lead) | walls) & (u64(-2) << (at & 7));
      if (stops) {
        const steps = (at & ~7) + i32(ctz(stops)) - from;
        return stops & -stops & walls ? -steps : steps;
      }
      at += WINDOW;
    } while (at - from < min(scale, LONGEST_RAY));
    return at - from;
  }

  /** Queues the cell that a sweep and then a ray from the node lead to. */
  @inline static land(node: Node, sweep: i32, swept: i32, ray: i32, cast: i32): void {
    const x = Terrain.x(node.state) + swept * Way.of(sweep).dx + cast * Way.of(ray).dx;
    const y = Terrain.y(node.state) + swept * Way.of(sweep).dy + cast * Way.of(ray).dy;
    const there = length + u64(u32(swept)) * Frontier.step(sweep) + u64(u32(cast)) * STRAIGHT;
    Frontier.offer(x, y, ray, there, node);
  }

  @inline static cast(node: Node, x: i32, y: i32, direction: i32, usual: bool): void {
    const way = Way.of(direction);
    const from = way.bit(x, y);
    const toGoal = way.bit(goalX, goalY) - from;
    let steps = Jump.ray(from, way.line, usual);
    if (u32(toGoal) < u32(abs(steps))) steps = toGoal;
    if (steps > 0) Jump.land(node, 0, 0, direction, steps);
  }

  /** A sweep ends in line with the goal, so that its rays need not look out for that. */
  @inline static sweepLength(x: i32, y: i32, way: Way): i32 {
    const toLine = min<u32>((goalX - x) * way.dx - 1, (goalY - y) * way.dy - 1);
    return 1 + i32(min<u32>(toLine, min(scale >> 2, LONGEST_SWEEP - 1)));
  }

  @inline static sweep(node: Node, x: i32, y: i32, direction: i32, usual: bool): void {
    const way = Way.of(direction);
    const spread = usual ? 1 : 2 - (direction & 1);
    const left = (direction - spread) & 7;
    const right = (direction + spread) & 7;
    const last = Jump.sweepLength(x, y, way);
    let leftBit = Way.of(left).bit(x, y);
    let rightBit = Way.of(right).bit(x, y);
    const leftStep = Way.of(left).bit(x + way.dx, y + way.dy) - leftBit;
    const rightStep = Way.of(right).bit(x + way.dx, y + way.dy) - rightBit;

    for (let swept = 1; ; swept++) {
      const sweeps = usual ? 0 : Moves.from(y * stride + x + swept * way.cell, direction) >> 8;
      if (swept == last || sweeps & ~(1 << direction)) {
        Jump.land(node, direction, swept, direction, 0);
        break;
      }
      const toLeft = Jump.ray((leftBit += leftStep), Way.of(left).line, usual);
      if (toLeft > 0) Jump.land(node, direction, swept, left, toLeft);
      const toRight = Jump.ray((rightBit += rightStep), Way.of(right).line, usual);
      if (toRight > 0) Jump.land(node, direction, swept, right, toRight);
      const sidesFree = i32(toLeft != -1) & i32(toRight != -1);
      if (!(usual ? sidesFree & i32(Terrain.isFree(leftBit + leftStep)) : sweeps)) break;
    }
  }

  @inline static search(budget: u32, usual: bool): void {
    while (true) {
      const node = Frontier.next(budget);
      if (node == NONE) break;
      const state = node.state;
      const x = Terrain.x(state);
      const y = Terrain.y(state);
      scale = max(scale, i32(length / STRAIGHT));
      const moves = Moves.from(Terrain.cell(state), state >>> ARRIVAL_SHIFT);
      for (let rays = moves & 255; rays; rays &= rays - 1) Jump.cast(node, x, y, ctz(rays), usual);
      for (let sweeps = moves >> 8; sweeps; sweeps &= sweeps - 1) {
        Jump.sweep(node, x, y, ctz(sweeps), usual);
      }
    }
  }
}

/** Whether one sweep and one ray lead to the goal, which no path could beat. */
function isInSight(start: i32, goal: i32): bool {
  for (let place = start; place != goal;) {
    const dy = Terrain.sign(Terrain.y(goal) - Terrain.y(place));
    const dx = Terrain.sign(Terrain.x(goal) - Terrain.x(place));
    const direction = Way.toward(movement == Movement.Four && dy != 0 ? 0 : dx, dy);
    if (!(Moves.from(Terrain.cell(place), ANY_WAY) & (0x101 << direction))) return false;
    place += Way.of(direction).place;
  }
  return true;
}

export function jps(start: i32, goal: i32, budget: u32): Node {
  if (start != goal && isInSight(start, goal)) {
    Trail.begin(SHORT);
    const first = Trail.add(start, NONE, SHORT);
    Trail.count();
    Trail.record(first);
    return Trail.add(goal, first, SHORT);
  }
  Frontier.begin(start, goal, true, FINENESS);
  scale = i32(Frontier.estimate(Terrain.x(start), Terrain.y(start)) / STRAIGHT);
  if (movement == Movement.AvoidCorners) Jump.search(budget, true);
  else Jump.search(budget, false);
  return found;
}
