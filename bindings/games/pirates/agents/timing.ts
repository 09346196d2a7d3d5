import { type SearchSettings, sharedEngine } from "../kernel/engine.js";
import type { TimedJob } from "../../../agents/stopwatch.js";

/** Solves the map that the engine holds. */
export function searchJob(search: SearchSettings): TimedJob {
  const run = (times: number): void => sharedEngine().solveRepeatedly(search, times);
  return { code: `pirates ${search.algorithm}`, run };
}
