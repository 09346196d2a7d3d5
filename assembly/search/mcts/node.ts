// The nodes of the tree. A node has room only for the moves that it has tried, so a game with a
// thousand moves takes no more memory than one with ten.

import { below, seats } from "../decision";
import { allocate } from "../memory";
import { scores } from "../rollout";

/** Edges are stored in groups of four, field by field, so that one SIMD load reads four. */
const GROUP_SIZE = 80;
const FIRST_GROUPS = 2;
/** Steps of this size, modulo any number of moves, visit them all. */
const PRIME: u64 = 2654435761;
/** In place of a mean, for an edge that must not be selected. */
export const NEVER: f32 = -1e38;

/** In place of an edge's child, if the move has chance in it. Its outcomes are in the hash table. */
export const BY_CHANCE: usize = 1;

/** A move from a node. The padding steps over the same field of the group's other edges. */
@unmanaged
export class Edge {
  /** The mean score of the seat that moves, less the search's first score: f32 is then precise enough. */
  mean: f32;
  _1: u32;
  _2: u64;
  /** 1 / √visits, or 0 once the result is proven. */
  doubt: f32;
  _3: u32;
  _4: u64;
  visits: i32;
  _5: u32;
  _6: u64;
  code: i32;
  _7: u32;
  _8: u64;
  child: usize;
}

@unmanaged
export class Node {
  /** The seats to move, one bit each. */
  movers: i32;
  count: i32;
  tried: i32;
  visits: i32;
  /** The groups of edges. Where several seats move, a `Mixer` for each. */
  edges: usize;
  /** Where its order of moves starts, which is random. */
  first: i32;
  /** √(ln visits) */
  urge: f32;
  /** The scores of best play from here, once they are known. */
  proof: usize;

  static create(movers: i32, count: i32): Node {
    const node = changetype<Node>(allocate(offsetof<Node>()));
    node.movers = movers;
    node.count = count;
    node.first = below(count);
    return node;
  }

  @inline edge(n: i32): Edge {
    return changetype<Edge>(this.edges + GROUP_SIZE * (n >> 2) + 4 * (n & 3));
  }

  /** The place in the list of moves of the `n`th edge. */
  indexOf(n: i32): i32 {
    return i32((u64(this.first + n) * PRIME) % this.count);
  }

  addEdge(): Edge {
    const n = this.tried++;
    const groups = n >> 2;
    if (!(n & 3)) {
      if (!n || (groups >= FIRST_GROUPS && popcnt(groups) == 1)) {
        const room = min(max(2 * groups, FIRST_GROUPS), (this.count + 3) >> 2);
        const edges = allocate(GROUP_SIZE * room);
        if (n) memory.copy(edges, this.edges, GROUP_SIZE * groups);
        this.edges = edges;
      }
      v128.store(this.edges + GROUP_SIZE * groups, f32x4.splat(NEVER));
    }
    const edge = this.edge(n);
    edge.mean = 0;
    return edge;
  }

  /** The number of the edge with the highest upper confidence bound. */
  @inline select(exploration: f32): i32 {
    const bonus = f32x4.splat(exploration * this.urge);
    // Each bound carries its edge's number in its last bits, so that the greatest names its edge.
    const bits = i32(u32.MAX_VALUE >> clz(this.count | 3));
    let numbers = i32x4(0, 1, 2, 3);
    let most = f32x4.splat(-Infinity);
    for (let left = this.count, group = this.edges; left > 0; left -= 4, group += GROUP_SIZE) {
      const bounds = f32x4.add(v128.load(group), f32x4.mul(v128.load(group, 16), bonus));
      most = f32x4.pmax(most, v128.or(v128.andnot(bounds, i32x4.splat(bits)), numbers));
      numbers = i32x4.add(numbers, i32x4.splat(4));
    }
    most = f32x4.pmax(most, v128.shuffle<f32>(most, most, 2, 3, 0, 1));
    most = f32x4.pmax(most, v128.shuffle<f32>(most, most, 1, 0, 3, 2));
    return min(i32x4.extract_lane(most, 0) & bits, this.count - 1);
  }

  @inline visit(): void {
    // The bits of a float give its logarithm to within 0.06.
    const bits = reinterpret<i32>(f32(++this.visits)) - 0x3f800000;
    this.urge = sqrt<f32>(f32(bits) * f32(Math.LN2 / 8388608.0));
  }

  /** Keeps the last result as this node's proven one. */
  prove(): void {
    this.proof = allocate(8 * seats);
    for (let i = 0; i < 8 * seats; i += 8) store<f64>(this.proof + i, load<f64>(scores + i));
  }
}
