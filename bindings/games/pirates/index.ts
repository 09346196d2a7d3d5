// playout/pirates: the two searches, on the caller's map.

import { type SearchSettings, sharedEngine } from "./kernel/engine.js";
import { completeSettings, oneOf, setting } from "../../core/settings.js";
import { bound, spyglass } from "./agents/built-in.js";
import { parseInput } from "./formats/input.js";
import { solutionOf } from "./rules/solution.js";
import type { Solution, SolveOptions } from "./types.js";

export { InputError } from "../../core/errors.js";
export type { Cell, Solution, SolveOptions, Solver } from "./types.js";

const algorithm = setting(oneOf("astar", "backtracking"), "astar", "The search");

let last: { given: SolveOptions; search: SearchSettings } | undefined;

function hasOtherKeys(options: SolveOptions): boolean {
  for (const key in options)
    if (key !== "algorithm" && key !== "spyglass" && key !== "bound") return true;
  return false;
}

/** Checking options takes longer than a search, and a loop passes the same ones each time. */
function searchFor(options: SolveOptions, written: number | undefined): SearchSettings {
  const chosen = options.spyglass ?? (written as 1 | 2 | undefined);
  if (
    last &&
    last.given.algorithm === options.algorithm &&
    last.given.spyglass === chosen &&
    last.given.bound === options.bound &&
    !hasOtherKeys(options)
  ) {
    return last.search;
  }
  const given = { ...options, spyglass: chosen };
  const search = completeSettings<SearchSettings>("option", { algorithm, spyglass, bound }, given);
  if (!hasOtherKeys(options)) last = { given, search };
  return search;
}

/** Solves a map such as `"[0,0] [4,7] [3,2] [6,4] [8,7] [0,6]"`, or the text of an `input.txt`. */
export function solve(text: string, options: SolveOptions = {}): Solution {
  const input = parseInput(text);
  const search = searchFor(options ?? {}, input.spyglass);
  return solutionOf(input.map, sharedEngine().load(input.map).solve(search));
}
