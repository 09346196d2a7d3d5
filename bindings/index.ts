// The public API. Nothing here imports Node's own modules.

import { InputError } from "./core/errors.js";
import type { Experiment } from "./core/types.js";
import { prepare } from "./runner/prepare.js";
import { resultOf, runSetup } from "./runner/run.js";
import type { RunOptions, RunResult } from "./runner/types.js";
import type { TuneOptions, TuneResult, Tuning } from "./tune/types.js";

export { InputError };
export type { Experiment, Progress, Rows } from "./core/types.js";
export type { RunOptions, RunResult, TuneOptions, TuneResult, Tuning };
export type { AgentSummary, Comparison, Proportion, Statistics } from "./stats/types.js";
export { defineGame, type Turn } from "./rules/definition.js";

/** Plays an experiment and compares its agents. Bad input rejects with an `InputError`. */
export async function run(experiment: Experiment, options: RunOptions = {}): Promise<RunResult> {
  const [setup, warnings] = await prepare(experiment, options);
  if (options.queue !== undefined) throw new InputError("a queue can only be used from Node");
  const warn = (warning: string): void => void warnings.push(warning);
  return resultOf(setup, await runSetup(setup, { ...options, warn }), warnings);
}

/** Searches for an agent's best parameters, and confirms the gain on fresh seeds. */
export async function tune(tuning: Tuning, options: TuneOptions = {}): Promise<TuneResult> {
  const { prepareTuning, runTuning } = await import("./tune/tune.js");
  const plan = await prepareTuning(tuning, options);
  if (options.queue !== undefined) throw new InputError("a queue can only be used from Node");
  return (await runTuning(plan, options)).result;
}
