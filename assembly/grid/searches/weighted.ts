// Best-first search where cells have costs, which A*, Dijkstra and jump points share.

import { leastCost, Measure } from "../measure";
import { ANY_DIRECTION, Moves } from "../moves";
import { ARRIVAL_SHIFT, expanded, LONG, Node, Nodes, NONE, startAt, startCount } from "../nodes";
import { Heap } from "../queues/heap";
import { Direction, Terrain } from "../terrain";

/** The last bits of f are rounding noise, which would break ties at random. */
const NOISE: u64 = 8;
/** Marks are the inverted bits of a length, so no way to a cell beats this one. */
const CLOSED: u64 = u64.MAX_VALUE;

/** The length at the start, since a true zero would be marked as CLOSED. */
const NEARLY_ZERO: f64 = 1e-300;

/** Of the way to the node that `next` returned. */
export let cost: f64 = 0;

let target: i32 = 0;
let perStep: f64 = 0;
/** From the cheap cells to the goal; negative where the heuristic takes no heed of them. */
let fromCheapCells: f64 = 0;

export class WeightedFrontier {
  /**
   * One cheap cell would weaken the heuristic all over the map. A `sharp` one knows where such
   * cells are: a path either keeps away from them, or pays in full on its way there and back.
   */
  static begin(goal: i32, informed: bool, sharp: bool): void {
    target = goal;
    perStep = informed ? leastCost : 0;
    fromCheapCells = sharp && leastCost < 1 ? Measure.toCheapCells(goal) : -1;
    Nodes.begin(LONG);
    Heap.clear();
    for (let i = 0; i < startCount; i++) {
      WeightedFrontier.offer(startAt(i), ANY_DIRECTION, NEARLY_ZERO, NONE);
    }
  }

  @inline static offer(place: i32, arrival: i32, way: f64, parent: Node): void {
    if (~reinterpret<u64>(way) <= Nodes.mark(Terrain.cell(place))) return;
    WeightedFrontier.open(place | (arrival << ARRIVAL_SHIFT), way, parent);
  }

  static open(state: i32, way: f64, parent: Node): void {
    Nodes.setMark(Terrain.cell(state), ~reinterpret<u64>(way));
    const distance = Measure.distance(state, target);
    let rest = perStep * distance;
    if (fromCheapCells >= 0) {
      rest = max(rest, min(distance, Measure.toCheapCells(state) + fromCheapCells));
    }
    Heap.add(Nodes.add(state, parent, LONG), reinterpret<u64>(way + rest) >> NOISE);
  }

  /** A search from several starts runs against the walk, so it pays for the cells that it leaves. */
  static offerNeighbours(node: Node): void {
    const place = node.place;
    const cell = Terrain.cell(place);
    const ahead = i32(startCount == 1);
    for (let moves = Moves.lookUp(node.state, ANY_DIRECTION); moves; moves &= moves - 1) {
      const direction = Moves.first(moves);
      const step = Direction.of(direction);
      const there = cost + Measure.step(direction, cell + ahead * step.cell);
      WeightedFrontier.offer(place + step.place, direction, there, node);
    }
  }

  /** The next node to expand, or NONE when the search is over. */
  static next(budget: u32): Node {
    while (!Heap.isEmpty) {
      const node = Heap.pop();
      const cell = Terrain.cell(node.state);
      const mark = Nodes.mark(cell);
      if (mark == CLOSED) continue;
      Nodes.setMark(cell, CLOSED);
      Nodes.count();
      if (expanded > budget) break;
      Nodes.record(node);
      cost = reinterpret<f64>(~mark);
      return node;
    }
    return NONE;
  }
}
