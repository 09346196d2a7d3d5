// The public API as Node gets it: the same, but it reads files from disk, and can use a queue.

import { prepare } from "../runner/prepare.js";
import { resultOf, runSetup } from "../runner/run.js";
import type { Experiment } from "../core/types.js";
import type { RunOptions, RunResult } from "../runner/types.js";
import type { TuneOptions, TuneResult, Tuning } from "../tune/types.js";
import { readInput } from "./inputs.js";
import { withQueue } from "./queue.js";

export { InputError } from "../core/errors.js";
export { defineGame } from "../rules/definition.js";

export async function run(experiment: Experiment, options: RunOptions = {}): Promise<RunResult> {
  const [setup, warnings] = await prepare(experiment, options, readInput);
  const warn = (warning: string): void => void warnings.push(warning);
  const findings = await withQueue(setup, options, warn, (executor) =>
    runSetup(setup, { ...options, executor, warn }),
  );
  return resultOf(setup, findings, warnings);
}

export async function tune(tuning: Tuning, options: TuneOptions = {}): Promise<TuneResult> {
  const { prepareTuning, runTuning } = await import("../tune/tune.js");
  const plan = await prepareTuning(tuning, options, readInput);
  const warnings: string[] = [];
  const warn = (warning: string): void => void warnings.push(warning);
  const { result } = await withQueue(plan.setup, options, warn, (executor) =>
    runTuning(plan, { ...options, executor }),
  );
  return { ...result, warnings: [...warnings, ...result.warnings] };
}
