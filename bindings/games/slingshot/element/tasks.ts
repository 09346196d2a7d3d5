// The work that is too long for a page's thread: an agent's search, and settling a level.

import { loadPhysics } from "../kernel/physics.js";
import type { AgentConfig } from "../../../core/game.js";
import { AGENTS, firstCheckpoint } from "../agents/built-in.js";
import { analyse } from "../analysis/analyse.js";
import { type Checkpoint, isFinished } from "../agents/checkpoint.js";
import type { SizedLevel } from "../rules/levels.js";
import { analysesOf, searchFor, type ShotSearch } from "../agents/search.js";
import { firstState, playOut, standing } from "../rules/simulation.js";
import type { LevelData, Point, Shot, Sizes, State } from "../types.js";

export interface Assignment {
  stage: SizedLevel;
  first: State;
  agent: AgentConfig;
  seed: number;
  episode: number;
  /** Where an earlier slice of the search ended. */
  checkpoint?: Checkpoint;
}

/** One simulated shot of a search. */
export interface Try {
  tried: number;
  /** As far as its first hit. */
  path: Point[];
  /** If this one changed it. */
  best?: Checkpoint["best"];
}

/** It has `shots` once the agent is done. */
type Slice = { tries: Try[]; checkpoint?: Checkpoint; shots?: Shot[] };

/** A search goes in slices, so that it can be paused and go on. */
const SLICE_MILLISECONDS = 50;

/** Saves the next slice from simulating its states again. */
let last: { key: string; search: ShotSearch } | undefined;

async function think({ checkpoint: from, ...assignment }: Assignment): Promise<Slice> {
  const { first, agent, seed, episode } = assignment;
  const physics = await loadPhysics();
  if (!("shots" in agent.parameters)) {
    const chooser = AGENTS[agent.name].begin({ ...assignment, physics, inputs: {} });
    return { tries: [], shots: playOut(physics, first, chooser.nextShot).shots };
  }
  const keyAt = (tried = 0): string => JSON.stringify([first, agent, seed, episode, tried]);
  const start = structuredClone(from) ?? firstCheckpoint(agent, seed, episode);
  const search =
    last?.key === keyAt(from?.tried)
      ? last.search
      : searchFor(physics, first, start, analysesOf(agent.parameters));
  const { checkpoint } = search;
  const done = (): boolean => isFinished(checkpoint, Number(agent.parameters.shots));
  const tries: Try[] = [];
  for (const end = performance.now() + SLICE_MILLISECONDS; !done() && performance.now() < end;) {
    const before = checkpoint.best;
    const made = search.advance();
    if (!made) continue;
    const { tried, best } = checkpoint;
    const { path } = analyse(made.before, made.shot);
    tries.push({ tried, path, best: best === before ? undefined : best });
  }
  last = { key: keyAt(checkpoint.tried), search };
  const shots = done() ? checkpoint.best.shots : undefined;
  return { tries, checkpoint: structuredClone(checkpoint), shots };
}

async function settle({ level, sizes }: SizedLevel): Promise<State> {
  return firstState(await loadPhysics(), level, sizes);
}

/** The other table of sizes, if the level stands only at those. */
async function betterSizes(given: { level: LevelData; sizes: Sizes }): Promise<Sizes | undefined> {
  const physics = await loadPhysics();
  const stands = (sizes: Sizes): boolean => standing(physics, given.level, sizes, {}).stable;
  const other = given.sizes === "classic" ? "research" : "classic";
  return !stands(given.sizes) && stands(other) ? other : undefined;
}

export const tasks = { think, settle, betterSizes };
