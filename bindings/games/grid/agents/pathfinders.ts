// Every kind of agent behind one interface: its answer to a query, and the job by which it is timed.

import type { AgentConfig } from "../../../core/game.js";
import { MODULE_AGENT } from "../../../agents/kinds.js";
import { askTimed } from "../../../agents/timed.js";
import type { Job } from "../../../agents/stopwatch.js";
import { type Attempt, attempt, searcherFor } from "../search/attempt.js";
import { type RunSettings, planFor, type EpisodeQuery } from "../rules/episodes.js";
import { markAnswer, problemOf } from "./own.js";
import { describeQuery } from "../view/text.js";

export type TimedPathfinder = (query: EpisodeQuery) => Promise<{ result: Attempt; job: Job }>;

/** Its job leaves out preparing the map, and making the path in JavaScript. */
function builtIn({ options }: RunSettings, agent: AgentConfig): TimedPathfinder {
  const plan = planFor(options, agent);
  return async (query) => {
    const { terrain, start, goal } = query;
    const search = searcherFor(terrain, plan);
    const run = (times: number): void => {
      while (times-- > 0) search(start, goal);
    };
    return { result: attempt(query, plan), job: { code: `grid ${plan.algorithm}`, run } };
  };
}

export function pathfinderOf(settings: RunSettings, agent: AgentConfig): TimedPathfinder {
  if (agent.name !== MODULE_AGENT) return builtIn(settings, agent);
  const { options, seed, inputs } = settings;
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
