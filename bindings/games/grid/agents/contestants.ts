// Every kind of agent behind one face: an attempt at a query, and the job by which it is timed.

import { engineFor } from "../kernel/engine.js";
import type { Agent } from "../../../game/game.js";
import { MODULE_AGENT, UserModule } from "../../../agents/modules.js";
import { AGENT_STREAM, randomStream } from "../../../game/random.js";
import { type Job, warmed } from "../../../game/stopwatch.js";
import { type Attempt, attempt } from "../search/attempt.js";
import { type Course, planFor, type Round } from "../rules/episodes.js";
import { askSolver, markAnswer } from "./solver.js";
import { describeQuery } from "../view/text.js";

export interface Contestant {
  attempt(round: Round): Attempt;
  job(round: Round): Job;
}

/** Its job leaves out making the path in JavaScript. */
function builtIn({ options }: Course, agent: Agent): Contestant {
  const plan = planFor(options, agent);
  return {
    attempt: (round) => attempt(round, plan),
    job({ terrain, start, goal }) {
      const engine = engineFor(terrain);
      return warmed(plan.algorithm, (times) => {
        while (times-- > 0) engine.search(terrain, start, goal, plan);
      });
    },
  };
}

export async function contestantOf(course: Course, agent: Agent): Promise<Contestant> {
  if (agent.name !== MODULE_AGENT) return builtIn(course, agent);
  const { options, seed, inputs } = course;
  const module = await UserModule.load(inputs, agent.parameters.file);
  module.form("findPath");
  const ask = (round: Round): unknown => {
    module.position = () => `episode ${round.episode}, from ${describeQuery(round)}`;
    return askSolver(module, round, options, randomStream(seed, round.episode, AGENT_STREAM));
  };
  return {
    attempt: (round) => markAnswer(module, ask(round), round, options),
    job: (round) =>
      warmed(module, (times) => {
        while (times-- > 0) ask(round);
      }),
  };
}
