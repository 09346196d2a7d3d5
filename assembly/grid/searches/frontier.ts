// Best-first search where all cells cost the same, which A*, Dijkstra and jump points share.
// Lengths are in fixed point, so that equal paths tie exactly.
//
// A bucket is not sorted. So a cell is opened again if a shorter way to it turns up, and a search
// ends only when the goal's bucket is empty. Both are rare and cheap, since buckets are narrow.

import { Movement, Y_SHIFT } from "../../../bindings/games/grid/kernel/shared";
import { ANY_DIRECTION, movement } from "../moves";
import { ARRIVAL_SHIFT, expanded, Node, Nodes, NONE, SHORT, startAt, startCount } from "../nodes";
import { Buckets, current } from "../queues/buckets";
import { stride, Terrain } from "../terrain";

const POINT: i32 = 36;
export const STRAIGHT: u64 = 1 << POINT;
/** √2, to the nearest even number: a mark's lowest bit says that the cell waits to be expanded. */
const DIAGONAL: u64 = 97184016000;

export let goalX: i32 = 0;
export let goalY: i32 = 0;
/** The length of the way to the node that `next` returned. */
export let length: u64 = 0;
export let found: Node = NONE;

let perLonger: u64 = 0;
let perShorter: u64 = 0;
let bucketShift: u64 = 0;
let goalCell: i32 = 0;
let shortest: u64 = 0;
let lastBucket: i32 = 0;

export class Frontier {
  @inline static aimAt(goal: i32): void {
    goalX = Terrain.x(goal);
    goalY = Terrain.y(goal);
  }

  /**
   * There are 2 ** `fineness` buckets to a step. Of the starts, none is nearer to the goal than
   * `start`, nor further by more than the ring of buckets holds.
   */
  static begin(start: i32, goal: i32, informed: bool, fineness: i32): void {
    Frontier.aimAt(goal);
    goalCell = Terrain.cell(goal);
    perLonger = informed ? STRAIGHT : 0;
    perShorter = informed && movement != Movement.Four ? DIAGONAL - STRAIGHT : perLonger;
    bucketShift = POINT - fineness;
    found = NONE;
    Nodes.begin(SHORT);
    Buckets.begin(i32(Frontier.estimate(Terrain.x(start), Terrain.y(start)) >> bucketShift));
    for (let i = 0; i < startCount; i++) {
      Frontier.offer(Terrain.x(startAt(i)), Terrain.y(startAt(i)), ANY_DIRECTION, 0, NONE);
    }
  }

  @inline static step(direction: i32): u64 {
    return STRAIGHT + u64(direction & 1) * (DIAGONAL - STRAIGHT);
  }

  @inline static estimate(x: i32, y: i32): u64 {
    const across = abs(x - goalX);
    const down = abs(y - goalY);
    const excess = (across - down) & ((across - down) >> 31);
    return u64(u32(across - excess)) * perLonger + u64(u32(down + excess)) * perShorter;
  }

  /** Marks are inverted, so that the zero of a cell not yet reached is the worst of all. */
  @inline static offer(x: i32, y: i32, arrival: i32, way: u64, parent: Node): void {
    const cell = y * stride + x;
    const mark = ~way - 1;
    if (mark <= Nodes.mark(cell)) return;
    Nodes.setMark(cell, mark);
    const node = Nodes.add(x | (y << Y_SHIFT) | (arrival << ARRIVAL_SHIFT), parent, SHORT);
    Buckets.push(node, i32((way + Frontier.estimate(x, y)) >> bucketShift));
  }

  /** The next node to expand, or NONE when the search is over. */
  @inline static next(budget: u32): Node {
    let chosen = NONE;
    while (!Buckets.isEmpty) {
      const node = Buckets.pop();
      const cell = Terrain.cell(node.state);
      const mark = Nodes.mark(cell);
      // Of two nodes on one cell, the better is popped first.
      if (mark & 1) continue;
      const way = ~mark - 1;
      if (found != NONE) {
        if (current != lastBucket) break;
        const rest = Frontier.estimate(Terrain.x(node.state), Terrain.y(node.state));
        if (way + rest >= shortest) continue;
      }
      Nodes.setMark(cell, mark | 1);
      Nodes.count();
      if (expanded > budget) break;
      Nodes.record(node);
      if (cell != goalCell) {
        length = way;
        chosen = node;
        break;
      }
      found = node;
      shortest = way;
      lastBucket = current;
    }
    return chosen;
  }
}
