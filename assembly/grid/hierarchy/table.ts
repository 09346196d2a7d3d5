// The distances between all the vertices at the top of the hierarchy, where most of a query's work
// would otherwise be. A small map fits in whole.

import { allocate } from "../terrain";
import { Edge, FAR, INDEX_BITS, Vertex } from "./graph";

/** At most 2 ** INDEX_BITS, since no vertex up here has more edges than there are rows. */
export const MOST_ROWS: i32 = 1024;
export const INDEX_MASK: u64 = (1 << INDEX_BITS) - 1;

let table: usize = 0;
let vertices: usize = 0;
let rows: i32 = 0;

export class Table {
  /** The distance and, in its low bits, the edge by which the lower of the two sets out. */
  @inline static entry(a: i32, b: i32): u64 {
    return load<u64>(table + 8 * (a * rows + b));
  }

  @inline static vertexAt(row: i32): Vertex {
    return load<Vertex>(vertices + 4 * row);
  }

  @inline static firstEdge(lower: Vertex, higher: Vertex): Edge {
    return lower.edge(i32(Table.entry(higher.row, lower.row) & INDEX_MASK));
  }

  /**
   * `order` lists the vertices from the top down. A way to a higher vertex begins with an edge up,
   * to a vertex whose row is already known.
   */
  static fill(order: usize, count: i32): void {
    vertices = order;
    rows = min(count, MOST_ROWS);
    table = allocate(8 * rows * rows);
    for (let row = 0; row < rows; row++) {
      const vertex = Table.vertexAt(row);
      vertex.row = row;
      for (let column = 0; column < row; column++) {
        let best = FAR;
        for (let i = 0; i < vertex.degree; i++) {
          const edge = vertex.edge(i);
          best = min(best, (Table.entry(edge.to.row, column) & ~INDEX_MASK) + edge.length + i);
        }
        store<u64>(table + 8 * (row * rows + column), best);
        store<u64>(table + 8 * (column * rows + row), best);
      }
    }
  }
}
