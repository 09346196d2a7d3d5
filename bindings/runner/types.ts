// What `run()` takes and gives. These types are public.

import type { CompleteExperiment, Progress, Rows } from "../core/types.js";
import type { Summary } from "../stats/types.js";

export interface RunOptions {
  /** Threads to play on; by default one for each core, or one if the game is timed. It never changes the rows. */
  workers?: number;
  /** In Node, a Redis URL: `playout worker` processes play the run, in place of threads here. */
  queue?: string;
  /** The seconds that one call into a user's agent may take; by default 10. */
  timeout?: number;
  /** Stops the run, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** The content of the files that the experiment names, such as levels, by their paths. Node reads any others from disk. */
  files?: Record<string, string | Uint8Array>;
  onProgress?: (progress: Progress) => void;
  /** Gets every row, each agent's in the order of its episodes. The result keeps none. */
  onRows?: (rows: Rows) => void;
}

export interface RunResult extends Summary {
  /** With its defaults filled in and its sweeps expanded. Running it gives the same rows. */
  experiment: CompleteExperiment;
  /** Such as a level that was left out, and why. */
  warnings: string[];
}
