// From a caller's options to the search that they stand for. A short query takes less than a
// microsecond, so they are checked by hand.

import { ALGORITHMS, CORNERS, NO_BUDGET, type Search } from "../kernel/engine.js";
import { findName, InputError, quote } from "../../../game/errors.js";
import type { PathOptions } from "../types.js";

export interface Plan extends Search {
  nearest: boolean;
  turns: boolean;
}

const BACKTRACKING_BUDGET = 10_000_000;
export const MAX_BUDGET = 4_000_000_000;

export const JPS = ALGORITHMS.indexOf("jps");
export const ASTAR = ALGORITHMS.indexOf("astar");
export const DIJKSTRA = ALGORITHMS.indexOf("dijkstra");
const BACKTRACKING = ALGORITHMS.indexOf("backtracking");

const OPTIONS = ["algorithm", "neighbours", "corners", "nearest", "points", "budget"];
const POINTS = ["cells", "turns"];

function indexOf(kind: string, typed: string, names: readonly string[]): number {
  const index = names.indexOf(typed);
  return index >= 0 ? index : names.indexOf(findName(kind, typed, names));
}

function refuse(name: string, wanted: string, value: unknown): never {
  throw new InputError(`${name} must be ${wanted}, not ${quote(value)}`);
}

/** A misspelt option would be a longer path, or another one, in silence. */
export function checkNames(options: unknown, names: readonly string[]): void {
  if (typeof options !== "object" || Array.isArray(options)) {
    refuse("the options", "an object", options);
  }
  for (const name in options) {
    if (names.includes(name)) continue;
    throw new InputError(`the option ${quote(name)} is spelt ${findName("option", name, names)}`);
  }
}

function movementOf({ neighbours = 8, corners }: PathOptions): number {
  const rule = corners === undefined ? 0 : indexOf("rule for corners", corners, CORNERS);
  if (neighbours === 8) return 1 + rule;
  return neighbours === 4 ? 0 : refuse("neighbours", "4 or 8", neighbours);
}

function algorithmOf({ algorithm }: PathOptions, hasCosts: boolean): number {
  if (algorithm === undefined) return hasCosts ? ASTAR : JPS;
  const index = indexOf("algorithm", algorithm, ALGORITHMS);
  if (index !== JPS || !hasCosts) return index;
  throw new InputError("jps needs all cells to cost 1: use astar, or leave the algorithm out");
}

function budgetOf({ budget }: PathOptions, algorithm: number): number {
  if (budget === undefined) return algorithm === BACKTRACKING ? BACKTRACKING_BUDGET : NO_BUDGET;
  if (Number.isInteger(budget) && budget >= 1 && budget <= MAX_BUDGET) return budget;
  return refuse("the budget", "a whole number from 1 to 4,000,000,000", budget);
}

export function planOf(options: PathOptions, hasCosts: boolean): Plan {
  checkNames(options, OPTIONS);
  const { nearest = false, points } = options;
  if (typeof nearest !== "boolean") refuse("nearest", "true or false", nearest);
  const algorithm = algorithmOf(options, hasCosts);
  return {
    algorithm,
    movement: movementOf(options),
    budget: budgetOf(options, algorithm),
    nearest,
    turns: points !== undefined && indexOf("kind of points", points, POINTS) === 1,
  };
}
