// The search: plays each generation that the optimiser asks for, and tells it the scores.

import { type Executor, NO_STORE, Schedule } from "../experiment/schedule.js";
import { ShardSizer } from "../experiment/shard-size.js";
import { InputError } from "../core/errors.js";
import type { LabelledAgent, Range, Setup } from "../core/game.js";
import { conditionsOf } from "../core/game.js";
import { hashOf } from "../core/inputs.js";
import { Optimiser } from "./optimiser.js";
import { type Plan, withValues } from "./plan.js";
import { type Scores, scoresOf } from "./scores.js";
import type { TuningGeneration } from "./types.js";

/** The scores of generations that have been played, by a hash of all that they depend on. */
export interface Journal {
  read(key: string): Scores | undefined;
  write(key: string, scores: Scores): void;
}

export interface SearchOptions {
  executor: Executor;
  journal?: Journal;
  signal?: AbortSignal;
  /** Told the episodes that are done. */
  onEpisodes(done: number): void;
  onGeneration?(generation: TuningGeneration): void;
}

/** A candidate plays about this long, where the game knows its cost and the budget allows. */
const WORTHWHILE_SECONDS = 0.1;
/** Each thread that a candidate meets must set it up, so its shards are this many times as long. */
const SHARD_FACTOR = 5;

/** Takes every candidate to be as fast as the last, since each is new. */
class CandidateSizer extends ShardSizer {
  constructor(
    setup: Setup,
    private readonly start: LabelledAgent,
  ) {
    super(setup);
  }

  /** So that every thread has work, however few the candidates. */
  most = Infinity;

  override shardLength(agents: LabelledAgent[], threads: number): number {
    const usual = super.shardLength(
      agents.map(() => this.start),
      threads,
    );
    return Math.min(SHARD_FACTOR * usual, this.most);
  }

  override record(agents: LabelledAgent[], episodes: number, seconds: number): void {
    super.record(
      agents.map(() => this.start),
      episodes,
      seconds,
    );
  }
}

/** A fault names its agent by the file alone, and may need these very values to appear. */
function namingValues(executor: Executor, names: string[]): Executor {
  return {
    get width() {
      return executor.width;
    },
    play: (shard) =>
      executor.play(shard).catch((error: unknown) => {
        if (!(error instanceof InputError) || shard.agents.length > 1) throw error;
        const values = names.map((name) => `${name}=${shard.agents[0].parameters[name]}`);
        throw new InputError(`${error.message} (in the search, with ${values.join(",")})`);
      }),
    close: () => executor.close(),
  };
}

/** The search has a seed of its own, which no run is likely to be given. */
const searchSeed = (seed: number): number => parseInt(hashOf(`search ${seed}`).slice(0, 13), 16);

export async function search(plan: Plan, options: SearchOptions): Promise<TuningGeneration[]> {
  const { executor, journal, signal, onEpisodes } = options;
  const { domains, objective } = plan;
  const setup = { ...plan.setup, seed: searchSeed(plan.setup.seed) };
  const {
    game,
    seed,
    opponents,
    onError,
    agents: [start],
  } = setup;
  const optimiser = new Optimiser({
    domains,
    start: start.parameters,
    budget: plan.searching,
    seed,
    worthwhile: game.source ? 0 : WORTHWHILE_SECONDS / game.secondsPerEpisode(setup.options, start),
  });
  const sizer = new CandidateSizer(setup, start);
  const schedule = new Schedule(
    setup,
    namingValues(executor, Object.keys(domains)),
    NO_STORE,
    signal,
    sizer,
  );
  const conditions = [
    game.source ?? game.name,
    game.rules,
    setup.options,
    // A run folder gives these fields in another order.
    opponents?.map(({ name, parameters, label }) => ({ name, parameters, label })),
    onError,
    seed,
    ...Object.entries(conditionsOf({ ...setup, onError: undefined })),
  ];
  let done = 0;

  async function play(agents: LabelledAgent[], range: Range): Promise<Scores> {
    const episodes = range.end - range.start;
    const values = new Map(agents.map((agent) => [agent, new Float64Array(episodes)]));
    sizer.most = Math.ceil(episodes / Math.ceil((2 * executor.width) / agents.length));
    for await (const rows of schedule.rows(agents, range)) {
      values.get(rows.agent)!.set(objective.valuesOf(rows.columns), rows.start - range.start);
      onEpisodes((done += rows.end - rows.start));
    }
    return scoresOf([...values.values()], objective.measure);
  }

  const generations: TuningGeneration[] = [];
  // A game may take its level from the episode's number, so no number is played twice either.
  let next = plan.confirming;
  for (let asked; (asked = optimiser.ask());) {
    const agents = asked.candidates.map((values) => withValues(start, values));
    const range = { start: next, end: (next += asked.episodes) };
    const key = journal ? hashOf(JSON.stringify([conditions, agents, range])) : "";
    let scores = journal?.read(key);
    if (scores) {
      done += agents.length * asked.episodes;
    } else {
      scores = await play(agents, range);
      journal?.write(key, scores);
    }
    optimiser.tell(scores.halves);
    const { mean, lost } = scores;
    generations.push({ episodes: done, mean, lost, parameters: optimiser.best });
    options.onGeneration?.(generations.at(-1)!);
  }
  return generations;
}

/** The generations of a finished search, from its journal alone. Undefined if that lacks any. */
export async function recordedSearch(
  plan: Plan,
  journal: Journal,
): Promise<TuningGeneration[] | undefined> {
  const missing = new Error("a generation is not in the journal");
  const executor = { width: 1, play: () => Promise.reject(missing), close: async () => {} };
  try {
    return await search(plan, { executor, journal, onEpisodes: () => {} });
  } catch (error) {
    if (error !== missing) throw error;
    return undefined;
  }
}
