// Every node that a search makes, in the order of making. Nodes are never reused, so they are at
// once the open list's storage, the tree of paths, and the list of marks to wipe afterwards.

import { Y_SHIFT } from "../../bindings/games/grid/kernel/shared";
import { growTo, marks, nodesStart, PLACE, Terrain } from "./terrain";

export const ARRIVAL_SHIFT: i32 = 2 * Y_SHIFT;
export const NONE: Node = changetype<Node>(0);

@unmanaged
export class Node {
  /** The place, and above it the direction of arrival. */
  state: i32;
  parent: Node;
  /** While it waits, the next in its bucket. Once it is expanded, the one expanded before it. */
  link: Node;

  @inline get place(): i32 {
    return this.state & PLACE;
  }

  /** Only in a search whose nodes are LONG. */
  @inline get value(): u64 {
    return load<u64>(changetype<usize>(this), SHORT);
  }

  @inline set value(value: u64) {
    store<u64>(changetype<usize>(this), value, SHORT);
  }
}

export const SHORT: usize = 12;
export const LONG: usize = SHORT + 8;

/** More than the starts, or one expansion, can add. */
const ROOM: usize = 32768;

let nodeBytes: usize = SHORT;
let limit: usize = 0;
export let top: usize = 0;
export let expanded: u32 = 0;
export let lastExpanded: Node = NONE;

export class Nodes {
  /** The first `kept` bytes are left to the caller. */
  static begin(bytes: usize, kept: usize = 0): void {
    nodeBytes = bytes;
    top = nodesStart + kept;
    expanded = 0;
    lastExpanded = NONE;
    Nodes.makeRoom();
  }

  @inline static makeRoom(): void {
    if (top + ROOM > limit) Nodes.grow();
  }

  static grow(): void {
    limit = growTo(top + ROOM + (top - nodesStart) / 2);
  }

  @inline static add(state: i32, parent: Node, bytes: usize): Node {
    const node = changetype<Node>(top);
    top += bytes;
    node.state = state;
    node.parent = parent;
    return node;
  }

  @inline static count(): void {
    expanded++;
    Nodes.makeRoom();
  }

  @inline static record(node: Node): void {
    node.link = lastExpanded;
    lastExpanded = node;
  }

  @inline static mark(cell: i32): u64 {
    return load<u64>(marks + 8 * cell);
  }

  @inline static setMark(cell: i32, mark: u64): void {
    store<u64>(marks + 8 * cell, mark);
  }

  static wipeMarks(): void {
    for (let at = nodesStart, end = top, step = nodeBytes; at < end; at += step) {
      Nodes.setMark(Terrain.cell(changetype<Node>(at).state), 0);
    }
  }
}

/** More than the cells on any circle that fits a grid. */
const MOST_STARTS = 1024;
const starts: usize = memory.data(4 * MOST_STARTS, 4);
export let startCount: i32 = 0;

/** The next search begins from this free cell too. */
export function addStart(place: i32): void {
  store<i32>(starts + 4 * startCount++, place);
}

export function startAt(index: i32): i32 {
  return load<i32>(starts + 4 * index);
}

export function clearStarts(): void {
  startCount = 0;
}
