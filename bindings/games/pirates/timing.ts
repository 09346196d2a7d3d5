import { type Search, sharedEngine } from "../../engine/pirates.js";
import { type Job, warmed } from "../../experiment/stopwatch.js";

/** Solves the map that the engine holds. */
export function searchJob(search: Search): Job {
  return warmed(search.algorithm, (times) => sharedEngine().solveRepeatedly(search, times));
}
