// Which query an episode is: one of a scenario's, or one on a map made for it.

import type { AgentConfig } from "../../../core/game.js";
import { type Inputs, lastResult } from "../../../core/inputs.js";
import { GAME_STREAM, randomStream } from "../../../core/random.js";
import { formatNumber } from "../../../stats/format.js";
import { Algorithm } from "../kernel/shared.js";
import { greatestCommonDivisor } from "../../../stats/divisor.js";
import { hierarchyOf, type Query } from "../search/attempt.js";
import { generatedQuery, type Landscape } from "./landscapes.js";
import { type Plan, planOf } from "../search/plan.js";
import { type Queries, queriesIn } from "../formats/scenario.js";
import type { PathOptions } from "../types.js";

export type Options = Required<Pick<PathOptions, "neighbours" | "corners">> & {
  scenario: string;
  landscape: Landscape | "mixed";
  size: number;
};

/** What all the episodes of a run have in common. */
export interface RunSettings {
  options: Options;
  seed: number;
  inputs: Inputs;
}

const GOLDEN_SECTION = 0.618034;

const cachedQueries = lastResult<Queries>();

export function scenarioOf({ options: { scenario: digest }, inputs }: RunSettings): Queries {
  return cachedQueries(digest, () => queriesIn(inputs[digest].files));
}

/**
 * Scenarios are sorted by length. Striding through one meets each query once, in an order of
 * which every prefix is an even sample.
 */
function indexOf(episode: number, count: number, seed: number): number {
  let stride = Math.ceil(GOLDEN_SECTION * count);
  while (greatestCommonDivisor(stride, count) > 1) stride++;
  const first = Math.floor(count * randomStream(seed, 0, GAME_STREAM)());
  return (first + (episode % count) * stride) % count;
}

/** An episode's query. Only a scenario states a length. */
export type EpisodeQuery = Query & { episode: number; map: string; stated?: number };

export function queryOf(run: RunSettings, episode: number): EpisodeQuery {
  const { options, seed } = run;
  if (options.scenario) {
    const queries = scenarioOf(run);
    return { ...queries.at(indexOf(episode, queries.length, seed)), episode };
  }
  const size = [options.size, options.size];
  return { ...generatedQuery(options.landscape, size, seed, episode), episode };
}

/** The agent that searches a prepared map. */
export const PREPARED = "prepared";

export function planFor({ neighbours, corners }: Options, { name, parameters }: AgentConfig): Plan {
  const movement = { neighbours, corners };
  if (name === PREPARED) return { ...planOf(movement, false), algorithm: Algorithm.Hierarchy };
  return planOf({ algorithm: name, ...movement, ...parameters } as PathOptions, false);
}

/** The cost of preparing, which the rows do not include. Undefined if no agent prepares. */
export function preparingNote(run: RunSettings & { agents: AgentConfig[] }): string | undefined {
  const agent = run.agents.find(({ name }) => name === PREPARED);
  if (!agent) return undefined;
  const { terrain, map } = queryOf(run, 0);
  const hierarchy = hierarchyOf(terrain, planFor(run.options, agent).movement);
  const first = `the first episode's map (${map})`;
  if (!hierarchy)
    return `${first} is too complex to prepare, so ${PREPARED} searches it as jps does`;
  const cost = `${formatNumber(1000 * hierarchy.seconds)} ms and ${formatNumber(hierarchy.engine.bytes / 1e6)} MB`;
  return `the times of ${PREPARED} leave out preparing each map, which takes ${cost} here for ${first}`;
}

/** Notes on what a run's figures leave out. */
export function notesOf(run: RunSettings & { agents: AgentConfig[] }): string[] {
  return [
    ...(run.options.scenario ? scenarioOf(run).notes : []),
    ...[preparingNote(run) ?? []].flat(),
  ];
}
