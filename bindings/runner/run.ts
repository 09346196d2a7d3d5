// A run from start to end: play its episodes, tally the rows, and stop when the tally says so.

import { type Executor, NO_STORE, Schedule, type Store } from "../experiment/schedule.js";
import { experimentOf } from "../experiment/setup.js";
import { parseWithin } from "../experiment/within.js";
import type { LabelledAgent, Setup } from "../core/game.js";
import type { Findings } from "../stats/findings.js";
import { Tally } from "../stats/tally.js";
import { chooseExecutor } from "./executor.js";
import { OpponentForfeits } from "./opponent-forfeits.js";
import { RepeatCheck } from "./repeatability.js";
import type { RunOptions, RunResult } from "./types.js";

export interface RunSetupOptions extends Omit<RunOptions, "files" | "queue"> {
  /** In place of this machine's threads. It is left open. */
  executor?: Executor;
  /** From `tallyFor`, to look at while the run plays or after it is stopped. */
  tally?: Tally;
  /** Has a sample of users' code played twice, and gets what that finds. */
  warn?: (message: string) => void;
  /** To read an unfinished run: it ends where an agent's episodes do. */
  available?: (agent: LabelledAgent) => number;
}

export function tallyFor(setup: Setup): Tally {
  const { game, agents, episodes, until, minEpisodes, within, require, studies } = setup;
  const margin = within === undefined ? undefined : parseWithin(within);
  const levels = game.levels?.(setup);
  return new Tally(
    agents.map(({ label }) => label),
    game.measures(agents),
    game.rates,
    {
      failures: game.failures,
      studies,
      levels: levels && episodes > levels.count ? levels : undefined,
      ...(until && { until: { within: margin, minEpisodes }, require }),
    },
  );
}

async function play(
  setup: Setup,
  options: RunSetupOptions,
  store: Store,
  executor: Executor,
): Promise<Findings> {
  const { signal, onProgress, onRows, tally = tallyFor(setup), warn, available } = options;
  const schedule = new Schedule(setup, executor, store, signal);
  const repeatCheck = new RepeatCheck(setup);
  const forfeits = new OpponentForfeits();
  const played = new Map<LabelledAgent, number>();
  let { agents } = setup;
  let done = 0;

  // Decisions fall at fixed episode counts, so they are the same however the shards are played.
  for (let start = 0; agents.length > 0;) {
    const look = setup.until ? Math.min(tally.nextLook(), setup.episodes) : setup.episodes;
    const end = Math.min(look, ...(available ? agents.map(available) : []));
    const total = done + (end - start) * agents.length;
    for await (const rows of schedule.rows(agents, { start, end })) {
      tally.add(rows.agent.label, rows.columns);
      repeatCheck.add(rows);
      forfeits.add(rows);
      played.set(rows.agent, rows.end);
      done += rows.end - rows.start;
      onRows?.({ agent: rows.agent.label, firstEpisode: rows.start, columns: rows.columns });
      onProgress?.({ done, total });
    }
    if (!setup.until || end < look) break;
    const { playing, stopped } = tally.look(end === setup.episodes);
    agents = stopped ? [] : agents.filter(({ label }) => playing.includes(label));
    start = end;
  }

  if (warn) {
    const warnings = repeatCheck.warnings(executor, (agent) => played.get(agent)!);
    for (const warning of await untilAborted(warnings, signal)) warn(warning);
  }
  const findings = tally.findings();
  findings.summary.verdict += forfeits.sentence();
  return findings;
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
