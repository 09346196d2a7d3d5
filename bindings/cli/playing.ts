// What the commands that play share: the executor, the run folder, progress and Ctrl-C.

import { join } from "node:path";
import { type Executor, NO_STORE, type Store } from "../experiment/schedule.js";
import { InputError } from "../core/errors.js";
import type { Setup } from "../core/game.js";
import { thisMachine } from "../node/machine.js";
import { warn } from "../node/output.js";
import { withQueue } from "../node/queue.js";
import { chooseExecutor } from "../runner/executor.js";
import { runSetup, type RunSetupOptions } from "../runner/run.js";
import type { Findings } from "../stats/findings.js";
import {
  checkRoomFor,
  type Collection,
  readCollection,
  writeCollection,
} from "../store/collection.js";
import { readManifest } from "../store/manifest.js";
import { checkFolderFor, writingTo } from "../store/open.js";
import type { ExperimentFlags } from "./experiment-source.js";
import { interruptible } from "./interrupt.js";

export interface PlayFlags extends ExperimentFlags {
  workers?: string;
  queue?: string;
  wait?: string;
  out?: string;
  json?: boolean;
}

/** An experiment, and the folder that keeps it, if any. */
export interface Job {
  setup: Setup;
  folder?: string;
}

export type Play = (job: Job, options: RunSetupOptions) => Promise<Findings>;

const machineOf = ({ queue }: PlayFlags): string =>
  queue === undefined ? thisMachine() : "The workers of a queue";

/**
 * Lends `work` a way to play jobs that have the files of `setup`. `resume` is the command that
 * would go on after Ctrl-C.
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

/** A run would take another agent beside its own, but a pairing has just one. */
function checkSameEntrants(root: string, held: string[], jobs: Required<Job>[]): void {
  const hasOther = ({ setup, folder }: Required<Job>): boolean => {
    const manifest = readManifest(folder);
    return manifest !== undefined && manifest.agents[0].label !== setup.agents[0].label;
  };
  if (held.length > jobs.length || jobs.some(hasOther)) {
    throw new InputError(
      `${root} holds a tournament of other agents: add new ones after those, or use another folder`,
    );
  }
}

/** Gives each experiment a folder at once, so that the whole can be resumed from `root` alone. */
export async function collect(
  root: string,
  collection: Collection,
  setups: Setup[],
  flags: PlayFlags,
): Promise<Job[]> {
  const jobs = setups.map((setup, i) => ({ setup, folder: join(root, collection.runs[i]) }));
  checkRoomFor(root, collection.kind);
  for (const { setup, folder } of jobs) checkFolderFor(folder, setup);
  const held = readCollection(root)?.runs ?? [];
  if (collection.kind === "tournament") checkSameEntrants(root, held, jobs);
  for (const { setup, folder } of jobs)
    await writingTo(folder, setup, machineOf(flags), async () => undefined);
  writeCollection(root, { ...collection, runs: [...new Set([...held, ...collection.runs])] });
  return jobs;
}
