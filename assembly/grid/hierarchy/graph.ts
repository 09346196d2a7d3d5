// The graph of a prepared grid. Its vertices are the subgoals: the cells at which a wall can force a
// shortest path to turn. Between two that no other lies between, any direct way is free.

import { Movement } from "../../../bindings/games/grid/kernel/shared";
import { movement } from "../moves";
import { Node } from "../nodes";
import { costs, Terrain } from "../terrain";

/** The low bits of a length are zero, so that the table can keep an edge's index in them. */
export const INDEX_BITS: u64 = 11;
// Their ratio is so near √2 that lengths on the largest grid compare as the true ones do.
const STRAIGHT: u64 = u64(38613965) << INDEX_BITS;
const DIAGONAL: u64 = u64(54608393) << INDEX_BITS;
/** Above any length, with room to add two more. */
export const FAR: u64 = 1 << 62;

@unmanaged
export class Edge {
  to: Vertex;
  /** The vertex that this shortcut leads past; NO_VERTEX for a direct way. */
  via: Vertex;
  length: u64;

  @inline get next(): Edge {
    return changetype<Edge>(changetype<usize>(this) + offsetof<Edge>());
  }
}

@unmanaged
export class Vertex {
  /** Once the vertex is contracted, its edges are those that lead up the hierarchy. */
  first: Edge;
  end: Edge;
  place: i32;
  /** Higher than that of every vertex with an edge up to this one. */
  level: i32;
  /** Its row of the table, counted from the top of the hierarchy; −1 if it has none. */
  row: i32;
  /** The bytes that its edges may take. */
  capacity: i32;
  /** Its nodes in the two halves of a query. They may be left from an earlier one. */
  forward: Node;
  backward: Node;
  /** Its ways into the table: see access.ts. */
  firstAccess: usize;
  endAccess: usize;
  /** A Box around all that lies above it and below the table. */
  box: u64;
  /** The lower, the sooner it is contracted. */
  priority: i32;

  /** A prepared grid has no costs, and keeps its vertices in their place. */
  @inline static at(place: i32): Vertex {
    return load<Vertex>(costs + 4 * Terrain.cell(place));
  }

  @inline static put(vertex: Vertex): void {
    store<Vertex>(costs + 4 * Terrain.cell(vertex.place), vertex);
  }

  @inline get degree(): i32 {
    return i32((changetype<usize>(this.end) - changetype<usize>(this.first)) / offsetof<Edge>());
  }

  @inline edge(index: i32): Edge {
    return changetype<Edge>(changetype<usize>(this.first) + index * offsetof<Edge>());
  }

  /** Its `end`, if it has no such edge. */
  edgeTo(other: Vertex): Edge {
    let edge = this.first;
    while (edge != this.end && edge.to != other) edge = edge.next;
    return edge;
  }
}

export const NO_VERTEX: Vertex = changetype<Vertex>(0);

export function directLength(from: i32, to: i32): u64 {
  const across = abs(Terrain.x(from) - Terrain.x(to));
  const down = abs(Terrain.y(from) - Terrain.y(to));
  const saving = movement == Movement.Four ? 0 : 2 * STRAIGHT - DIAGONAL;
  return u64(across + down) * STRAIGHT - u64(min(across, down)) * saving;
}
