// Every kind of agent behind one face: an attempt at a query, and the job by which it is timed.

import { engineFor } from "../../engine/grid.js";
import type { Player } from "../../experiment/game.js";
import { MODULE_AGENT, UserModule } from "../../experiment/modules.js";
import { AGENT_STREAM, randomStream } from "../../experiment/random.js";
import { type Job, warmed } from "../../experiment/stopwatch.js";
import { type Attempt, attempt } from "./attempt.js";
import { type Course, planFor, type Round } from "./episodes.js";
import { askSolver, markAnswer } from "./solver.js";
import { describeQuery } from "./text.js";

export interface Contestant {
  attempt(round: Round): Attempt;
  job(round: Round): Job;
}

/** Its job leaves out making the path in JavaScript. */
function builtIn({ options }: Course, player: Player): Contestant {
  const plan = planFor(options, player);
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

export async function contestantOf(course: Course, player: Player): Promise<Contestant> {
  if (player.name !== MODULE_AGENT) return builtIn(course, player);
  const { options, seed, inputs } = course;
  const module = await UserModule.load(inputs, player.parameters.file);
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
