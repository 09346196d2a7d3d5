// Jump point search. A ray is scanned a word at a time, up to the first cell where a wall forces a
// turn. A sweep casts two rays from each of its cells, and queues what they find as children of
// the node that it began at.
//
// Both stop after a while and queue the cell that they got to, the sooner the shorter the path.
// So a search in the open costs what its path is long, and not what the map is wide.
//
// Whether a step is worth taking depends only on the 3×3 cells around it. So where some cells have
// costs, jumps stop next to those, and the search goes on from there a step at a time.

import { Movement } from "../../../bindings/games/grid/kernel/shared";
import { costly, Measure } from "../measure";
import { ANY_DIRECTION, movement, Moves } from "../moves";
import { ARRIVAL_SHIFT, Node, NONE } from "../nodes";
import { Direction, stride, Terrain, toFlags } from "../terrain";
import { found, Frontier, goalX, goalY, length, STRAIGHT } from "./frontier";
import { cost, WeightedFrontier } from "./weighted";

/** The cells that one word is sure to show, wherever in a byte the scan begins. */
export const WINDOW: i32 = 55;

// A jump adds at most 2 × LONGEST_RAY + 2√2 × LONGEST_SWEEP to f, which must fit the ring of buckets.
const LONGEST_RAY: i32 = 4 * WINDOW;
const LONGEST_SWEEP: i32 = 16;
const FINENESS: i32 = 3;

/** About the length of the path so far and the least that remains. */
let scale: i32 = 0;

// `usual` is a constant wherever these are inlined: eight neighbours, no corner cutting, no costs.
export class Jump {
  /** The cells of a word of the planes at which a wall beside a ray forces a turn. */
  @inline static forcedTurns(at: i32, line: i32, usual: bool): u64 {
    const left = Terrain.word(at, -line);
    const right = Terrain.word(at, line);
    const openings = (left & ~(left << 1)) | (right & ~(right << 1));
    // Where corners may be cut, the turn comes one cell sooner.
    return openings >> u64(!usual && movement >= Movement.CutCorners);
  }

  /** The steps along a plane to the next cell worth a node or, negated, to a wall that comes first. */
  @inline static ray(from: i32, line: i32, usual: bool): i32 {
    let at = from;
    do {
      const walls = ~Terrain.word(at);
      let stops = Jump.forcedTurns(at, line, usual) | walls;
      if (!usual && costly) {
        const beside = Terrain.word(at, toFlags - line) | Terrain.word(at, toFlags + line);
        stops |= (beside | Terrain.word(at, toFlags)) >> 1;
      }
      stops &= u64(-2) << (at & 7);
      if (stops) {
        const steps = (at & ~7) + i32(ctz(stops)) - from;
        return stops & -stops & walls ? -steps : steps;
      }
      at += WINDOW;
    } while (at - from < min(scale, LONGEST_RAY));
    return at - from;
  }

  /** Queues the cell that a sweep and then a ray from the node lead to. */
  static land(node: Node, sweep: i32, swept: i32, ray: i32, cast: i32): void {
    const place = node.place + swept * Direction.of(sweep).place + cast * Direction.of(ray).place;
    if (costly) {
      return WeightedFrontier.offer(place, ray, cost + Measure.distance(node.state, place), node);
    }
    const there = length + u64(u32(swept)) * Frontier.step(sweep) + u64(u32(cast)) * STRAIGHT;
    Frontier.offer(Terrain.x(place), Terrain.y(place), ray, there, node);
  }

  @inline static cast(node: Node, x: i32, y: i32, direction: i32, usual: bool): void {
    const step = Direction.of(direction);
    const from = step.bit(x, y);
    const toGoal = step.bit(goalX, goalY) - from;
    let steps = Jump.ray(from, step.line, usual);
    if (u32(toGoal) < u32(abs(steps))) steps = toGoal;
    if (steps > 0) Jump.land(node, 0, 0, direction, steps);
  }

  /** A sweep ends in line with the goal, so that its rays need not look out for that. */
  @inline static sweepLength(x: i32, y: i32, step: Direction): i32 {
    const toLine = min<u32>((goalX - x) * step.dx - 1, (goalY - y) * step.dy - 1);
    return 1 + i32(min<u32>(toLine, min(scale >> 2, LONGEST_SWEEP - 1)));
  }

  @inline static sweep(node: Node, x: i32, y: i32, direction: i32, usual: bool): void {
    const step = Direction.of(direction);
    const spread = usual ? 1 : 2 - (direction & 1);
    const left = (direction - spread) & 7;
    const right = (direction + spread) & 7;
    const last = Jump.sweepLength(x, y, step);
    let leftBit = Direction.of(left).bit(x, y);
    let rightBit = Direction.of(right).bit(x, y);
    const leftStep = Direction.of(left).bit(x + step.dx, y + step.dy) - leftBit;
    const rightStep = Direction.of(right).bit(x + step.dx, y + step.dy) - rightBit;

    for (let swept = 1; ; swept++) {
      const cell = y * stride + x + swept * step.cell;
      const sweeps = usual ? 0 : Moves.from(cell, direction) >> 8;
      const isNearCost = !usual && costly && Terrain.isNearCost(cell);
      if (swept == last || sweeps & ~(1 << direction) || isNearCost) {
        Jump.land(node, direction, swept, direction, 0);
        break;
      }
      const toLeft = Jump.ray((leftBit += leftStep), Direction.of(left).line, usual);
      if (toLeft > 0) Jump.land(node, direction, swept, left, toLeft);
      const toRight = Jump.ray((rightBit += rightStep), Direction.of(right).line, usual);
      if (toRight > 0) Jump.land(node, direction, swept, right, toRight);
      const sidesFree = i32(toLeft != -1) & i32(toRight != -1);
      if (!(usual ? sidesFree & i32(Terrain.isFree(leftBit + leftStep)) : sweeps)) break;
    }
  }

  @inline static expand(node: Node, usual: bool): void {
    const state = node.state;
    const x = Terrain.x(state);
    const y = Terrain.y(state);
    const moves = Moves.from(Terrain.cell(state), state >>> ARRIVAL_SHIFT);
    for (let rays = moves & 255; rays; rays &= rays - 1) Jump.cast(node, x, y, ctz(rays), usual);
    for (let sweeps = moves >> 8; sweeps; sweeps &= sweeps - 1) {
      Jump.sweep(node, x, y, ctz(sweeps), usual);
    }
  }

  static expandAny(node: Node): void {
    Jump.expand(node, false);
  }
}

/** Whether one sweep and one ray lead to the goal, which no path could beat. */
export function isInSight(start: i32, goal: i32): bool {
  const dx = Terrain.x(goal) - Terrain.x(start);
  const dy = Terrain.y(goal) - Terrain.y(start);
  const four = movement == Movement.Four;
  const swept = four ? abs(dy) : min(abs(dx), abs(dy));
  // The ray comes first, since it takes a word at a time.
  const isAcross = four || abs(dx) > abs(dy);
  const ray = Direction.of(isAcross ? (dx < 0 ? 4 : 0) : dy < 0 ? 6 : 2);
  const last = ray.bit(Terrain.x(goal), Terrain.y(goal));
  for (let at = last - (four ? abs(dx) : abs(abs(dx) - abs(dy))); at < last; at += WINDOW) {
    const free = i32(ctz(~(Terrain.word(at) >> (at & 7))));
    if (free < min(last - at, WINDOW)) return false;
  }
  const sweep = Direction.toward(four ? 0 : Terrain.sign(dx), Terrain.sign(dy));
  const step = Direction.of(sweep).cell;
  for (let i = 0, cell = Terrain.cell(start); i < swept; i++, cell += step) {
    if (!(Moves.from(cell, ANY_DIRECTION) & (256 << sweep))) return false;
  }
  return true;
}

export function jps(start: i32, goal: i32, budget: u32): Node {
  Frontier.begin(start, goal, true, FINENESS);
  scale = i32(Frontier.estimate(Terrain.x(start), Terrain.y(start)) / STRAIGHT);
  while (true) {
    const node = Frontier.next(budget);
    if (node == NONE) return found;
    scale = max(scale, i32(length / STRAIGHT));
    if (movement == Movement.AvoidCorners) Jump.expand(node, true);
    else Jump.expandAny(node);
  }
}

export function weightedJps(start: i32, goal: i32, budget: u32): Node {
  Frontier.aimAt(goal);
  WeightedFrontier.begin(goal, true, true);
  scale = i32(Measure.distance(start, goal));
  while (true) {
    const node = WeightedFrontier.next(budget);
    if (node == NONE || node.place == goal) return node;
    scale = max(scale, i32(min<f64>(cost, LONGEST_RAY)));
    if (Terrain.isNearCost(Terrain.cell(node.state))) WeightedFrontier.offerNeighbours(node);
    else Jump.expandAny(node);
  }
}
