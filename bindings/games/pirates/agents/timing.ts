import { type SearchSettings, sharedEngine } from "../kernel/engine.js";
import type { Job } from "../../../agents/stopwatch.js";

/** Solves the map that the engine holds. */
export function searchJob(search: SearchSettings): Job {
  const run = (times: number): void => sharedEngine().solveRepeatedly(search, times);
  return { code: `pirates ${search.algorithm}`, run };
}
