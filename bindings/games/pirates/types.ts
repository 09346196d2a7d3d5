export interface SolveOptions {
  /** By default "astar". */
  algorithm?: "astar" | "backtracking";
  /** By default the input's second line, or else 1. It changes only `seen`. */
  spyglass?: 1 | 2;
  /** For backtracking: cut off branches that cannot beat the best path found. */
  bound?: boolean;
}

export interface Solution {
  won: boolean;
  /** Null for a loss. */
  moves: number | null;
  /** From Jack to the Chest, both included. Empty for a loss. */
  path: Cell[];
  /** Over both scenarios. A cell counts each time that it is expanded. */
  expanded: number;
  /** The different cells that the spyglass showed. */
  seen: number;
  loss: "startsInZone" | "blocked" | null;
}

export type Cell = [row: number, column: number];

export interface Puzzle extends Record<
  "jack" | "davy" | "kraken" | "rock" | "chest" | "tortuga",
  Cell
> {
  /** The first line of `input.txt`, which is the map. */
  readonly text: string;
  /** The whole of `input.txt`: the map, then the spyglass. */
  readonly input: string;
  spyglass: 1 | 2;
  /** The agent's values of the `parameters` that its module exports. */
  parameters: Readonly<Record<string, string | number | boolean>>;
  /** Numbers from 0 up to 1, from the agent's own stream. */
  random: () => number;
}

/** A module's `solve`: the path from Jack to the Chest, both included, or null for a loss. */
export type Solver = (
  puzzle: Puzzle,
) => Cell[] | null | { path: Cell[] | null; expanded?: number; seen?: number };
