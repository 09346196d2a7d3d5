// A search as something to count and to watch, whether or not it finds a path.

import type { Terrain } from "../kernel/terrain.js";
import { engineFor, type Place, type Search, xOf, yOf } from "../kernel/engine.js";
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
  foul?: string;
}

export const pointOf = (place: Place): Point => [xOf(place), yOf(place)];
export const formatPlace = (place: Place): string => `${xOf(place)},${yOf(place)}`;

/** The start must be free. */
export function attempt({ terrain, start, goal }: Query, search: Search): Attempt {
  const engine = engineFor(terrain).search(terrain, start, goal, search);
  return {
    turns: engine.found ? engine.turns() : [],
    length: engine.found ? engine.length : NaN,
    expanded: Math.min(engine.expanded, search.budget),
    outOfBudget: engine.expanded > search.budget,
  };
}

/** Also gives the cells that were expanded, in order. Backtracking lists each at its first visit. */
export function watch(query: Query, search: Search): Attempt & { visited: Int32Array } {
  return { ...attempt(query, search), visited: engineFor(query.terrain).trace() };
}
