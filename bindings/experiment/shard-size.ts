import type { LabelledAgent, Setup } from "../core/game.js";
import { runsUsersCode } from "../agents/kinds.js";

/** Long enough that overheads vanish, short enough that stopping is prompt and loses little. */
const SHARD_SECONDS = 0.1;
const MAX_SHARD_EPISODES = 50_000;
const MAX_GROWTH = 8;

/** Sizes shards: by the game's estimate for its own agents, and by the clock for users' code. */
export class ShardSizer {
  readonly #measured = new Map<LabelledAgent, number>();

  constructor(
    private readonly setup: Setup,
    /** Shards are this many times the usual length. */
    private readonly scale = 1,
  ) {}

  /** Agents whose times are compared take turns within each shard. */
  get sharesShards(): boolean {
    return this.setup.game.clock !== undefined;
  }

  shardLength(agents: LabelledAgent[], threads: number): number {
    const seconds = agents.reduce((sum, agent) => sum + this.#secondsPerEpisode(agent), 0);
    const episodes = Math.ceil((this.scale * SHARD_SECONDS) / seconds);
    const { game, options } = this.setup;
    const least = agents.map((agent) => game.minShardEpisodes?.(options, agent) ?? 1);
    // A small run should still use every thread.
    const floor = Math.min(Math.max(...least), Math.ceil(this.setup.episodes / threads));
    return Math.max(
      floor,
      Math.min(Number(episodes.toPrecision(1)), this.scale * MAX_SHARD_EPISODES),
    );
  }

  record(agents: LabelledAgent[], episodes: number, seconds: number): void {
    const perEpisode = Math.max(seconds, (this.scale * SHARD_SECONDS) / MAX_GROWTH) / episodes;
    for (const agent of agents) this.#measured.set(agent, perEpisode / agents.length);
  }

  #secondsPerEpisode(agent: LabelledAgent): number {
    const { game, options } = this.setup;
    if (!runsUsersCode(game, agent)) return game.secondsPerEpisode(options, agent);
    return this.#measured.get(agent) ?? this.scale * SHARD_SECONDS;
  }
}
