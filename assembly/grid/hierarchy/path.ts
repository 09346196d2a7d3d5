// Writes a way through the hierarchy out as a chain of nodes, each a sweep and a ray from the last.

import { Movement, Y_SHIFT } from "../../../bindings/games/grid/kernel/shared";
import { movement } from "../moves";
import { LONG, Node, Nodes, NONE } from "../nodes";
import { Terrain } from "../terrain";
import { edgeToward } from "./access";
import { Edge, NO_VERTEX, Vertex } from "./graph";
import { Reached } from "./reached";
import { Table } from "./table";

export let last: Node = NONE;

export class Path {
  @inline static begin(): void {
    last = NONE;
  }

  static add(place: i32): void {
    Nodes.makeRoom();
    last = Nodes.add(place, last, LONG);
  }

  /** Adds the subgoals of an edge, but for its first. */
  static addEdge(from: Vertex, via: Vertex, to: Vertex): void {
    if (via == NO_VERTEX) return Path.add(to.place);
    Path.addEdge(from, via.edgeTo(from).via, via);
    Path.addEdge(via, via.edgeTo(to).via, to);
  }

  /** The two are in the table, or the higher is one edge above the lower or among its accesses. */
  static addWay(from: Vertex, to: Vertex): void {
    if (from == to) return;
    const climbs = from.row == to.row ? from.level < to.level : u32(from.row) > u32(to.row);
    const lower = climbs ? from : to;
    const higher = climbs ? to : from;
    let edge: Edge;
    if (lower.row >= 0) edge = Table.firstEdge(lower, higher);
    else edge = higher.row >= 0 ? edgeToward(lower, higher) : lower.edgeTo(higher);
    if (climbs) Path.addEdge(from, edge.via, edge.to);
    Path.addWay(climbs ? edge.to : from, climbs ? to : edge.to);
    if (!climbs) Path.addEdge(edge.to, edge.via, to);
  }

  /** A root has no parent, and its state is a place. */
  static addUpTo(node: Node): void {
    if (node.parent == NONE) return Path.add(node.state);
    Path.addUpTo(node.parent);
    if (node.parent.parent == NONE) Path.add(Reached.vertexOf(node).place);
    else Path.addWay(Reached.vertexOf(node.parent), Reached.vertexOf(node));
  }

  /** As far as the last subgoal. */
  static addDownFrom(node: Node): void {
    for (; node.parent.parent != NONE; node = node.parent) {
      Path.addWay(Reached.vertexOf(node), Reached.vertexOf(node.parent));
    }
  }

  /** The last way was found from the goal, by a sweep and then a ray. So it is walked by the ray first. */
  static addBend(goal: i32): void {
    const dx = Terrain.x(last.state) - Terrain.x(goal);
    const dy = Terrain.y(last.state) - Terrain.y(goal);
    const sweep = Terrain.sign(dx) + (Terrain.sign(dy) << Y_SHIFT);
    Path.add(goal + (movement == Movement.Four ? dy << Y_SHIFT : min(abs(dx), abs(dy)) * sweep));
  }
}
