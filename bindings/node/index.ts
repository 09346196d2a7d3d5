// The public API as Node gets it: the same, but it reads files from disk, and can use a queue.

import { runSetup, prepare, resultOf } from "../run.js";
import type { Experiment } from "../game/types.js";
import type { RunOptions, RunResult } from "../index.js";
import { readInput } from "./inputs.js";
import { withQueue } from "./queue.js";

export { InputError } from "../game/errors.js";

export async function run(experiment: Experiment, options: RunOptions = {}): Promise<RunResult> {
  const [setup, warnings] = await prepare(experiment, options, readInput);
  const findings = await withQueue(
    setup,
    options,
    (warning) => warnings.push(warning),
    (executor) => runSetup(setup, { ...options, executor }),
  );
  return resultOf(setup, findings, warnings);
}
