// A user's solver in a game that times it.

import type { AgentConfig, Episode } from "../core/game.js";
import { AGENT_STREAM, type Random, randomStream } from "../core/random.js";
import type { Job } from "./stopwatch.js";
import type { Measure } from "../stats/findings.js";
import { MODULE_AGENT } from "./kinds.js";
import { loadCode } from "./load.js";
import type { UserCode } from "./user-code.js";
import { watcher } from "./watch.js";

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
): Promise<{ module: UserCode; answer: unknown; job: Job }> {
  const instance = episode % INSTANCES;
  const module = await loadCode({ inputs, agent, seed }, agent.parameters.file, {
    compilation: instance,
  });
  module.form(name);
  module.position = () => `episode ${episode}, ${position()}`;

  function ask(): unknown {
    // Seeding takes as long as a quick solver does, so only those that draw numbers pay for it.
    let stream: Random | undefined;
    module.transport.begin?.(seed, episode);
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

  module.begin(seed, episode);
  const answer = await ask();
  // Agents take turns at being timed, and only tracing can then tell which one hangs.
  watcher.suspect();
  return { module, answer, job: { code: JSON.stringify([agent, instance]), run } };
}
