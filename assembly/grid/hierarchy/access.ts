// Each vertex keeps its ways up into the table, so that a query need not search for them, as in
// transit node routing. Ways that another makes needless are left out.

import { LONG, Node, Nodes, NONE } from "../nodes";
import { allocate, nodesStart, Terrain } from "../terrain";
import { Edge, Vertex } from "./graph";
import { Reached } from "./reached";
import { INDEX_MASK, Table } from "./table";

// An access is 64 bits: the index of the way's first edge, its length, and the row that it leads to.
const ACCESS_BYTES: usize = 8;
const EDGE_SHIFT: u64 = 55;
const LENGTH_MASK: u64 = ((1 << EDGE_SHIFT) - 1) & ~INDEX_MASK;

const candidates: usize = memory.data(4, 4);

/** The least x and y and the least −x and −y, in 16 bits each: so the union of two is a minimum. */
export class Box {
  static readonly EMPTY: u64 = 0x3fff3fff3fff3fff;

  @inline static around(place: i32): u64 {
    const low = u64(Terrain.x(place)) | (u64(Terrain.y(place)) << 16);
    return low | (u64(u16(-Terrain.x(place))) << 32) | (u64(u16(-Terrain.y(place))) << 48);
  }

  @inline static union(a: u64, b: u64): u64 {
    return i64x2.extract_lane(i16x8.min_s(i64x2.splat(a), i64x2.splat(b)), 0);
  }

  @inline static overlap(a: u64, b: u64): bool {
    const gaps = i16x8.add(i64x2.splat(a), i64x2.splat(rotr<u64>(b, 32)));
    return !v128.any_true(i16x8.gt_s(gaps, i16x8.splat(0)));
  }
}

/** Offers the ways of a vertex that lies at this distance. */
export function offerAccess(vertex: Vertex, distance: u64, parent: Node): void {
  for (let at = vertex.firstAccess; at < vertex.endAccess; at += ACCESS_BYTES) {
    const access = load<u64>(at);
    const to = Table.vertexAt(i32(access & INDEX_MASK));
    Reached.offer(to, distance + (access & LENGTH_MASK), parent, candidates);
  }
}

/** The list of the nodes offered. */
export function takeAccess(): Node {
  const nodes = load<Node>(candidates);
  store<Node>(candidates, NONE);
  return nodes;
}

/** Drops the nodes that are reached as soon by way of another. */
function withoutDetours(nodes: Node): Node {
  let kept = NONE;
  for (let nearest = NONE; nodes != NONE;) {
    let rest = NONE;
    let next = NONE;
    for (let node = nodes; node != NONE; node = nodes) {
      nodes = node.link;
      if (node == nearest) {
        node.link = kept;
        kept = node;
      } else if (nearest == NONE || nearest.value + Reached.between(nearest, node) > node.value) {
        node.link = rest;
        rest = node;
        if (next == NONE || node.value < next.value) next = node;
      }
    }
    nodes = rest;
    nearest = next;
  }
  return kept;
}

/** The vertices above this one must have theirs. Returns false if a way does not fit its bits. */
export function findAccess(vertex: Vertex): bool {
  vertex.firstAccess = nodesStart;
  if (vertex.row >= 0) {
    vertex.box = Box.EMPTY;
    store<u64>(allocate(ACCESS_BYTES), vertex.row);
  } else {
    vertex.box = Box.around(vertex.place);
    Nodes.begin(LONG, ACCESS_BYTES * (usize(INDEX_MASK) + 1));
    Reached.begin(false);
    for (let i = 0; i < vertex.degree; i++) {
      const edge = vertex.edge(i);
      offerAccess(edge.to, edge.length, changetype<Node>(i));
      vertex.box = Box.union(vertex.box, edge.to.box);
    }
    // Nodes will begin elsewhere next time, where these could be taken for parts of others.
    for (let node = load<Node>(candidates); node != NONE; node = node.link) {
      Reached.vertexOf(node).forward = NONE;
    }
    for (let node = withoutDetours(takeAccess()); node != NONE; node = node.link) {
      const edge = u64(changetype<usize>(node.parent));
      if ((node.value >> EDGE_SHIFT) | (edge >> (64 - EDGE_SHIFT))) return false;
      store<u64>(
        allocate(ACCESS_BYTES),
        (edge << EDGE_SHIFT) | node.value | Reached.vertexOf(node).row,
      );
    }
  }
  vertex.endAccess = nodesStart;
  return true;
}

/** The first edge of a vertex's way to one in the table. */
export function edgeToward(vertex: Vertex, goal: Vertex): Edge {
  let at = vertex.firstAccess;
  while (i32(load<u64>(at) & INDEX_MASK) != goal.row) at += ACCESS_BYTES;
  return vertex.edge(i32(load<u64>(at) >> EDGE_SHIFT));
}
