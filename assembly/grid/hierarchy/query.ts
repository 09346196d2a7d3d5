// A query on a prepared grid. Each end leads to its jump points, and those into the table, which
// joins the two. Only if the ends are close can a shorter path stay below the table: then a search
// climbs the hierarchy from each, and the two meet at a vertex.

import { LONG, Node, Nodes, NONE, startAt, startCount, top } from "../nodes";
import { isInSight } from "../searches/jps";
import { allocate, nodesStart } from "../terrain";
import { Box, offerAccess, takeAccess } from "./access";
import { directLength, FAR, NO_VERTEX, Vertex } from "./graph";
import { last, Path } from "./path";
import { Reached, searchStart } from "./reached";
import { Subgoals } from "./subgoals";

/** A list of nodes for each level. Edges lead only to higher levels, so no heap is needed. */
let waiting: usize = 0;
let levels: i32 = 0;

/** Around all that is below the table, and above the jump points last passed to `enterTable`. */
let box: u64 = 0;

let shortest: u64 = 0;
let forwardEnd: Node = NONE;
let backwardEnd: Node = NONE;

export function allocateLevels(count: i32): void {
  waiting = allocate(4 * (levels = count));
}

function meet(forward: Node, backward: Node, length: u64): void {
  if (length >= shortest) return;
  shortest = length;
  forwardEnd = forward;
  backwardEnd = backward;
}

/** Adds a root node for an end of the path, and a child of it for each of its jump points. */
function connect(place: i32): void {
  const root = Nodes.add(place, NONE, LONG);
  root.value = 0;
  for (let i = Subgoals.findJumps(place) - 1; i >= 0; i--) {
    const vertex = Vertex.at(Subgoals.at(i));
    // A ray also stops where only squeezing could go on.
    if (vertex == NO_VERTEX) continue;
    Nodes.count();
    const node = Nodes.add(changetype<i32>(vertex), root, LONG);
    node.value = directLength(place, Subgoals.at(i));
  }
}

/** From the nodes of `connect` between two addresses. */
function enterTable(from: usize, to: usize): Node {
  Reached.begin(false);
  box = Box.EMPTY;
  for (let at = from; at < to; at += LONG) {
    const node = changetype<Node>(at);
    if (node.parent == NONE) continue;
    offerAccess(Reached.vertexOf(node), node.value, node);
    box = Box.union(box, Reached.vertexOf(node).box);
  }
  return takeAccess();
}

/** Of the last list compared, the node that lies most nearly behind its end of the path. */
let behind: Node = NONE;

/** Tries a node of one end with each of the other's, and returns the best of those. */
function compare(node: Node, others: Node, isForward: bool): Node {
  let best = others;
  let least = u64.MAX_VALUE;
  let most = i64.MIN_VALUE;
  for (let other = others; other != NONE; other = other.link) {
    const between = Reached.between(node, other);
    if (between + other.value < least) {
      least = between + other.value;
      best = other;
    }
    if (i64(between - other.value) > most) {
      most = between - other.value;
      behind = other;
    }
  }
  meet(isForward ? node : best, isForward ? best : node, node.value + least);
  return best;
}

/** Keeps the nodes that may beat the shortest path. A vertex behind the other end bounds the way there. */
function promising(nodes: Node, landmark: Node): Node {
  let kept = NONE;
  for (let node = nodes; node != NONE; node = nodes) {
    nodes = node.link;
    if (node.value + Reached.between(landmark, node) >= shortest + landmark.value) continue;
    node.link = kept;
    kept = node;
  }
  return kept;
}

/** A few rows of the table give a path that is nearly the shortest, which rules out most pairs. */
function meetInTable(forward: Node, backward: Node): void {
  const first = compare(compare(forward, backward, true), forward, false);
  const behindStart = behind;
  compare(first, backward, true);
  forward = promising(forward, behind);
  // What is behind one start says nothing of the others.
  if (startCount == 1) backward = promising(backward, behindStart);
  for (let node = forward; node != NONE && backward != NONE; node = node.link) {
    compare(node, backward, true);
  }
}

function offerBelowTable(vertex: Vertex, distance: u64, parent: Node, within: u64): void {
  if (!Box.overlap(vertex.box, within)) return;
  Reached.offer(vertex, distance, parent, waiting + 4 * vertex.level);
}

/** Toward the other end's box. It meets the nodes of an earlier climb, which begin at `met`. */
function climb(from: usize, to: usize, other: i32, within: u64, met: usize): void {
  Reached.begin(met < top);
  for (let at = from; at < to; at += LONG) {
    const node = changetype<Node>(at);
    if (node.parent == NONE) continue;
    offerBelowTable(Reached.vertexOf(node), node.value, node.parent, within);
  }
  for (let level = 0; level < levels; level++) {
    for (let node = load<Node>(waiting + 4 * level); node != NONE; node = node.link) {
      const vertex = Reached.vertexOf(node);
      const here = node.value;
      if (startCount == 1 && here + directLength(vertex.place, other) >= shortest) continue;
      if (Reached.isOf(vertex.forward, vertex, met, searchStart)) {
        meet(vertex.forward, node, vertex.forward.value + here);
      }
      for (let edge = vertex.first, end = vertex.end; edge != end; edge = edge.next) {
        offerBelowTable(edge.to, here + edge.length, node, within);
      }
    }
    store<Node>(waiting + 4 * level, NONE);
  }
}

/** Tries the paths that pass jump points of both ends. Those of the starts are the nodes so far. */
function meetAbove(goal: i32): void {
  const middle = top;
  connect(goal);
  const end = top;

  const forward = enterTable(nodesStart, middle);
  const forwardBox = box;
  const backward = enterTable(middle, end);
  if (forward != NONE && backward != NONE) meetInTable(forward, backward);
  if (Box.overlap(forwardBox, box)) {
    const climbed = top;
    climb(nodesStart, middle, goal, box, climbed);
    if (top > climbed) climb(middle, end, startAt(0), forwardBox, climbed);
  }
}

export function searchHierarchy(nearestStart: i32, goal: i32): Node {
  Nodes.begin(LONG);
  shortest = FAR;
  for (let i = 0; i < startCount; i++) connect(startAt(i));

  // A path may pass none of the goal's jump points. Then the goal has in sight a jump point of
  // a start, or is itself in sight of a start, though not of the nearest: that was tried first.
  for (let at = nodesStart; at < top; at += LONG) {
    const node = changetype<Node>(at);
    const isRoot = node.parent == NONE;
    const place = isRoot ? node.state : Reached.vertexOf(node).place;
    const length = node.value + directLength(place, goal);
    if (length >= shortest || (isRoot && startCount == 1)) continue;
    if (isInSight(isRoot ? place : goal, isRoot ? goal : place)) meet(node, NONE, length);
  }

  if (shortest > directLength(nearestStart, goal)) meetAbove(goal);

  if (shortest == FAR) return NONE;
  Path.begin();
  Path.addUpTo(forwardEnd);
  if (backwardEnd != NONE) {
    Path.addWay(Reached.vertexOf(forwardEnd), Reached.vertexOf(backwardEnd));
    Path.addDownFrom(backwardEnd);
  }
  if (forwardEnd.parent != NONE) Path.addBend(goal);
  Path.add(goal);
  return last;
}
