// Every kind of agent behind one interface: its answer to a query, and the job by which it is timed.

import { engineFor } from "../kernel/engine.js";
import type { Agent } from "../../../game/game.js";
import { MODULE_AGENT } from "../../../agents/modules.js";
import { askTimed } from "../../../agents/timed.js";
import type { Job } from "../../../game/stopwatch.js";
import { type Attempt, attempt } from "../search/attempt.js";
import { type Course, planFor, type Round } from "../rules/episodes.js";
import { markAnswer, problemOf } from "./own.js";
import { describeQuery } from "../view/text.js";

export type TimedPathfinder = (query: Round) => Promise<{ result: Attempt; job: Job }>;

/** Its job leaves out making the path in JavaScript. */
function builtIn({ options }: Course, agent: Agent): TimedPathfinder {
  const plan = planFor(options, agent);
  return async (query) => {
    const { terrain, start, goal } = query;
    const engine = engineFor(terrain);
    const run = (times: number): void => {
      while (times-- > 0) engine.search(terrain, start, goal, plan);
    };
    return { result: attempt(query, plan), job: { code: `grid ${plan.algorithm}`, run } };
  };
}

export function pathfinderOf(course: Course, agent: Agent): TimedPathfinder {
  if (agent.name !== MODULE_AGENT) return builtIn(course, agent);
  const { options, seed, inputs } = course;
  return async (query) => {
    const { module, answer, job } = await askTimed(
      { seed, inputs, agent, episode: query.episode },
      {
        name: "findPath",
        input: (random) => problemOf(query, options, random),
        position: () => `from ${describeQuery(query)}`,
      },
    );
    return { result: markAnswer(module, answer, query, options), job };
  };
}
