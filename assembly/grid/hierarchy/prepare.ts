// Builds the hierarchy of a grid that has this instance to itself, and never changes.

import { Movement, Y_SHIFT } from "../../../bindings/games/grid/kernel/shared";
import { setMovement } from "../moves";
import { NONE } from "../nodes";
import { allocate, nodesStart, setBits, Terrain, toFlags } from "../terrain";
import { findAccess } from "./access";
import { contract, join, shortcuts, work } from "./contraction";
import { directLength, NO_VERTEX, Vertex } from "./graph";
import { allocateLevels } from "./query";
import { isSubgoal, Subgoals } from "./subgoals";
import { MOST_ROWS, Table } from "./table";

function addVertices(width: i32, height: i32): void {
  for (let y = 0; y < height; y++) {
    for (let place = y << Y_SHIFT; Terrain.x(place) < width; place++) {
      if (!isSubgoal(Terrain.cell(place))) continue;
      const vertex = changetype<Vertex>(allocate(offsetof<Vertex>()));
      vertex.place = place;
      Vertex.put(vertex);
      setBits(place, toFlags, true);
    }
  }
}

function addEdges(vertex: Vertex): void {
  for (let i = Subgoals.findNeighbours(vertex.place) - 1; i >= 0; i--) {
    const other = Vertex.at(Subgoals.at(i));
    if (other.place > vertex.place) {
      join(vertex, other, NO_VERTEX, directLength(vertex.place, other.place));
    }
  }
}

/** Few shortcuts for the edges that go keep the graph sparse, and a low level keeps the hierarchy flat. */
function priority(vertex: Vertex): i32 {
  const degree = vertex.degree;
  return vertex.level + degree + (8 * shortcuts(vertex, false)) / max(1, degree);
}

/** Returns false, and leaves the instance useless, if it would pass either limit. */
export function prepare(
  movement: Movement,
  width: i32,
  height: i32,
  mostWork: f64,
  mostBytes: usize,
): bool {
  setMovement(movement);
  Subgoals.allocate();
  const vertices = nodesStart;
  addVertices(width, height);
  const count = i32((nodesStart - vertices) / offsetof<Vertex>());
  const order = allocate(4 * count);
  for (let i = 0; i < count; i++) {
    const vertex = changetype<Vertex>(vertices + i * offsetof<Vertex>());
    store<Vertex>(order + 4 * i, vertex);
    addEdges(vertex);
    if (nodesStart > mostBytes) return false;
  }

  // Each pass contracts all that are within a rising limit, and moves them behind the rest.
  let levels = 0;
  for (let left = count, limit = 0; left > 0; limit += 1 + (limit >> 5)) {
    for (let i = left - 1; i >= 0; i--) {
      const vertex = load<Vertex>(order + 4 * i);
      // A priority is worked out again only when it may be due.
      if (vertex.priority > limit || (vertex.priority = priority(vertex)) > limit) continue;
      contract(vertex);
      if (work > mostWork || nodesStart > mostBytes) return false;
      vertex.row = -1;
      vertex.forward = vertex.backward = NONE;
      if (left > MOST_ROWS) levels = max(levels, vertex.level + 1);
      store<Vertex>(order + 4 * i, load<Vertex>(order + 4 * --left));
      store<Vertex>(order + 4 * left, vertex);
    }
  }
  Subgoals.fillSkips(width, height);
  Table.fill(order, count);
  allocateLevels(levels);
  for (let i = 0; i < count; i++) {
    if (!findAccess(Table.vertexAt(i)) || nodesStart > mostBytes) return false;
  }
  return true;
}
