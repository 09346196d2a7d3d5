// A tuning as callers write it, and what it gives.

import type { AgentSpec, Experiment, Value } from "../core/types.js";
import type { RunOptions, RunResult } from "../runner/types.js";

export interface Tuning extends Pick<
  Experiment,
  "game" | "options" | "seed" | "onError" | "openings" | "maxMoves" | "moveTime"
> {
  /** Where the search starts. The parameters that it sets stay fixed, unless `parameters` names them. */
  agent: AgentSpec;
  /** In a game with several seats, who takes the others, in turn. By default the starting agent. */
  opponents?: readonly AgentSpec[];
  /**
   * Those to tune; by default all that are bounded. A name can bring its own values:
   * `"empty=0..40"`, `"depth=1..6/1"` (whole), `"rate=0.001..1/log"` or `"mode=safe|bold"`.
   */
  parameters?: readonly string[];
  /** The whole budget, for the search and the confirmation. */
  episodes?: number;
}

export type TuneOptions = Omit<RunOptions, "onRows">;

export interface TuningGeneration {
  /** Played so far, over all candidates. */
  episodes: number;
  /** Of the measure that is tuned, over this generation's candidates. Null if all were lost. */
  mean: number | null;
  /** How many of this generation's episodes were lost or had no value. */
  lost: number;
  /** The best values, as estimated after this generation. */
  parameters: Record<string, Value>;
}

export interface TuneResult {
  /** The values that the search ended on. */
  parameters: Record<string, Value>;
  /** The agent with those values, for `--agent` or `run()`. */
  agent: string;
  /** Whether it beat the starting agent in the confirmation. */
  improved: boolean;
  /** A run of the tuned agent and the starting one, on episodes that the search never saw. */
  confirmation: RunResult;
  generations: TuningGeneration[];
  /** Such as a value that ended on its bound. */
  warnings: string[];
}
