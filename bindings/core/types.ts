// An experiment as callers write it, and the rows that it gives.

export type Value = string | number | boolean;

/** A parameter or an option that users' code declares. A bare value is short for `{ default }`. */
export interface Declaration {
  default: Value;
  min?: number;
  max?: number;
  /** Only whole numbers. */
  integer?: boolean;
  /** It is tuned on a log scale, which needs a `min` above 0. */
  log?: boolean;
  /** The only values that it can have. */
  choices?: readonly Value[];
  description?: string;
}

/**
 * `"greedy"`, `"greedy:alpha=0.5,ties=random"` or `{ name: "greedy", alpha: 0.5 }`.
 * A value `a|b|c` or `from..to/step`, or a list, is a sweep: one agent for each value.
 */
export type AgentSpec = string | { name: string; [parameter: string]: Value | readonly Value[] };

export interface Experiment {
  /** A built-in game's name, or the path of your own. */
  game: string;
  /** The game's own settings, such as the size of the board. */
  options?: Record<string, Value | readonly string[]>;
  /** By default, the game's usual agents. */
  agents?: readonly AgentSpec[];
  /** In a game with several seats, who takes the others. By default the agents meet each other. */
  opponents?: readonly AgentSpec[];
  /** For each agent. With `until`, the most. */
  episodes?: number;
  /** By default 1. */
  seed?: number;
  /** Plays until the best agent is known, and drops those that are shown worse. */
  until?: "known";
  /** With `until`, the episodes before the first check. */
  minEpisodes?: number;
  /** A gap too small to matter: in the measure's units, or as a share such as `"0.5%"`. */
  within?: number | string;
  /** Whether a fault of a user's agent stops the run, as by default, or loses that episode. */
  onError?: "stop" | "lose";
  /** In a game with rules, the number of random moves that begin each episode. */
  openings?: number;
  /** In a game with rules, a game that reaches this many moves is a draw. */
  maxMoves?: number;
  /** In a game with rules, the time for a move, such as `"50ms"`. A late move loses the game. */
  moveTime?: string;
}

/** With its defaults filled in. */
export type CompleteExperiment = Experiment &
  Required<Pick<Experiment, "options" | "agents" | "episodes" | "seed">>;

/** A yes or no is 1 or 0 in a `Uint8Array`. A missing number is NaN in a `Float64Array`. */
export type Column = Float64Array | Uint32Array | Uint8Array | string[];

export type Columns = Record<string, Column>;

/** Consecutive episodes of one agent. Where agents meet each other, the column `opponent` says whom. */
export interface Rows {
  agent: string;
  firstEpisode: number;
  columns: Columns;
}

/** Counted in episodes, over all agents or pairings. */
export interface Progress {
  done: number;
  total: number;
}
