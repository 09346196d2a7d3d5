import { type Search, sharedEngine } from "../../engine/pirates.js";
import { type Job, warmUp } from "../../experiment/stopwatch.js";

const warm = new Set<string>();

/** The job itself, which has been run enough to be optimised if it is the first of its kind. */
export function warmed(kind: string, job: Job): Job {
  if (!warm.has(kind)) warmUp(job);
  warm.add(kind);
  return job;
}

/** Solves the map that the engine holds. */
export function searchJob(search: Search): Job {
  return warmed(search.algorithm, (times) => sharedEngine().solveRepeatedly(search, times));
}
