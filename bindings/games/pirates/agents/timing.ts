import { type Search, sharedEngine } from "../kernel/engine.js";
import { type Job, warmed } from "../../../game/stopwatch.js";

/** Solves the map that the engine holds. */
export function searchJob(search: Search): Job {
  return warmed(search.algorithm, (times) => sharedEngine().solveRepeatedly(search, times));
}
