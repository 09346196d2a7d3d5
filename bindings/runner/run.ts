// A run from start to end: play its episodes, judge the rows, and stop when the judge says so.

import { isProgram } from "../agents/kinds.js";
import { sliceRows } from "../core/columns.js";
import type { LabelledAgent, Setup } from "../core/game.js";
import { entriesOf, isLeague, shownRows, sidesOf } from "../experiment/pairings.js";
import { type Executor, NO_STORE, Schedule, type Store } from "../experiment/schedule.js";
import { experimentOf } from "../experiment/setup.js";
import type { Findings } from "../stats/findings.js";
import type { Judge } from "../stats/tally.js";
import { judgeFor } from "../tournament/judge.js";
import { chooseExecutor } from "./executor.js";
import { RepeatCheck } from "./repeatability.js";
import type { RunOptions, RunResult } from "./types.js";

export interface RunSetupOptions extends Omit<RunOptions, "files" | "queue"> {
  /** In place of this machine's threads. It is left open. */
  executor?: Executor;
  /** From `judgeFor`, to look at while the run plays or after it is stopped. */
  judge?: Judge;
  /** Like `onProgress`, without the episodes by which a quick agent is ahead. It tells the time left. */
  onPace?: RunOptions["onProgress"];
  /** Has a sample of users' code played twice, and gets what that finds. */
  warn?: (message: string) => void;
  /** To read an unfinished run: it ends where an agent's episodes do. */
  available?: (agent: LabelledAgent) => number;
}

/** Each pairing of programs has its own processes, so only this many are played at a time. */
const PAIRINGS_OF_PROGRAMS = 6;

function inBatches(setup: Setup, entries: LabelledAgent[]): LabelledAgent[][] {
  if (!isLeague(setup) || !Object.values(setup.inputs).some(isProgram)) return [entries];
  const size = PAIRINGS_OF_PROGRAMS;
  return Array.from({ length: Math.ceil(entries.length / size) }, (_, i) =>
    entries.slice(i * size, (i + 1) * size),
  );
}

async function play(
  setup: Setup,
  options: RunSetupOptions,
  store: Store,
  executor: Executor,
): Promise<Findings> {
  const { signal, onProgress, onPace, onRows, judge = judgeFor(setup), warn, available } = options;
  const schedule = new Schedule(setup, executor, store, signal);
  const repeatCheck = new RepeatCheck(setup);
  const played = new Map<LabelledAgent, number>();
  let entries = entriesOf(setup);
  let done = 0;

  // Decisions fall at fixed episode counts, so they are the same however the shards are played.
  for (let start = 0; entries.length > 0;) {
    const look = setup.until ? Math.min(judge.nextLook(), setup.episodes) : setup.episodes;
    const end = Math.min(look, ...(available ? entries.map(available) : []));
    const total = done + (end - start) * entries.length;
    for (const batch of inBatches(setup, entries)) {
      const before = done;
      for await (const rows of schedule.rows(batch, { start, end })) {
        judge.add(rows.agent.label, rows.columns);
        repeatCheck.add(rows);
        played.set(rows.agent, rows.end);
        // A copy, since the judge may hold these rows until the other agents' arrive.
        for (const side of onRows ? sidesOf(rows.agent) : [])
          onRows!(shownRows(side, rows.start, sliceRows(rows.columns, 0, Infinity)));
        done += rows.end - rows.start;
        onProgress?.({ done, total });
        const slowest = Math.min(...batch.map((entry) => played.get(entry) ?? 0));
        onPace?.({ done: before + (slowest - start) * batch.length, total });
      }
    }
    if (!setup.until || end < look) break;
    const { playing, stopped } = judge.look(end === setup.episodes);
    entries = stopped ? [] : entries.filter(({ label }) => playing.includes(label));
    start = end;
  }

  if (warn) {
    const warnings = repeatCheck.warnings(executor, (agent) => played.get(agent)!);
    for (const warning of await untilAborted(warnings, signal)) warn(warning);
  }
  return judge.findings();
}

function untilAborted<Result>(work: Promise<Result>, signal?: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal!.reason);
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

export async function runSetup(
  setup: Setup,
  options: RunSetupOptions,
  store: Store = NO_STORE,
): Promise<Findings> {
  if (options.executor) return play(setup, options, store, options.executor);
  const executor = await chooseExecutor(setup, store, options);
  try {
    return await play(setup, options, store, executor);
  } finally {
    await executor.close();
  }
}

export function resultOf(setup: Setup, { summary }: Findings, warnings: string[]): RunResult {
  return { experiment: experimentOf(setup), ...summary, warnings };
}
