// Every kind of agent behind one interface: its answer to a query, and the job by which it is timed.

import type { AgentConfig } from "../../../core/game.js";
import { GAME_STREAM, randomStream } from "../../../core/random.js";
import { MODULE_AGENT } from "../../../agents/kinds.js";
import { askTimed, type Question } from "../../../agents/timed.js";
import type { TimedJob } from "../../../agents/stopwatch.js";
import { type Attempt, attempt, type Query, searcherFor } from "../search/attempt.js";
import { type RunSettings, planFor, type EpisodeQuery, queryOf } from "../rules/episodes.js";
import { randomQuery } from "../rules/landscapes.js";
import { markAnswer, problemOf, rowsOf } from "./own.js";
import { describeQuery } from "../view/text.js";

export type TimedPathfinder = (query: EpisodeQuery) => Promise<{ result: Attempt; job: TimedJob }>;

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
  function questionOf(query: Query & { map: string }): Question {
    // The agents share the map's rows, so the first to read them must not pay for making them.
    rowsOf(query.terrain);
    return {
      input: (random) => problemOf(query, options, random),
      position: () => `from ${describeQuery(query)}`,
    };
  }
  return async (query) => {
    const spare = (number: number): Question =>
      questionOf(
        options.scenario
          ? {
              ...randomQuery(query.terrain, randomStream(seed, number, GAME_STREAM)),
              map: query.map,
            }
          : queryOf(settings, number),
      );
    const { module, answer, job } = await askTimed(
      { seed, inputs, agent, episode: query.episode },
      { name: "findPath", timed: questionOf(query), spare },
    );
    return { result: markAnswer(module, answer, query, options), job };
  };
}
