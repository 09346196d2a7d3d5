// Turns a caller's options into a search plan. A short query takes less than a
// microsecond, so they are checked by hand.

import { findName, InputError, quote } from "../../../core/errors.js";
import { ALGORITHMS, CORNERS, NO_BUDGET, type SearchSettings } from "../kernel/engine.js";
import { Algorithm, Movement } from "../kernel/shared.js";
import type { MovementOptions, PathOptions } from "../types.js";

export interface Plan extends SearchSettings {
  /** No algorithm was asked for, so any shortcut to a shortest path may be taken. */
  automatic: boolean;
  size: number;
  nearest: boolean;
  points: Required<PathOptions>["points"];
}

const BACKTRACKING_BUDGET = 10_000_000;
export const MAX_BUDGET = 4_000_000_000;
const MAX_SIZE = 64;

export const MOVEMENT_OPTIONS = ["neighbours", "corners", "size"];
const OPTIONS = ["algorithm", ...MOVEMENT_OPTIONS, "nearest", "points", "budget"];
const POINTS = ["cells", "turns", "straight"] as const;

const ALGORITHM_CODES: Record<(typeof ALGORITHMS)[number], Algorithm> = {
  jps: Algorithm.Jps,
  astar: Algorithm.AStar,
  dijkstra: Algorithm.Dijkstra,
  backtracking: Algorithm.Backtracking,
};
const CORNER_CODES: Record<(typeof CORNERS)[number], Movement> = {
  avoid: Movement.AvoidCorners,
  cut: Movement.CutCorners,
  squeeze: Movement.Squeeze,
};

function nameOf<Name extends string>(kind: string, typed: Name, names: readonly Name[]): Name {
  return names.includes(typed) ? typed : findName(kind, typed, names);
}

export function refuse(name: string, wanted: string, value: unknown): never {
  throw new InputError(`${name} must be ${wanted}, not ${quote(value)}`);
}

/** Refuses unknown options, since a misspelt one would silently change the path. */
export function checkNames(options: unknown, names: readonly string[]): void {
  if (typeof options !== "object" || Array.isArray(options)) {
    refuse("the options", "an object", options);
  }
  for (const name in options) {
    if (names.includes(name)) continue;
    throw new InputError(`the option ${quote(name)} is spelt ${findName("option", name, names)}`);
  }
}

export function checkFlag(name: string, value: unknown = false): boolean {
  return typeof value === "boolean" ? value : refuse(name, "true or false", value);
}

export function movementOf({ neighbours = 8, corners }: MovementOptions): Movement {
  const rule =
    corners === undefined
      ? Movement.AvoidCorners
      : CORNER_CODES[nameOf("rule for corners", corners, CORNERS)];
  if (neighbours === 8) return rule;
  return neighbours === 4 ? Movement.Four : refuse("neighbours", "4 or 8", neighbours);
}

export function sizeOf({ size = 1 }: MovementOptions): number {
  if (Number.isInteger(size) && size >= 1 && size <= MAX_SIZE) return size;
  return refuse("the size", `a whole number from 1 to ${MAX_SIZE}`, size);
}

function algorithmOf({ algorithm }: PathOptions, hasCosts: boolean): Algorithm {
  if (algorithm === undefined) return Algorithm.Jps;
  const code = ALGORITHM_CODES[nameOf("algorithm", algorithm, ALGORITHMS)];
  if (code !== Algorithm.Jps || !hasCosts) return code;
  throw new InputError("jps needs all cells to cost 1: use astar, or leave the algorithm out");
}

function budgetOf({ budget }: PathOptions, algorithm: Algorithm): number {
  if (budget === undefined) {
    return algorithm === Algorithm.Backtracking ? BACKTRACKING_BUDGET : NO_BUDGET;
  }
  if (Number.isInteger(budget) && budget >= 1 && budget <= MAX_BUDGET) return budget;
  return refuse("the budget", "a whole number from 1 to 4,000,000,000", budget);
}

export function planOf(options: PathOptions, hasCosts: boolean): Plan {
  checkNames(options, OPTIONS);
  const { points = "cells" } = options;
  const algorithm = algorithmOf(options, hasCosts);
  return {
    algorithm,
    movement: movementOf(options),
    budget: budgetOf(options, algorithm),
    automatic: options.algorithm === undefined,
    size: sizeOf(options),
    nearest: checkFlag("nearest", options.nearest),
    points: nameOf("kind of points", points, POINTS),
  };
}
