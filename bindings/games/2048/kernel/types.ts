// What the engine takes and gives. Nothing here needs the kernel's typings, which are not published.

export interface Size {
  rows: number;
  columns: number;
}

export interface NetworkShape {
  /** At most 8, all of 4 cells or all of 6, numbered row by row. */
  tuples: readonly (readonly number[])[];
  /** The value of a board before any training. */
  optimism: number;
}

/** Training games. Batches that run at once have different numbers for `thread`. */
export interface Batch {
  thread: number;
  seed: number;
  start: number;
  end: number;
  rate: number;
}

/** Summed over the games. */
export interface BatchResult {
  score: number;
  moves: number;
}

/** Which line of the board this is: a row counted from the top, or a column from the left. */
export interface LinePlace {
  readonly axis: "row" | "column";
  readonly index: number;
}

export interface CellsEvaluator {
  /** `cells` is reused, and has log2 of each tile. */
  cells(cells: Uint8Array, size: Size): number;
  /** The same with no heartbeats, since the lanes give one for each batch of calls. */
  cellsInLanes?(cells: Uint8Array, size: Size): number;
}

/** Gives a board its value. A function that returns NaN is asked again at the next search. */
export type Evaluator =
  /** Summed over the rows and columns. Until it is `placed`, equal lines share one answer. */
  | { line(tiles: number[], place: LinePlace): number; placed?: boolean }
  | CellsEvaluator
  /** A function of another WASM instance, which the kernel calls directly. */
  | {
      compiled(first: bigint, second: bigint): number;
      refuse(value: number, on: number[][]): never;
    }
  /** Likewise, but its value is the score still to come, so the score on the way counts too. */
  | { network(first: bigint, second: bigint): number };

export interface SearchLimits {
  /** In the agent's own moves. With "auto", as deep as about `positions` for each move allow. */
  depth: number | "auto";
  positions: number;
  cutoff: number;
}

/** The four move numbers, the preferred one first, or "random". */
export type Ties = readonly number[] | "random";

export interface SearchPolicy {
  ties: Ties;
  evaluator: Evaluator;
  search: SearchLimits;
  downgrade?: number;
  /** For users' code: told of each episode that `play` starts, and that the engine is at work. */
  begin?(seed: number, episode: number): void;
  heartbeat?(): void;
}

/** An agent as the kernel takes it. */
export type Policy =
  { ties: Ties; greedy: boolean; alpha: number } | { ties: Ties; playouts: number } | SearchPolicy;

export type Games = { score: Float64Array; moves: Uint32Array; highestTile: Uint32Array };
