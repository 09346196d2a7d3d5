// A user's solver in a game that times it.

import type { AgentConfig, Episode } from "../core/game.js";
import { AGENT_STREAM, type Random, randomStream } from "../core/random.js";
import type { Job } from "./stopwatch.js";
import type { Measure } from "../stats/findings.js";
import { MODULE_AGENT, UserModule } from "./modules.js";

/**
 * The runtime optimises each instance of a module in its own way, so one instance's times are a
 * sample of one. Episodes take turns on this many, and comparisons count how much they differ.
 */
const INSTANCES = 8;

export const hasModule = (agents: AgentConfig[]): boolean =>
  agents.some(({ name }) => name === MODULE_AGENT);

/** The measure of a `nanoseconds` column, in which each value of the column `by` is counted apart. */
export function timeMeasure(agents: AgentConfig[], by: string): Measure {
  return {
    column: "nanoseconds",
    label: "time in ns",
    better: "lower",
    time: true,
    instances: hasModule(agents) ? INSTANCES : undefined,
    modeDigits: 2,
    logarithmic: true,
    by,
  };
}

export interface Question {
  /** The function that is called. */
  name: string;
  input(random: Random): object;
  /** For the message about a fault. */
  position(): string;
}

/** Asks once for the answer. The job asks the same again, with the same random numbers. */
export async function askTimed(
  { seed, inputs, agent, episode }: Pick<Episode, "seed" | "inputs" | "agent" | "episode">,
  { name, input, position }: Question,
): Promise<{ module: UserModule; answer: unknown; job: Job }> {
  const instance = episode % INSTANCES;
  const module = await UserModule.load(inputs, agent.parameters.file, agent, instance);
  module.form(name);
  module.position = () => `episode ${episode}, ${position()}`;

  function ask(): unknown {
    // Seeding takes as long as a quick solver does, so only those that draw numbers pay for it.
    let stream: Random | undefined;
    module.begin(seed, episode);
    return module.ask(
      name,
      input(() => (stream ??= randomStream(seed, episode, AGENT_STREAM))()),
    );
  }

  function run(times: number): void | Promise<void> {
    while (times-- > 0) {
      const answer = ask();
      if (answer instanceof Promise) return answer.then(() => run(times));
    }
  }

  return { module, answer: await ask(), job: { code: `${module.key} ${instance}`, run } };
}
