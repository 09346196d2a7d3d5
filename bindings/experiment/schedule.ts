// The loop of a run: read or play each shard, store what is new, and pass the rows on in order.

import { sliceRows } from "../game/columns.js";
import type { LabelledAgent, Played, Range, Setup, Shard, TaskRunner } from "../game/game.js";
import { ShardSizer } from "./shard-size.js";
import { type PlannedShard, planShards } from "./shards.js";
import type { Columns } from "../game/types.js";

export interface Executor {
  /** How many shards it plays at once. That can change during a run. */
  readonly width: number;
  play(shard: Shard): Promise<Played>;
  /** Drops whatever is under way. */
  close(): Promise<void>;
}

/** One on this machine, which can run a game's own tasks too. */
export type LocalExecutor = Executor & TaskRunner;

export interface Store {
  /** Sorted by their start. */
  ranges(agent: LabelledAgent): Range[];
  /** Undefined if the shard turns out to be damaged. */
  read(agent: LabelledAgent, range: Range): Columns | undefined;
  write(agent: LabelledAgent, range: Range, columns: Columns): void;
}

export const NO_STORE: Store = { ranges: () => [], read: () => undefined, write: () => {} };

export interface AgentRows extends Range {
  agent: LabelledAgent;
  columns: Columns;
}

/** Shards under way for each one being played: slack for uneven shards, and the bound on memory. */
const LOOKAHEAD = 3;

export function secondsLeft(setup: Setup, store: Store): number {
  const seconds = setup.agents.map((agent) => {
    const stored = store.ranges(agent).reduce((sum, { start, end }) => sum + end - start, 0);
    return (
      Math.max(0, setup.episodes - stored) * setup.game.secondsPerEpisode(setup.options, agent)
    );
  });
  return seconds.reduce((sum, part) => sum + part);
}

async function obtain(
  { options, seed, inputs }: Setup,
  { agents, start, end, stored }: PlannedShard,
  executor: Executor,
  store: Store,
  sizer: ShardSizer,
): Promise<AgentRows[]> {
  const found = stored && store.read(agents[0], stored);
  let results = [found!];
  if (!found) {
    const range = stored ?? { start, end };
    const shard: Shard = { options, seed, inputs, agents, start, end: range.end };
    const { columns, seconds } = await executor.play(shard);
    sizer.record(agents, range.end - start, seconds);
    results = columns;
    agents.forEach((agent, i) => store.write(agent, range, results[i]));
  }
  // A stored shard can reach past the end of a shorter run.
  if (stored && stored.end > end) results = [sliceRows(results[0], 0, end - start)];
  return agents.map((agent, i) => ({ agent, start, end, columns: results[i] }));
}

/** Yields every row once, each agent's in the order of its episodes, and closes the executor. */
export async function* schedule(
  setup: Setup,
  executor: Executor,
  store: Store,
  signal?: AbortSignal,
): AsyncGenerator<AgentRows> {
  const underWay: Promise<AgentRows[]>[] = [];
  const sizer = new ShardSizer(setup);
  let failure: { reason: unknown } | undefined;
  let interrupt: (reason: unknown) => void = () => {};
  const fail = (reason: unknown): void => interrupt((failure ??= { reason }).reason);
  const abort = (): void => fail(signal?.reason);

  /** Waits for the oldest shard, but not past an abort or the failure of any other. */
  const oldest = (): Promise<AgentRows[]> =>
    new Promise((resolve, reject) => {
      interrupt = reject;
      if (failure) reject(failure.reason);
      else underWay.shift()!.then(resolve, reject);
    });

  signal?.addEventListener("abort", abort);
  try {
    signal?.throwIfAborted();
    for (const planned of planShards(setup, sizer, (agent) => store.ranges(agent))) {
      const rows = obtain(setup, planned, executor, store, sizer);
      rows.catch(fail);
      underWay.push(rows);
      while (underWay.length >= LOOKAHEAD * executor.width) yield* await oldest();
    }
    while (underWay.length > 0) yield* await oldest();
  } finally {
    signal?.removeEventListener("abort", abort);
    await executor.close();
  }
}
