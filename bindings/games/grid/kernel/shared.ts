// What the kernel and its bindings must agree on. assembly/grid imports this file too, so it holds
// only what is both TypeScript and AssemblyScript.

/** A place is a cell as one number: x, and y shifted by this. */
export const Y_SHIFT = 14;

export const enum Algorithm {
  Jps,
  AStar,
  Dijkstra,
  Backtracking,
  /** The contraction hierarchy of a prepared grid. */
  Hierarchy,
}

export const enum Movement {
  Four,
  AvoidCorners,
  CutCorners,
  Squeeze,
}

/** Where the parts of a search's answer lie, in 32-bit words from its address. */
export const enum Answer {
  /** A double. */
  Length = 0,
  Expanded = 2,
  /** The cells on the path; 0 if there is none. */
  Cells,
  PlaceCount,
  Places,
}
