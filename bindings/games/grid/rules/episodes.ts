// Which query an episode is: one of a scenario's, or one on a map made for it.

import type { Agent } from "../../../game/game.js";
import { type Inputs, lastResult } from "../../../game/inputs.js";
import { GAME_STREAM, randomStream } from "../../../game/random.js";
import { greatestCommonDivisor } from "../../../stats/divisor.js";
import type { Query } from "../search/attempt.js";
import { generatedQuery, type Landscape } from "./landscapes.js";
import { type Plan, planOf } from "../search/plan.js";
import { queriesIn, type StatedQuery } from "../formats/scenario.js";
import type { PathOptions } from "../types.js";

export type Options = Required<Pick<PathOptions, "neighbours" | "corners">> & {
  scenario: string;
  landscape: Landscape | "mixed";
  size: number;
};

/** What all the episodes of a run have in common. */
export interface Course {
  options: Options;
  seed: number;
  inputs: Inputs;
}

const GOLDEN_SECTION = 0.618034;

const cachedQueries = lastResult<StatedQuery[]>();

export function scenarioOf({ options: { scenario: digest }, inputs }: Course): StatedQuery[] {
  return cachedQueries(digest, () => queriesIn(inputs[digest].files));
}

/**
 * Scenarios are sorted by length. Striding through one meets each query once, in an order of
 * which any beginning is an even sample.
 */
function indexOf(episode: number, count: number, seed: number): number {
  let stride = Math.ceil(GOLDEN_SECTION * count);
  while (greatestCommonDivisor(stride, count) > 1) stride++;
  const first = Math.floor(count * randomStream(seed, 0, GAME_STREAM)());
  return (first + (episode % count) * stride) % count;
}

/** An episode's query. Only a scenario states a length. */
export type Round = Query & { episode: number; map: string; stated?: number };

export function roundOf(course: Course, episode: number): Round {
  const { options, seed } = course;
  if (options.scenario) {
    const queries = scenarioOf(course);
    return { ...queries[indexOf(episode, queries.length, seed)], episode };
  }
  const size = [options.size, options.size];
  return { ...generatedQuery(options.landscape, size, seed, episode), episode };
}

export function planFor({ neighbours, corners }: Options, { name, parameters }: Agent): Plan {
  return planOf({ algorithm: name, neighbours, corners, ...parameters } as PathOptions, false);
}
