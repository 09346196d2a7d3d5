// A user's solver in a game that times it.

import type { AgentConfig, Episode } from "../core/game.js";
import { AGENT_STREAM, type Random, randomStream } from "../core/random.js";
import { type TimedJob, WARM_UP_MILLISECONDS } from "./stopwatch.js";
import type { Measure } from "../stats/findings.js";
import { MODULE_AGENT } from "./kinds.js";
import { loadCode } from "./load.js";
import type { UserCode } from "./user-code.js";
import { AgentError, isTimeOut, watcher } from "./watch.js";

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
  input(random: Random): object;
  /** For the message about a fault. */
  position(): string;
}

export interface Questions {
  /** The function that is called. */
  name: string;
  timed: Question;
  /** A question that no episode has, to warm up on. The number picks one. */
  spare(number: number): Question;
}

/** Enough that a cache of the last answer does not spare the code its work. */
const SPARE_QUESTIONS = 3;
/** Past the episodes of any run. */
const FIRST_SPARE = 2 ** 30;

const warm = new WeakSet<UserCode>();

/** Gives the runtime time to optimise the code, and a program time to start. */
async function warmUp(ask: (question: Question) => unknown, spares: Question[]): Promise<void> {
  let end = Infinity;
  try {
    for (let i = 0; performance.now() < end; i++) {
      await ask(spares[i % spares.length]);
      if (i === 0) end = performance.now() + WARM_UP_MILLISECONDS;
    }
  } catch (error) {
    // What it gets wrong here is in no episode. One that hangs would only hang again.
    if (!(error instanceof AgentError) || isTimeOut(error.reason)) throw error;
  }
}

/** Asks once, and times that answer. The job asks the same again, with the same random numbers. */
export async function askTimed(
  { seed, inputs, agent, episode }: Pick<Episode, "seed" | "inputs" | "agent" | "episode">,
  { name, timed, spare }: Questions,
): Promise<{ module: UserCode; answer: unknown; job: TimedJob }> {
  const instance = episode % INSTANCES;
  const module = await loadCode({ inputs, agent, seed }, agent.parameters.file, {
    compilation: instance,
  });
  module.form(name);
  let current = timed;
  module.position = () =>
    `${current === timed ? "" : "warming up for "}episode ${episode}, ${current.position()}`;

  function ask(question: Question): unknown {
    // Seeding takes as long as a quick solver does, so only those that draw numbers pay for it.
    let stream: Random | undefined;
    current = question;
    module.transport.begin?.(seed, episode);
    return module.ask(
      name,
      question.input(() => (stream ??= randomStream(seed, episode, AGENT_STREAM))()),
    );
  }

  function run(times: number): void | Promise<void> {
    while (times-- > 0) {
      const answer = ask(timed);
      if (answer instanceof Promise) return answer.then(() => run(times));
    }
  }

  module.begin(seed, episode);
  if (!warm.has(module)) {
    warm.add(module);
    await warmUp(
      ask,
      Array.from({ length: SPARE_QUESTIONS }, (_, i) => spare(FIRST_SPARE + episode + i)),
    );
    module.begin(seed, episode);
  }
  const began = performance.now();
  const asked = ask(timed);
  const answer = asked instanceof Promise ? await asked : asked;
  const first = performance.now() - began;
  // Agents take turns at being timed, and only tracing can then tell which one hangs.
  watcher.suspect();
  return { module, answer, job: { code: JSON.stringify(agent), run, first } };
}
