// playout/pirates: the two searches, on a map of the caller's own.

import { type SearchSettings, sharedEngine } from "./kernel/engine.js";
import { completeSettings, oneOf, setting } from "../../game/settings.js";
import { bound, spyglass } from "./agents/built-in.js";
import { parseInput } from "./formats/input.js";
import { solutionOf } from "./rules/solution.js";
import type { Solution, SolveOptions } from "./types.js";

export { InputError } from "../../game/errors.js";
export type { Cell, Solution, SolveOptions, Solver } from "./types.js";

const algorithm = setting(oneOf("astar", "backtracking"), "astar", "The search");

let last: { given: SolveOptions; search: SearchSettings } | undefined;

/** Checking options takes longer than a search, and a loop passes the same ones each time. */
function searchFor(options: SolveOptions, written: number | undefined): SearchSettings {
  const given = { ...options, spyglass: options.spyglass ?? (written as 1 | 2 | undefined) };
  const keys = Object.keys(given) as (keyof SolveOptions)[];
  const isLast = (before: SolveOptions): boolean =>
    keys.length === Object.keys(before).length && keys.every((key) => given[key] === before[key]);
  if (!last || !isLast(last.given)) {
    last = { given, search: completeSettings("option", { algorithm, spyglass, bound }, given) };
  }
  return last.search;
}

/** Solves a map such as `"[0,0] [4,7] [3,2] [6,4] [8,7] [0,6]"`, or the text of an `input.txt`. */
export function solve(text: string, options: SolveOptions = {}): Solution {
  const input = parseInput(text);
  const search = searchFor(options ?? {}, input.spyglass);
  return solutionOf(input.map, sharedEngine().load(input.map).solve(search));
}
