// Every kind of agent behind one face: an attempt at a map, and the job by which it is timed.

import { sharedEngine } from "../kernel/engine.js";
import type { Agent } from "../../../game/game.js";
import type { Inputs } from "../../../game/inputs.js";
import { UserModule } from "../../../agents/modules.js";
import { AGENT_STREAM, randomStream } from "../../../game/random.js";
import { type Job, warmed } from "../../../game/stopwatch.js";
import { searchOf } from "./built-in.js";
import { formatMap, type PirateMap } from "../rules/map.js";
import { askSolver, markAnswer } from "./solver.js";
import { searchJob } from "./timing.js";
import { type Walk, walk } from "./walk.js";

/** A map that the engine holds, with the cells on its shortest path: none if it is lost. */
export interface Round {
  map: PirateMap;
  shortest: number;
  seed: number;
  episode: number;
}

export interface Contestant {
  attempt(round: Round): Walk;
  job?(round: Round): Job;
}

export async function contestantOf(agent: Agent, inputs: Inputs): Promise<Contestant> {
  const search = searchOf(agent);
  if (search) {
    const attempt = (): Walk => {
      const answer = sharedEngine().solve(search);
      return { won: answer.path.length > 0, ...answer };
    };
    return { attempt, job: () => searchJob(search) };
  }
  const spyglass = Number(agent.parameters.spyglass);
  if (agent.name === "explorer") return { attempt: ({ map }) => walk(map, spyglass) };

  const module = await UserModule.load(inputs, agent.parameters.file);
  module.form("solve");
  return {
    attempt({ map, shortest, seed, episode }) {
      module.position = () => `episode ${episode}, on ${formatMap(map)}`;
      const answer = askSolver(module, map, spyglass, randomStream(seed, episode, AGENT_STREAM));
      return markAnswer(module, answer, map, shortest);
    },
    job({ map, seed, episode }) {
      const random = randomStream(seed, episode, AGENT_STREAM);
      return warmed(String(agent.parameters.file), (times) => {
        while (times-- > 0) askSolver(module, map, spyglass, random);
      });
    },
  };
}
