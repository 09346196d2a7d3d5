// What the commands that play share: the executor, the run folder, progress and Ctrl-C.

import { join } from "node:path";
import { type Executor, NO_STORE, type Store } from "../experiment/schedule.js";
import type { Setup } from "../core/game.js";
import { thisMachine } from "../node/machine.js";
import { warn } from "../node/output.js";
import { withQueue } from "../node/queue.js";
import { chooseExecutor } from "../runner/executor.js";
import { runSetup, type RunSetupOptions } from "../runner/run.js";
import type { Findings } from "../stats/findings.js";
import { checkRoomFor, readCollection, writeCollection } from "../store/collection.js";
import { checkFolderFor, writingTo } from "../store/open.js";
import type { ExperimentFlags } from "./experiment-source.js";
import { interruptible } from "./interrupt.js";

export interface PlayFlags extends ExperimentFlags {
  workers?: string;
  queue?: string;
  wait?: string;
  json?: boolean;
}

/** Whether they ask for more than the result of a folder as it is. */
export const changesFolder = (flags: PlayFlags): boolean =>
  Object.keys(flags).some((name) => name !== "json" && name !== "workers");

/** An experiment, and the folder that keeps it, if any. */
export interface Job {
  setup: Setup;
  folder?: string;
}

export type Play = (job: Job, options: RunSetupOptions) => Promise<Findings>;

const machineOf = ({ queue }: PlayFlags): string =>
  queue === undefined ? thisMachine() : "The workers of a queue";

/**
 * Opens an executor for jobs that have the files of `setup`, runs `work` with it, and closes it.
 * `resume` is the command that would go on after Ctrl-C.
 */
export function playing<Result>(
  setup: Setup,
  flags: PlayFlags,
  resume: string | undefined,
  work: (play: Play) => Promise<Result>,
): Promise<Result> {
  const advice = resume
    ? `The finished shards are kept; go on with: ${resume}`
    : "With --out FOLDER, a run can be resumed.";
  return withQueue(setup, flags, warn, (queue) =>
    interruptible(advice, async (signal) => {
      let executor: Executor | undefined = queue;
      const play: Play = ({ setup: own, folder }, options) => {
        const run = async (store: Store): Promise<Findings> => {
          executor ??= await chooseExecutor(own, store, flags);
          return runSetup(own, { ...options, executor, signal }, store);
        };
        return folder === undefined ? run(NO_STORE) : writingTo(folder, own, machineOf(flags), run);
      };
      try {
        return await work(play);
      } finally {
        await executor?.close();
      }
    }),
  );
}

/** Gives each experiment a folder at once, so that the whole can be resumed from `root` alone. */
export async function collect(
  root: string,
  names: string[],
  setups: Setup[],
  flags: PlayFlags,
): Promise<Job[]> {
  checkRoomFor(root, "sweep");
  const runs = [...new Set([...(readCollection(root)?.runs ?? []), ...names])];
  const jobs = setups.map((setup, i) => ({
    setup: { ...setup, studies: runs.length },
    folder: join(root, names[i]),
  }));
  for (const { setup, folder } of jobs) checkFolderFor(folder, setup);
  for (const { setup, folder } of jobs)
    await writingTo(folder, setup, machineOf(flags), async () => undefined);
  writeCollection(root, { kind: "sweep", runs });
  return jobs;
}
