// The work that is too long for a page's thread: an agent's search, and settling a large level.

import { loadPhysics } from "../kernel/physics.js";
import type { Agent } from "../../../game/game.js";
import { AGENTS, firstLesson } from "../agents/built-in.js";
import { analyse } from "../analysis/analyse.js";
import { isFinished, type Lesson } from "../agents/lesson.js";
import type { Stage } from "../rules/levels.js";
import { searchFor, sensesOf } from "../agents/search.js";
import { firstState, playOut } from "../rules/simulation.js";
import type { Point, Shot, State } from "../types.js";
import type { Job } from "../../../web/base/job.js";

export interface Task {
  stage: Stage;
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
  best?: Lesson["best"];
}

export type Outcome = { first: State; shots: Shot[] };

const searches = ({ parameters }: Agent): boolean => "shots" in parameters;

export const think: Job<Task, Outcome, Try> = async ({ stage, agent, seed, episode }, report) => {
  const physics = await loadPhysics();
  const first = firstState(physics, stage.level, stage.sizes);
  if (!agent) return { first, shots: [] };

  if (searches(agent)) {
    const lesson = firstLesson(agent, seed, episode);
    const search = searchFor(physics, first, lesson, sensesOf(agent.parameters));
    while (!isFinished(lesson, Number(agent.parameters.shots))) {
      const { best } = lesson;
      const made = search.advance();
      if (!made) continue;
      const { path } = analyse(made.before, made.shot);
      await report({
        tried: lesson.tried,
        path,
        best: lesson.best === best ? undefined : lesson.best,
      });
    }
    return { first, shots: lesson.best.shots };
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
