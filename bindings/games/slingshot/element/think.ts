// The work that is too long for a page's thread: an agent's search, and settling a large level.

import { loadPhysics } from "../kernel/physics.js";
import type { Agent } from "../../../game/game.js";
import { AGENTS, firstCheckpoint } from "../agents/built-in.js";
import { analyse } from "../analysis/analyse.js";
import { isFinished, type Checkpoint } from "../agents/checkpoint.js";
import type { SizedLevel } from "../rules/levels.js";
import { searchFor, analysesOf } from "../agents/search.js";
import { firstState, playOut } from "../rules/simulation.js";
import type { Point, Shot, State } from "../types.js";
import type { Job } from "../../../web/base/job.js";

export interface Task {
  stage: SizedLevel;
  /** With none, the level is only settled. */
  agent?: Agent;
  seed: number;
  episode: number;
}

/** One simulated shot of a search. */
export interface Try {
  tried: number;
  /** As far as its first hit. */
  path: Point[];
  /** If this one changed it. */
  best?: Checkpoint["best"];
}

export type Outcome = { first: State; shots: Shot[] };

const searches = ({ parameters }: Agent): boolean => "shots" in parameters;

export const think: Job<Task, Outcome, Try> = async ({ stage, agent, seed, episode }, report) => {
  const physics = await loadPhysics();
  const first = firstState(physics, stage.level, stage.sizes);
  if (!agent) return { first, shots: [] };

  if (searches(agent)) {
    const checkpoint = firstCheckpoint(agent, seed, episode);
    const search = searchFor(physics, first, checkpoint, analysesOf(agent.parameters));
    while (!isFinished(checkpoint, Number(agent.parameters.shots))) {
      const { best } = checkpoint;
      const made = search.advance();
      if (!made) continue;
      const { path } = analyse(made.before, made.shot);
      await report({
        tried: checkpoint.tried,
        path,
        best: checkpoint.best === best ? undefined : checkpoint.best,
      });
    }
    return { first, shots: checkpoint.best.shots };
  }

  const policy = AGENTS[agent.name].begin({
    physics,
    stage,
    first,
    agent,
    inputs: {},
    seed,
    episode,
  });
  return { first, shots: playOut(physics, first, policy.nextShot).shots };
};
