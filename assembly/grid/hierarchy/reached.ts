// The vertices that a search of the hierarchy has reached. A node's `state` is its vertex here, and
// its `value` the distance to it.

import { LONG, Node, Nodes, top } from "../nodes";
import { Vertex } from "./graph";
import { INDEX_MASK, Table } from "./table";

/** Where the nodes of the search under way begin. */
export let searchStart: usize = 0;
/** Bytes from a vertex's `forward` to its node in that search. */
let side: usize = 0;

export class Reached {
  @inline static begin(isBackward: bool): void {
    side = isBackward ? sizeof<Node>() : 0;
    searchStart = top;
  }

  @inline static vertexOf(node: Node): Vertex {
    return changetype<Vertex>(node.state);
  }

  /** Nothing is cleared between searches: a vertex's node counts only if it points back. */
  @inline static isOf(node: Node, vertex: Vertex, from: usize, to: usize): bool {
    return changetype<usize>(node) - from < to - from && Reached.vertexOf(node) == vertex;
  }

  /** Keeps the shorter way. The first time, it puts the vertex's node on the list at this address. */
  static offer(vertex: Vertex, distance: u64, parent: Node, list: usize): void {
    const slot = changetype<usize>(vertex) + offsetof<Vertex>("forward") + side;
    let node = load<Node>(slot);
    if (!Reached.isOf(node, vertex, searchStart, top)) {
      Nodes.count();
      node = Nodes.add(changetype<i32>(vertex), parent, LONG);
      store<Node>(slot, node);
      node.link = load<Node>(list);
      store<Node>(list, node);
    } else if (distance >= node.value) return;
    node.parent = parent;
    node.value = distance;
  }

  /** Both must be in the table. */
  @inline static between(a: Node, b: Node): u64 {
    return Table.entry(Reached.vertexOf(a).row, Reached.vertexOf(b).row) & ~INDEX_MASK;
  }
}
