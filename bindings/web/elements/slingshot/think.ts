// The work that is too long for a page's thread: an agent's search, and settling a large level.

import { loadPhysics } from "../../../engine/physics.js";
import type { Player } from "../../../experiment/game.js";
import { AGENTS, firstLesson } from "../../../games/slingshot/agents.js";
import { analyse } from "../../../games/slingshot/analysis/analyse.js";
import { isFinished, type Lesson } from "../../../games/slingshot/lesson.js";
import type { Stage } from "../../../games/slingshot/levels.js";
import { searchFor, sensesOf } from "../../../games/slingshot/search.js";
import { firstState, playOut } from "../../../games/slingshot/simulation.js";
import type { Point, Shot, State } from "../../../games/slingshot/types.js";
import type { Job } from "../../base/job.js";

export interface Task {
  stage: Stage;
  /** With none, the level is only settled. */
  player?: Player;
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

const searches = ({ parameters }: Player): boolean => "shots" in parameters;

export const think: Job<Task, Outcome, Try> = async ({ stage, player, seed, episode }, report) => {
  const physics = await loadPhysics();
  const first = firstState(physics, stage.level, stage.sizes);
  if (!player) return { first, shots: [] };

  if (searches(player)) {
    const lesson = firstLesson(player, seed, episode);
    const search = searchFor(physics, first, lesson, sensesOf(player.parameters));
    while (!isFinished(lesson, Number(player.parameters.shots))) {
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

  const policy = AGENTS[player.name].begin({
    physics,
    stage,
    first,
    player,
    inputs: {},
    seed,
    episode,
  });
  return { first, shots: playOut(physics, first, policy.nextShot).shots };
};
