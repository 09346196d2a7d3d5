// One episode of a stored run, move by move: from its record, or else by playing it again.

import { runsUsersCode } from "../agents/kinds.js";
import { AGENT_ERROR, type Episode, type LabelledAgent, RECORD, type Steps } from "../core/game.js";
import type { Columns } from "../core/types.js";
import { stepsOn } from "../executors/replay.js";
import { type LocalExecutor, NO_STORE, shardOf } from "../experiment/schedule.js";
import { warn } from "../node/output.js";
import { chooseExecutor } from "../runner/executor.js";
import { codeOf, firstDifference } from "../runner/repeatability.js";
import { finishedEpisodes, type StoredRun } from "./open.js";
import { storedRows } from "./read.js";

export interface ReplayedEpisode {
  /** They have one row. */
  columns: Columns;
  /** With its record, if any user's code took part. */
  episode: Episode;
  steps: Steps;
  /** One thread that has the game. */
  executor: LocalExecutor;
}

async function storedRow(
  run: StoredRun,
  agent: LabelledAgent,
  start: number,
): Promise<Columns | undefined> {
  if (start >= finishedEpisodes(run, agent)) return undefined;
  return (await storedRows(run, agent, { start, end: start + 1 }).next()).value?.columns;
}

export async function withEpisode<Result>(
  run: StoredRun,
  agent: LabelledAgent,
  number: number,
  timeout: unknown,
  work: (replayed: ReplayedEpisode) => Promise<Result>,
): Promise<Result> {
  const { setup } = run;
  const { game } = setup;
  const shard = shardOf(setup, [agent], { start: number, end: number + 1 });
  // A thread would not know that the game's rules have changed since the run.
  if (!run.canPlay) await game.play(shard);
  const stored = await storedRow(run, agent, number);
  const alone = { ...setup, agents: [agent], episodes: 1 };
  const executor = await chooseExecutor(alone, NO_STORE, { workers: 1, timeout });
  try {
    const recording = runsUsersCode(game, agent);
    const isKept = stored?.[RECORD]?.[0] || (!game.hasMatches && stored?.[AGENT_ERROR]?.[0]);
    const columns = isKept ? stored! : (await executor.play({ ...shard, recording })).columns[0];
    const difference = stored && firstDifference(game, stored, columns, number);
    if (difference) {
      const cause = codeOf(setup, agent) || agent.label;
      warn(`this replay differs from the stored row: ${difference}. ${cause} does not repeat`);
    }

    const record = columns[RECORD]?.[0] as string | undefined;
    const episode = { ...shard, agent: shard.agents[0], episode: number, record };
    const hasMoves = record || !recording;
    const steps = !hasMoves
      ? []
      : game.source
        ? stepsOn(executor, episode)
        : await game.replay(episode);
    return await work({ columns, episode, steps, executor });
  } finally {
    await executor.close();
  }
}
