// Best-first search where all cells cost the same, which A*, Dijkstra and jump points share.
// Lengths are in fixed point, so that equal paths tie exactly.
//
// A bucket is not sorted. So a cell is opened again if a shorter way to it turns up, and a search
// ends only when the goal's bucket is empty. Both are rare and cheap, since buckets are narrow.

import { Buckets, current } from "./buckets";
import { ANY_WAY, Movement, movement } from "./moves";
import { stride, Terrain, Y_SHIFT } from "./terrain";
import { ARRIVAL_SHIFT, expanded, Node, NONE, SHORT, Trail } from "./trail";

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
  /** There are 2 ** `fineness` buckets to a step. */
  static begin(start: i32, goal: i32, informed: bool, fineness: i32): void {
    goalX = Terrain.x(goal);
    goalY = Terrain.y(goal);
    goalCell = Terrain.cell(goal);
    perLonger = informed ? STRAIGHT : 0;
    perShorter = informed && movement != Movement.Four ? DIAGONAL - STRAIGHT : perLonger;
    bucketShift = POINT - fineness;
    found = NONE;
    const x = Terrain.x(start);
    const y = Terrain.y(start);
    Trail.begin(SHORT);
    Buckets.begin(i32(Frontier.estimate(x, y) >> bucketShift));
    Frontier.offer(x, y, ANY_WAY, 0, NONE);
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
    if (mark <= Trail.mark(cell)) return;
    Trail.setMark(cell, mark);
    const node = Trail.add(x | (y << Y_SHIFT) | (arrival << ARRIVAL_SHIFT), parent, SHORT);
    Buckets.push(node, i32((way + Frontier.estimate(x, y)) >> bucketShift));
  }

  /** The next node to expand, or NONE when the search is over. */
  @inline static next(budget: u32): Node {
    let chosen = NONE;
    while (!Buckets.isEmpty) {
      const node = Buckets.pop();
      const cell = Terrain.cell(node.state);
      const mark = Trail.mark(cell);
      // Of two nodes on one cell, the better is popped first.
      if (mark & 1) continue;
      const way = ~mark - 1;
      if (found != NONE) {
        if (current != lastBucket) break;
        const rest = Frontier.estimate(Terrain.x(node.state), Terrain.y(node.state));
        if (way + rest >= shortest) continue;
      }
      Trail.setMark(cell, mark | 1);
      Trail.count();
      if (expanded > budget) break;
      Trail.record(node);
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
