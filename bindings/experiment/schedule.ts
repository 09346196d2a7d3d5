// The loop of a run: read or play each shard, store what is new, and pass the rows on in order.

import { runsUsersCode } from "../agents/kinds.js";
import { sliceRows } from "../core/columns.js";
import {
  conditionsOf,
  mayForfeit,
  type OnEpisode,
  type PackedShard,
  type ShardTarget,
} from "../core/game.js";
import type { LabelledAgent, Played, Range, Setup, Shard, TaskRunner } from "../core/game.js";
import { Recorder } from "./recording.js";
import { entriesOf, setupOfSide, sidesOf } from "./pairings.js";
import { ShardSizer } from "./shard-size.js";
import { type PlannedShard, planShards } from "./shards.js";
import type { Columns } from "../core/types.js";

export interface Executor {
  /** How many shards it plays at once. That can change during a run. */
  readonly width: number;
  /** If a shard costs it more than usual: how many times as long its shards should be. */
  readonly shardScale?: number;
  /** With `onEpisode`, a local executor gives the rows to it, episode by episode. */
  play(shard: Shard, onEpisode?: OnEpisode): Promise<Played>;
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
  write(
    agent: LabelledAgent,
    range: Range,
    columns: Columns,
    packed?: PackedShard,
  ): Promise<void> | void;
  /** Lets threads write shards: their script starts with `script`, and a shard names its targets. */
  readonly forThreads?: { script: string; targetOf(agent: LabelledAgent): ShardTarget };
}

export const NO_STORE: Store = { ranges: () => [], read: () => undefined, write: () => {} };

export interface AgentRows extends Range {
  agent: LabelledAgent;
  columns: Columns;
}

/** Shards under way for each one being played: slack for uneven shards, and the bound on memory. */
const LOOKAHEAD = 3;

export function secondsLeft(setup: Setup, store: Store): number {
  const seconds = entriesOf(setup).map((agent) => {
    const stored = store.ranges(agent).reduce((sum, { start, end }) => sum + end - start, 0);
    return (
      Math.max(0, setup.episodes - stored) * setup.game.secondsPerEpisode(setup.options, agent)
    );
  });
  return seconds.reduce((sum, part) => sum + part);
}

export function shardOf(setup: Setup, agents: LabelledAgent[], { start, end }: Range): Shard {
  const [first] = agents;
  if (first.pairing) {
    const [side] = sidesOf(first);
    return shardOf(setupOfSide(setup, side), [side.agent], { start, end });
  }
  const { options, seed, inputs, opponents, mutual } = setup;
  const others = { opponents, ...(mutual && { mutual }) };
  return { options, seed, inputs, agents, ...others, ...conditionsOf(setup), start, end };
}

export class Schedule {
  readonly #player: Pick<Executor, "play">;

  constructor(
    private readonly setup: Setup,
    private readonly executor: Executor,
    private readonly store: Store,
    private readonly signal?: AbortSignal,
    private readonly sizer = new ShardSizer(setup, executor.shardScale),
  ) {
    this.#player = store === NO_STORE ? executor : new Recorder(setup.game, executor);
  }

  /** Yields each of these rows once, each agent's in the order of its episodes. */
  async *rows(agents: LabelledAgent[], range: Range): AsyncGenerator<AgentRows> {
    const { executor, store, signal } = this;
    const underWay: Promise<AgentRows[]>[] = [];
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
      const stored = (agent: LabelledAgent): Range[] => store.ranges(agent);
      for (const planned of planShards(agents, range, this.sizer, stored, () => executor.width)) {
        const rows = this.#obtain(planned);
        rows.catch(fail);
        underWay.push(rows);
        while (underWay.length >= LOOKAHEAD * executor.width) yield* await oldest();
      }
      while (underWay.length > 0) yield* await oldest();
    } finally {
      signal?.removeEventListener("abort", abort);
    }
  }

  async #obtain({ agents, start, end, stored }: PlannedShard): Promise<AgentRows[]> {
    const range = stored ?? { start, end };
    const found = stored && this.store.read(agents[0], stored);
    const results = found ? [found] : await this.#play(agents, range);
    const isWhole = range.start === start && range.end === end;
    return agents.map((agent, i) => {
      const columns = isWhole
        ? results[i]
        : sliceRows(results[i], start - range.start, end - range.start);
      return { agent, start, end, columns };
    });
  }

  async #play(agents: LabelledAgent[], range: Range): Promise<Columns[]> {
    const shard = { ...shardOf(this.setup, agents, range), targets: this.#targetsOf(agents) };
    const { columns, seconds, isStored, packed } = await this.#player.play(shard);
    this.sizer.record(agents, range.end - range.start, seconds);
    if (isStored) return columns;
    await Promise.all(
      agents.map((agent, i) => this.store.write(agent, range, columns[i], packed?.[i])),
    );
    return columns;
  }

  /** The rows of users' code may yet be played again, or completed with forfeits. */
  #targetsOf(agents: LabelledAgent[]): ShardTarget[] | undefined {
    const { setup, store } = this;
    const all = [...setup.agents, ...(setup.opponents ?? [])];
    if (mayForfeit(setup) || all.some((agent) => runsUsersCode(setup.game, agent)))
      return undefined;
    return store.forThreads && agents.map(store.forThreads.targetOf);
  }
}
