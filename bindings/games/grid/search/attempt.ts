// A search's statistics and expanded cells, whether or not it finds a path.

import type { Terrain } from "../kernel/terrain.js";
import { Algorithm, type Movement } from "../kernel/shared.js";
import { Hierarchy } from "./hierarchy.js";
import {
  type Engine,
  engineFor,
  NO_BUDGET,
  type Place,
  type SearchSettings,
  xOf,
  yOf,
} from "../kernel/engine.js";
import type { Point } from "../types.js";

export interface Query {
  terrain: Terrain;
  start: Place;
  goal: Place;
}

export interface Attempt {
  /** The path's turning points. Empty if it found none. */
  turns: Point[];
  /** NaN if it found no path. */
  length: number;
  /** NaN if a user's agent does not say. */
  expanded: number;
  outOfBudget: boolean;
  /** The rule that a user's path breaks. Its turns then end there, and it has no length. */
  illegal?: string;
}

export const pointOf = (place: Place): Point => [xOf(place), yOf(place)];
export const formatPlace = (place: Place): string => `${xOf(place)},${yOf(place)}`;

/** Undefined for a terrain that cannot be prepared. */
const hierarchies = new WeakMap<Terrain, Map<Movement, Hierarchy | undefined>>();

/** Made at the first call. The terrain must not change afterwards. */
export function hierarchyOf(terrain: Terrain, movement: Movement): Hierarchy | undefined {
  const made = hierarchies.get(terrain) ?? new Map();
  if (!made.has(movement))
    hierarchies.set(terrain, made.set(movement, Hierarchy.of(terrain, movement)));
  return made.get(movement);
}

/** Does any preparing now, and returns the search itself, whose start must be free. */
export function searcherFor(
  terrain: Terrain,
  settings: SearchSettings,
): (start: Place, goal: Place) => Engine {
  if (settings.algorithm === Algorithm.Hierarchy) {
    const hierarchy = hierarchyOf(terrain, settings.movement);
    if (hierarchy) return (start, goal) => hierarchy.search(start, goal, NO_BUDGET)!;
    return searcherFor(terrain, { ...settings, algorithm: Algorithm.Jps });
  }
  const engine = engineFor(terrain);
  return (start, goal) => engine.search(terrain, start, goal, settings);
}

/** The start must be free. */
export function attempt({ terrain, start, goal }: Query, search: SearchSettings): Attempt {
  const engine = searcherFor(terrain, search)(start, goal);
  return {
    turns: engine.found ? engine.turns() : [],
    length: engine.found ? engine.length : NaN,
    expanded: Math.min(engine.expanded, search.budget),
    outOfBudget: engine.expanded > search.budget,
  };
}

/** Also gives the cells that were expanded, in order: for backtracking at their first visit, and for a hierarchy none. */
export function watch(query: Query, search: SearchSettings): Attempt & { visited: Int32Array } {
  const result = attempt(query, search);
  const isPrepared = search.algorithm === Algorithm.Hierarchy;
  return { ...result, visited: isPrepared ? new Int32Array() : engineFor(query.terrain).trace() };
}
