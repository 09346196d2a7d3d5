// Reading a run's rows back. This never starts a user's code.

import { runsUsersCode } from "../agents/kinds.js";
import { inlineExecutor } from "../executors/inline.js";
import { mayForfeit } from "../core/game.js";
import { withForfeits } from "../executors/forfeits.js";
import { setupOfSide, type Side } from "../experiment/pairings.js";
import { type AgentRows, type Executor, Schedule, type Store } from "../experiment/schedule.js";
import { InputError } from "../core/errors.js";
import type { LabelledAgent, Range } from "../core/game.js";
import { runSetup, type RunSetupOptions } from "../runner/run.js";
import type { Findings } from "../stats/findings.js";
import { finishedEpisodes, resumeCommand, type StoredRun } from "./open.js";

/** Plays a damaged shard again, if that takes only playout's own code. */
function repairer({ folder, setup }: StoredRun): Executor {
  const { game } = setup;
  const inline = mayForfeit(setup)
    ? withForfeits(inlineExecutor(game), game)
    : inlineExecutor(game);
  return {
    ...inline,
    async play(shard) {
      if (!shard.agents.some((agent) => runsUsersCode(game, agent))) return inline.play(shard);
      throw new InputError(
        `mending that would run the code in ${folder}; to do so: ${resumeCommand(folder)}`,
      );
    },
  };
}

export function storedRows(
  run: StoredRun,
  agent: LabelledAgent,
  range: Range,
): AsyncGenerator<AgentRows> {
  return new Schedule(run.setup, repairer(run), run.store).rows([agent], range);
}

/** In a league, one agent's games in one pairing, as if they were a run of their own. */
export function runOfSide(run: StoredRun, side: Side): StoredRun {
  if (!side.rivals) return run;
  const store: Store = {
    ranges: () => run.store.ranges(side.entry),
    read(_, range) {
      const columns = run.store.read(side.entry, range);
      return columns && side.columnsIn(columns);
    },
    write: () => {},
  };
  return { ...run, store, setup: setupOfSide(run.setup, side) };
}

/** Of the episodes that are stored. Each agent must have some. */
export function storedFindings(
  run: StoredRun,
  onRows?: RunSetupOptions["onRows"],
): Promise<Findings> {
  const available = (agent: LabelledAgent): number => finishedEpisodes(run, agent);
  return runSetup(run.setup, { executor: repairer(run), available, onRows }, run.store);
}
