// Every kind of agent behind one interface: its answer to a map, and the job by which it is timed.

import { sharedEngine } from "../kernel/engine.js";
import type { AgentConfig, Episode } from "../../../core/game.js";
import { askTimed, type Question } from "../../../agents/timed.js";
import type { TimedJob } from "../../../agents/stopwatch.js";
import { searchOf } from "./built-in.js";
import { formatMap, type PirateMap } from "../rules/map.js";
import { markAnswer, puzzleOf } from "./own.js";
import { searchJob } from "./timing.js";
import { type Walk, walk } from "./walk.js";

/** An episode's map, which the engine holds, with the cells on its shortest path: none if it is lost. */
export interface EpisodeMap {
  map: PirateMap;
  shortest: number;
  episode: number;
}

export async function solveMap(
  { seed, inputs }: Pick<Episode, "seed" | "inputs">,
  agent: AgentConfig,
  { map, shortest, episode }: EpisodeMap,
): Promise<Walk & { job?: TimedJob }> {
  const search = searchOf(agent);
  if (search) {
    const answer = sharedEngine().solve(search);
    return { won: answer.path.length > 0, ...answer, job: searchJob(search) };
  }
  const spyglass = Number(agent.parameters.spyglass);
  if (agent.name === "explorer") return walk(map, spyglass);

  const questionOf = (own: PirateMap): Question => ({
    input: (random) => puzzleOf(own, spyglass, random),
    position: () => `on ${formatMap(own)}`,
  });
  function spare(number: number): Question {
    const other = sharedEngine().generate(seed, number, false);
    sharedEngine().load(map);
    return questionOf(other);
  }
  const { module, answer, job } = await askTimed(
    { seed, inputs, agent, episode },
    { name: "solve", timed: questionOf(map), spare },
  );
  return { ...markAnswer(module, answer, map, shortest), job };
}
