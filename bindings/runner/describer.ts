// Learns what users' code declares, by running it on a thread.

import type { AgentError } from "../agents/watch.js";
import type { Declarations } from "../core/declarations.js";
import type { LabelledAgent, Setup } from "../core/game.js";
import type { Input } from "../core/inputs.js";
import { fingerprintColumn } from "../core/sides.js";
import type { Settings } from "../core/values.js";
import { type LocalExecutor, shardOf } from "../experiment/schedule.js";
import { arenaThread, checkTimeout } from "./executor.js";

const PROBED_EPISODES = 20;

export class Describer {
  readonly #timeout?: number;
  readonly #parameters = new Map<string, Promise<unknown>>();
  #thread?: Promise<LocalExecutor>;

  constructor(timeout: unknown) {
    this.#timeout = checkTimeout(timeout);
  }

  async #ask(task: string, input: unknown): Promise<unknown> {
    return (await (this.#thread ??= arenaThread(this.#timeout))).run(task, input);
  }

  parameters(digest: string, input: Input): Promise<Declarations | undefined> {
    if (!this.#parameters.has(digest))
      this.#parameters.set(
        digest,
        this.#ask("parameters", { digest, inputs: { [digest]: input } }),
      );
    return this.#parameters.get(digest) as Promise<Declarations | undefined>;
  }

  game(digest: string, input: Input, options?: Settings): Promise<unknown> {
    return this.#ask("describe", { digest, inputs: { [digest]: input }, options });
  }

  /** From the first episode that an agent finishes. */
  async survey(setup: Setup): Promise<object> {
    const { agents, onError } = setup;
    for (let probe = 0; ; probe++) {
      const start = Math.floor(probe / agents.length);
      const shard = shardOf(setup, [agents[probe % agents.length]], { start, end: start + 1 });
      try {
        return (await this.#ask("survey", shard)) as object;
      } catch (error) {
        if (!onError || !(error as AgentError).blame || start === PROBED_EPISODES) throw error;
      }
    }
  }

  /** Whether an agent that takes every seat plays the same game twice. */
  async repeatsItself(setup: Setup, agent: LabelledAgent): Promise<boolean> {
    const shard = shardOf({ ...setup, opponents: undefined, onError: undefined }, [agent], {
      start: 0,
      end: 2,
    });
    try {
      const { columns } = await (await this.#thread!).play(shard);
      const [first, second] = columns[0][fingerprintColumn(0)];
      return first === second;
    } catch {
      // The run will meet the fault too, and deal with it as the experiment says.
      return false;
    }
  }

  async close(): Promise<void> {
    await (await this.#thread)?.close();
  }
}
