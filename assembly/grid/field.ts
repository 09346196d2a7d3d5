// A flow field: Dijkstra from the goals, over a window of the grid that holds all they can reach.
//
// No step costs less than the least cost, so cells whose distances differ by less cannot improve
// each other, and need no order. The queue's keys are distances in whole least costs.

import { Movement } from "../../bindings/games/grid/kernel/shared";
import { costly, greatestCost, leastCost, Measure } from "./measure";
import { ANY_DIRECTION, Moves, setMovement } from "./moves";
import { ARRIVAL_SHIFT, LONG, Node, Nodes, NONE } from "./nodes";
import { Buckets, MOST_AHEAD } from "./queues/buckets";
import { Heap } from "./queues/heap";
import { Direction, nodesStart, Terrain } from "./terrain";

/** As a byte of the field: the cell is a goal, or is out of reach. */
const NO_DIRECTION: i32 = -1;

let distances: usize = 0;
let directions: usize = 0;
let corner: i32 = 0;
let width: i32 = 0;
let perCost: f64 = 0;
let inBuckets: bool = false;
/** Nodes that are done with. Using them again keeps the queue in the cache. */
let spare: Node = NONE;

class Field {
  @inline static index(place: i32): i32 {
    return Terrain.y(place - corner) * width + Terrain.x(place - corner);
  }

  /** The way back is the opposite of the arrival. */
  @inline static back(arrival: i32): i32 {
    return arrival == ANY_DIRECTION ? NO_DIRECTION : arrival ^ 4;
  }

  /** A bit for each direction in which a step at this cost would beat the distance so far. */
  @inline static further(index: i32, here: f64, cost: f64): i32 {
    const at = distances + 8 * index;
    const row = 8 * width;
    const straight = here + cost;
    const diagonal = here + Math.SQRT2 * cost;
    return (
      i32(straight < load<f64>(at + 8)) |
      (i32(diagonal < load<f64>(at + row + 8)) << 1) |
      (i32(straight < load<f64>(at + row)) << 2) |
      (i32(diagonal < load<f64>(at + row - 8)) << 3) |
      (i32(straight < load<f64>(at - 8)) << 4) |
      (i32(diagonal < load<f64>(at - row - 8)) << 5) |
      (i32(straight < load<f64>(at - row)) << 6) |
      (i32(diagonal < load<f64>(at - row + 8)) << 7)
    );
  }

  static open(place: i32, index: i32, arrival: i32, distance: f64): void {
    store<f64>(distances + 8 * index, distance);
    store<i8>(directions + index, Field.back(arrival));
    let node = spare;
    if (node != NONE) spare = node.link;
    else {
      Nodes.makeRoom();
      node = Nodes.add(0, NONE, LONG);
    }
    node.state = place | (arrival << ARRIVAL_SHIFT);
    if (inBuckets) Buckets.push(node, i32(i64(distance * perCost)));
    else Heap.add(node, reinterpret<u64>(floor(distance * perCost)));
  }
}

/** Begins a field whose top left is this place. Returns where its distances, then its directions, are. */
export function beginField(topLeft: i32, columns: i32, rows: i32): usize {
  const cells = columns * rows;
  corner = topLeft;
  width = columns;
  distances = nodesStart;
  directions = distances + 8 * cells;
  // `further` reads a row past the distances.
  Nodes.begin(LONG, (9 * cells + 8 * columns + 15) & ~7);
  for (let at = distances; at < directions; at += 8) store<f64>(at, Infinity);
  memory.fill(directions, u8(NO_DIRECTION), cells);
  perCost = 1 / max(leastCost, 1e-280);
  inBuckets = 2 * greatestCost * perCost < MOST_AHEAD;
  spare = NONE;
  Buckets.begin(0);
  Heap.clear();
  return distances;
}

/** The cell must be free. */
export function addGoal(place: i32): void {
  Field.open(place, Field.index(place), ANY_DIRECTION, 0);
}

/** Distances are those of walks to the goals or, if `outward`, from them. */
export function fillField(movement: Movement, maxDistance: f64, outward: bool): void {
  setMovement(movement);
  while (!(inBuckets ? Buckets.isEmpty : Heap.isEmpty)) {
    const node = inBuckets ? Buckets.pop() : Heap.pop();
    const place = node.place;
    let arrival = node.state >>> ARRIVAL_SHIFT;
    node.link = spare;
    spare = node;
    const index = Field.index(place);
    // A better way has come since, from another side.
    if (load<i8>(directions + index) != Field.back(arrival)) continue;
    const cell = Terrain.cell(place);
    // Skipping steps is safe only among cells that cost 1, and while sums are far from rounding.
    if (costly && (!inBuckets || Terrain.isNearCost(cell))) arrival = ANY_DIRECTION;
    const here = load<f64>(distances + 8 * index);
    let moves = Moves.from(cell, arrival);
    // Most neighbours are no better off by this cell. A branch for each would often be mispredicted.
    const cost = costly && !outward ? Terrain.cost(cell) : leastCost;
    if (arrival == ANY_DIRECTION) moves &= 0x101 * Field.further(index, here, cost);
    for (; moves; moves &= moves - 1) {
      const direction = Moves.first(moves);
      const step = Direction.of(direction);
      const there = here + Measure.step(direction, outward ? cell + step.cell : cell);
      const next = index + step.dy * width + step.dx;
      if (there > maxDistance || there >= load<f64>(distances + 8 * next)) continue;
      Field.open(place + step.place, next, direction, there);
    }
  }
}
