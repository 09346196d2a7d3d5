// Contraction: a vertex
// leaves the graph, and shortcuts between its neighbours keep every distance. A shortcut is left
// out if a witness, another way between the two, is as short.

import { allocate } from "../terrain";
import { directLength, Edge, FAR, Vertex } from "./graph";

/** Edges looked at so far. */
export let work: f64 = 0;

/** Lists of edges take a power of two of bytes. Outgrown ones are kept here, by that power. */
const spareLists: usize = memory.data(4 * 32, 4);

function enlarge(vertex: Vertex): void {
  const old = changetype<usize>(vertex.first);
  const used = vertex.capacity;
  const capacity = max<i32>(2 * used, 4 * offsetof<Edge>());
  let list = load<usize>(spareLists + 4 * ctz(capacity));
  if (list) store<usize>(spareLists + 4 * ctz(capacity), load<usize>(list));
  else list = allocate(capacity);
  memory.copy(list, old, used);
  if (old) {
    store<usize>(old, load<usize>(spareLists + 4 * ctz(used)));
    store<usize>(spareLists + 4 * ctz(used), old);
  }
  vertex.first = changetype<Edge>(list);
  vertex.end = changetype<Edge>(list + used);
  vertex.capacity = capacity;
}

function setEdge(from: Vertex, to: Vertex, via: Vertex, length: u64): void {
  let edge = from.edgeTo(to);
  if (edge == from.end) {
    if (from.degree * offsetof<Edge>() == from.capacity) enlarge(from);
    edge = from.end;
    from.end = edge.next;
  }
  edge.to = to;
  edge.via = via;
  edge.length = length;
}

export function join(a: Vertex, b: Vertex, via: Vertex, length: u64): void {
  setEdge(a, b, via, length);
  setEdge(b, a, via, length);
}

/** The most vertices that one search for a witness expands. */
const MOST_EXPANDED: i32 = 64;
let left: i32 = 0;

/** Counts the searches for witnesses. A vertex's `row` says which of them its distance is from. */
let search: i32 = 0;

class Witness {
  /** Until there are queries, a distance takes the place of the vertex's two nodes. */
  @inline static distance(vertex: Vertex): u64 {
    const distance = load<u64>(changetype<usize>(vertex), offsetof<Vertex>("forward"));
    return select<u64>(distance, FAR, vertex.row == search);
  }

  @inline static setDistance(vertex: Vertex, distance: u64): void {
    store<u64>(changetype<usize>(vertex), distance, offsetof<Vertex>("forward"));
    vertex.row = search;
  }

  /** Begins a search, with the distances to a vertex's neighbours but for one. */
  static begin(from: Vertex, avoided: Vertex): void {
    search--;
    work += from.degree;
    for (let edge = from.first; edge != from.end; edge = edge.next) {
      if (edge.to != avoided) Witness.setDistance(edge.to, edge.length);
    }
  }

  /** Whether one more edge, at most, leads here within this length. */
  static isNear(vertex: Vertex, length: u64): bool {
    if (Witness.distance(vertex) <= length) return true;
    work += vertex.degree;
    for (let edge = vertex.first, end = vertex.end; edge != end; edge = edge.next) {
      if (Witness.distance(edge.to) + edge.length <= length) return true;
    }
    return false;
  }

  /** Depth first, through the vertices from which the goal could still be near enough. */
  static leadsTo(vertex: Vertex, here: u64, goal: Vertex, length: u64): bool {
    if (vertex == goal) return true;
    if (left-- <= 0) return false;
    work += 2 * vertex.degree;
    for (let edge = vertex.first, end = vertex.end; edge != end; edge = edge.next) {
      const to = edge.to;
      const there = here + edge.length;
      if (there + directLength(to.place, goal.place) > length) continue;
      if (there >= Witness.distance(to)) continue;
      Witness.setDistance(to, there);
      if (Witness.leadsTo(to, there, goal, length)) return true;
    }
    return false;
  }
}

/** Counts the pairs of a vertex's neighbours that have no short witness. If `adds`, it gives a shortcut to those with none at all. */
export function shortcuts(vertex: Vertex, adds: bool): i32 {
  let count = 0;
  for (let a = vertex.first, end = vertex.end; a != end; a = a.next) {
    Witness.begin(a.to, vertex);
    for (let b = a.next; b != end; b = b.next) {
      const length = a.length + b.length;
      if (Witness.isNear(b.to, length)) continue;
      count++;
      if (!adds) continue;
      search--;
      left = MOST_EXPANDED;
      if (!Witness.leadsTo(a.to, 0, b.to, length)) join(a.to, b.to, vertex, length);
      Witness.begin(a.to, vertex);
    }
  }
  return count;
}

export function contract(vertex: Vertex): void {
  for (let edge = vertex.first; edge != vertex.end; edge = edge.next) {
    const other = edge.to;
    other.end = other.edge(other.degree - 1);
    memory.copy(
      changetype<usize>(other.edgeTo(vertex)),
      changetype<usize>(other.end),
      offsetof<Edge>(),
    );
    other.level = max(other.level, vertex.level + 1);
  }
  shortcuts(vertex, true);
}
