// Every node that a search makes, in the order of making. Nodes are never reused, so the trail is
// at once the open list's storage, the tree of paths, and the list of marks to wipe afterwards.

import { growTo, marks, PLACE, Terrain, trailStart, Y_SHIFT } from "./terrain";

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

/** More than one expansion can add. */
const ROOM: usize = 4096;

let nodeBytes: usize = SHORT;
let limit: usize = 0;
export let top: usize = 0;
export let expanded: u32 = 0;
export let lastExpanded: Node = NONE;

export class Trail {
  static begin(bytes: usize): void {
    nodeBytes = bytes;
    top = trailStart;
    expanded = 0;
    lastExpanded = NONE;
    Trail.makeRoom();
  }

  @inline static makeRoom(): void {
    if (top + ROOM > limit) limit = growTo(top + ROOM + (top - trailStart) / 2);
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
    Trail.makeRoom();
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
    for (let at = trailStart, end = top, step = nodeBytes; at < end; at += step) {
      Trail.setMark(Terrain.cell(changetype<Node>(at).state), 0);
    }
  }
}
