// An experiment as callers write it, and the rows that it gives.

export type Value = string | number | boolean;

/**
 * `"greedy"`, `"greedy:alpha=0.5,ties=random"` or `{ name: "greedy", alpha: 0.5 }`.
 * A value `a|b|c` or `from..to/step`, or a list, is a sweep: one agent for each value.
 */
export type AgentSpec = string | { name: string; [parameter: string]: Value | readonly Value[] };

export interface Experiment {
  game: string;
  /** The game's own settings, such as the size of the board. */
  options?: Record<string, Value | readonly string[]>;
  /** By default, the game's usual agents. */
  agents?: readonly AgentSpec[];
  /** For each agent. */
  episodes?: number;
  /** By default 1. */
  seed?: number;
}

/** A yes or no is 1 or 0 in a `Uint8Array`. A missing number is NaN in a `Float64Array`. */
export type Column = Float64Array | Uint32Array | Uint8Array | string[];

export type Columns = Record<string, Column>;

/** Consecutive episodes of one agent. */
export interface Rows {
  agent: string;
  firstEpisode: number;
  columns: Columns;
}

/** Counted in episodes, over all agents. */
export interface Progress {
  done: number;
  total: number;
}
